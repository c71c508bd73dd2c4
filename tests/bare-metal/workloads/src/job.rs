//! Jobs that between them use every setting. Their costs need only the four operations, which
//! IEEE 754 rounds alike everywhere.

use core::array::from_fn;

use vmrp::{Config, Param, Stall};

use crate::kind::Number;
use crate::rosenbrock;

/// Not a multiple of four, so that vector loops have a remainder.
pub const N: usize = 5;

#[derive(Clone, Copy, Debug)]
pub enum Job {
    /// Rosenbrock's function.
    Valley,
    /// Every kind of parameter, with noise, failures and drift.
    Device,
    /// A staircase, which stalls the search and makes it restart.
    Terraces,
    /// Overflows, subnormals and ties.
    Extremes,
}

impl Job {
    pub const ALL: [Self; 4] = [Self::Valley, Self::Device, Self::Terraces, Self::Extremes];

    /// `cap` gives one of them its move cap, which a duel does not take.
    pub(crate) fn params<T: Number>(self, cap: impl Fn(Param<T>) -> Param<T>) -> [Param<T>; N] {
        let of = T::from;
        let plain = Param::new(of(0.0)).step(of(0.5));
        let fixed = Param::new(of(1.0)).bounds(of(1.0), of(1.0));
        let grid = Param::new(of(0.0)).resolution(of(0.125));
        match self {
            Self::Valley | Self::Extremes => [plain; N],
            Self::Device => [
                Param::new(of(0.1)).log_scale().bounds(of(1e-3), of(10.0)),
                Param::new(of(0.5)).bounds(of(0.0), of(0.8)),
                fixed,
                grid,
                cap(plain),
            ],
            Self::Terraces => [grid, fixed, fixed, fixed, plain.bounds(of(-2.0), of(2.0))],
        }
    }

    /// For a run with `R` residuals, which cannot maximize.
    pub(crate) fn config<T: Number, const R: usize>(self) -> Config<T, N> {
        let config = Config::new(self.params(|param| param.max_move(T::from(0.2))));
        match self {
            Self::Valley => config.seed(1),
            Self::Device if R == 0 => config.maximize().seed(2).on_stall(Stall::Track),
            Self::Device => config.seed(2).on_stall(Stall::Track),
            Self::Terraces => config.seed(3).on_stall(Stall::Restart),
            Self::Extremes => config.seed(u64::MAX).on_stall(Stall::Restart),
        }
    }

    /// The cost, residuals and limits of the experiment that has this `number`, in a run of twice
    /// `half` evaluations.
    pub(crate) fn readings<T: Number, const R: usize, const L: usize>(
        self,
        point: &[T; N],
        number: u64,
        half: usize,
    ) -> (T, [T; R], [T; L]) {
        // Fibonacci hashing: a die with 256 faces for each reading.
        let dice = number.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
        let read = |channel: usize, exact: T| match self {
            Self::Valley | Self::Terraces => exact,
            Self::Device => exact + T::from(f32::from(dice[channel]) * 1e-3),
            Self::Extremes => {
                let scales = [1e-42, 1.0, 0.0, f32::MAX, -1e30, 1e-20];
                // Staggered, so that one reading may be extreme while the rest are not.
                let spell = number as usize * scales.len() / half;
                exact * T::from(scales[(spell + channel / 2) % scales.len()])
            }
        };
        let valley = rosenbrock::squares(point, R..2 * (N - 1));
        let cost = match self {
            Self::Device if dice[0] % 16 == 7 => f32::NAN.into(),
            Self::Device => read(0, if R == 0 { -valley } else { valley }) + drift(number),
            Self::Terraces => T::from((valley.into() / 50.0) as u16 as f32),
            Self::Valley | Self::Extremes => read(0, valley),
        };
        let residuals = from_fn(|i| read(1 + i, rosenbrock::term(point, i)));
        (cost, residuals, from_fn(|i| read(1 + R + i, rosenbrock::disc(point, i))))
    }
}

fn drift<T: Number>(number: u64) -> T {
    T::from(number as f32 * 1e-3)
}
