//! vmrp as firmware uses it: in a `static`, configured in place, driven by `ask` and `tell`.

use core::hint::black_box;

use vmrp::method::Method;
use vmrp::{Config, Optimizer, Param};

use crate::{Contender, N, Objective, STEP, TARGET};

pub struct Library<M: Method> {
    pub optimizer: &'static mut Optimizer<f32, N, M>,
    pub config: &'static mut Config<f32, N, M>,
}

pub const fn config<M: Method>(budget: usize) -> Config<f32, N, M> {
    Config::new([Param::new(0.0).step(STEP); N]).target(TARGET).budget(budget as u64).method()
}

impl<M: Method> Contender for Library<M> {
    const IS_RANDOM: bool = true;

    fn prepare(&mut self, seed: u64) {
        *self.config = self.config.seed(seed);
    }

    fn minimize(&mut self, objective: &mut Objective) {
        // Opaque, so that the code for bounds, grids, log scales and every policy stays in.
        if self.optimizer.reset(black_box(self.config)).is_err() {
            board::exit(1);
        }
        loop {
            let query = self.optimizer.ask();
            if self.optimizer.tell(objective.at(query.point())).is_done() {
                break;
            }
        }
        black_box(self.optimizer.solution());
    }

    fn state(&self) -> usize {
        size_of::<Optimizer<f32, N, M>>()
    }
}

/// The program for one method. `$contender` may wrap the `Library`, which runs `$config`.
#[macro_export]
macro_rules! library_program {
    ($method:ty, $budget:expr) => {
        $crate::library_program!(
            $method,
            $crate::library::config($budget),
            core::convert::identity
        );
    };
    ($method:ty, $config:expr, $contender:expr) => {
        type Chosen = $method;
        static mut OPTIMIZER: vmrp::Optimizer<f32, { $crate::N }, Chosen> =
            vmrp::Optimizer::empty();
        static mut CONFIG: vmrp::Config<f32, { $crate::N }, Chosen> = $config;

        board::program!({
            let (optimizer, config) = (&raw mut OPTIMIZER, &raw mut CONFIG);
            // SAFETY: this runs once, so it makes the only references.
            let (optimizer, config) = unsafe { (&mut *optimizer, &mut *config) };
            $crate::compete(&mut $contender($crate::library::Library { optimizer, config }))
        });
    };
}
