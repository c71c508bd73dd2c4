//! The default method on a problem of its own, which may have residuals and limits.

use core::hint::black_box;
use core::marker::PhantomData;

use vmrp::method::Adaptive;
use vmrp::{Config, Optimizer};

use crate::{Contender, N, Objective};

/// What an experiment gives.
pub struct Readings<const R: usize, const L: usize> {
    pub cost: f32,
    pub residuals: [f32; R],
    pub limits: [f32; L],
}

pub trait Problem<const R: usize, const L: usize> {
    const CONFIG: Config<f32, N, Adaptive, R, L>;
    /// The evaluations are counted until the true total is this low, within the limits.
    const GOAL: f32;

    /// Fills in `readings`, and returns the total without noise.
    fn measure(point: &[f32; N], number: u64, readings: &mut Readings<R, L>) -> f32;
}

pub struct Solver<P, const R: usize, const L: usize> {
    pub optimizer: &'static mut Optimizer<f32, N, Adaptive, R, L>,
    pub config: &'static mut Config<f32, N, Adaptive, R, L>,
    pub problem: PhantomData<P>,
}

impl<P: Problem<R, L>, const R: usize, const L: usize> Contender for Solver<P, R, L> {
    const IS_RANDOM: bool = true;
    const GOAL: f32 = P::GOAL;

    fn prepare(&mut self, seed: u64) {
        *self.config = self.config.seed(seed);
    }

    fn minimize(&mut self, objective: &mut Objective) {
        if self.optimizer.reset(black_box(self.config)).is_err() {
            board::exit(1);
        }
        let mut readings = Readings { cost: 0.0, residuals: [0.0; R], limits: [0.0; L] };
        loop {
            objective.read::<P, R, L>(self.optimizer.ask().point(), &mut readings);
            let Readings { cost, residuals, limits } = &readings;
            if self.optimizer.tell_readings(*cost, residuals, limits).is_done() {
                break;
            }
        }
        black_box(self.optimizer.solution());
    }

    fn state(&self) -> usize {
        size_of_val(self.optimizer)
    }
}

/// The program for a `Problem` with so many residuals and limits.
#[macro_export]
macro_rules! problem_program {
    ($problem:ty, $residuals:expr, $limits:expr) => {
        use vmrp::method::Adaptive;
        static mut OPTIMIZER: vmrp::Optimizer<f32, { $crate::N }, Adaptive, $residuals, $limits> =
            vmrp::Optimizer::empty();
        static mut CONFIG: vmrp::Config<f32, { $crate::N }, Adaptive, $residuals, $limits> =
            <$problem>::CONFIG;

        board::program!({
            let (optimizer, config) = (&raw mut OPTIMIZER, &raw mut CONFIG);
            // SAFETY: this runs once, so it makes the only references.
            let (optimizer, config) = unsafe { (&mut *optimizer, &mut *config) };
            let problem = core::marker::PhantomData::<$problem>;
            $crate::compete(&mut $crate::problem::Solver { optimizer, config, problem })
        });
    };
}
