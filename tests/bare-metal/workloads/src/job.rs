//! Jobs that between them use every setting. Their costs need only the four operations, which
//! IEEE 754 rounds alike everywhere.

use vmrp::{Config, Float, Param, Stall};

/// Not a multiple of four, so that vector loops have a remainder.
pub const N: usize = 5;

pub trait Number: Float + From<f32> + Into<f64> {}

impl Number for f32 {}
impl Number for f64 {}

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

    pub fn config<T: Number>(self) -> Config<T, N> {
        let of = T::from;
        let plain = Param::new(of(0.0)).step(of(0.5));
        let fixed = Param::new(of(1.0)).bounds(of(1.0), of(1.0));
        let grid = Param::new(of(0.0)).resolution(of(0.125));
        match self {
            Self::Valley => Config::new([plain; N]).seed(1),
            Self::Device => Config::new([
                Param::new(of(0.1)).log_scale().bounds(of(1e-3), of(10.0)),
                Param::new(of(0.5)).bounds(of(0.0), of(0.8)),
                fixed,
                grid,
                plain.max_move(of(0.2)),
            ])
            .seed(2)
            .maximize()
            .on_stall(Stall::Track),
            Self::Terraces => {
                Config::new([grid, fixed, fixed, fixed, plain.bounds(of(-2.0), of(2.0))])
                    .seed(3)
                    .on_stall(Stall::Restart)
            }
            Self::Extremes => Config::new([plain; N]).seed(u64::MAX).on_stall(Stall::Restart),
        }
    }

    /// The cost of the experiment that has this `number`.
    pub fn cost<T: Number>(self, point: &[T; N], number: u64) -> T {
        // Fibonacci hashing: a die with 256 faces.
        let die = number.wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes()[0];
        let valley = rosenbrock(point);
        match self {
            Self::Valley => valley,
            Self::Device if die % 16 == 7 => f32::NAN.into(),
            Self::Device => T::from(f32::from(die) * 1e-3 + number as f32 * 1e-3) - valley,
            Self::Terraces => T::from((valley.into() / 50.0) as u16 as f32),
            Self::Extremes => {
                let scales = [1e-42, 1.0, 0.0, f32::MAX, -1e30, 1e-20];
                valley * T::from(scales[number as usize / 40 % scales.len()])
            }
        }
    }
}

fn rosenbrock<T: Number>(point: &[T; N]) -> T {
    point.windows(2).fold(T::from(0.0), |sum, pair| {
        let (across, along) = (pair[1] - pair[0] * pair[0], T::from(1.0) - pair[0]);
        sum + T::from(100.0) * across * across + along * along
    })
}
