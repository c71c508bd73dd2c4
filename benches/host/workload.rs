//! The cost that every contender minimizes: Rosenbrock, from 0 with a step of 0.5.

use std::cell::{Cell, RefCell};

pub const START: f64 = 0.0;
pub const STEP: f64 = 0.5;
/// Too few for any contender to converge, so that all are timed at work.
pub const EVALUATIONS_PER_PARAMETER: usize = 40;

/// The default method does other work under noise, so both are timed.
#[derive(Clone, Copy, Debug)]
pub enum Workload {
    Smooth,
    /// Each value is off by up to 1%.
    Noisy,
}

pub struct Cost {
    workload: Workload,
    random: RefCell<fastrand::Rng>,
    evaluations: Cell<usize>,
}

impl Cost {
    pub fn new(workload: Workload) -> Self {
        Self { workload, random: fastrand::Rng::with_seed(0).into(), evaluations: 0.into() }
    }

    /// Not inlined, so that every contender runs the same code.
    #[inline(never)]
    pub fn at(&self, point: &[f64]) -> f64 {
        self.evaluations.update(|count| count + 1);
        let term = |x: &[f64]| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2);
        let value: f64 = point.windows(2).map(term).sum();
        match self.workload {
            Workload::Smooth => value,
            Workload::Noisy => value * (0.99 + 0.02 * self.random.borrow_mut().f64()),
        }
    }

    pub fn evaluations(&self) -> usize {
        self.evaluations.get()
    }
}
