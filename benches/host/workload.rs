//! The cost that every contender minimizes: Rosenbrock, from 0 with a step of 0.5.

use std::cell::Cell;

pub const START: f64 = 0.0;
pub const STEP: f64 = 0.5;

pub struct Cost<'a> {
    pub budget: usize,
    evaluations: Cell<usize>,
    /// Is given the number of each evaluation, from 1.
    observer: &'a dyn Fn(usize),
}

impl<'a> Cost<'a> {
    pub fn new(budget: usize, observer: &'a dyn Fn(usize)) -> Self {
        Self { budget, evaluations: 0.into(), observer }
    }

    /// Not inlined, so that every contender runs the same code.
    #[inline(never)]
    pub fn at(&self, point: &[f64]) -> f64 {
        self.evaluations.update(|count| count + 1);
        (self.observer)(self.evaluations.get());
        kit::problems::rosenbrock(point)
    }

    pub fn is_spent(&self) -> bool {
        self.evaluations.get() >= self.budget
    }
}

/// Enough to fill the default method's memory, and `bobyqa`'s. Calls are cheaper until then.
pub fn warm_up(parameters: usize) -> usize {
    3 * parameters + 16
}
