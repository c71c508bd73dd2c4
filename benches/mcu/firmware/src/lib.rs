//! The harness. A contender minimizes Rosenbrock's function, unless it brings its own problem.
#![no_std]

pub mod library;
pub mod problem;
mod saving;

#[cfg_attr(feature = "meter", path = "meter.rs")]
#[cfg_attr(not(feature = "meter"), path = "unmetered.rs")]
mod harness;

use core::ops::{Add, Mul, Sub};

pub use harness::{Objective, compete};

pub const N: usize = board::parameters!();
pub const STEP: f32 = 0.5;
pub const TARGET: f32 = 1e-6;
/// Enough for Nelder–Mead to reach the target with 8 parameters.
pub const BUDGET: usize = 250 * N;
/// For the default method's further cases.
pub const CASE_BUDGET: usize = 75 * N;

/// Whether a whole run of a contender with a model would take minutes to emulate.
pub const IS_SLOW: bool = N > 8 || !cfg!(target_abi = "eabihf");
/// So many calls are left out of the mean, so that a short run is not mostly its cheap opening.
pub const WARM_UP: usize = if IS_SLOW { 3 * N + 16 } else { 0 };
/// For the contenders with a model.
pub const SLOW_BUDGET: usize = if IS_SLOW { WARM_UP + 16 } else { BUDGET };

pub fn rosenbrock<T>(point: &[T; N]) -> T
where
    T: Copy + From<f32> + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    point.windows(2).fold(T::from(0.0), |sum, pair| {
        let (across, along) = (pair[1] - pair[0] * pair[0], T::from(1.0) - pair[0]);
        sum + T::from(100.0) * across * across + along * along
    })
}

pub trait Contender {
    /// Whether the seed matters. If not, one run tells all.
    const IS_RANDOM: bool = false;
    /// The evaluations are counted until the value is this low.
    const GOAL: f32 = TARGET;

    fn prepare(&mut self, _seed: u64) {}

    /// One run, set-up included, until the target, the budget or a stall.
    fn minimize(&mut self, objective: &mut Objective);

    /// The bytes that it keeps between evaluations.
    fn state(&self) -> usize {
        size_of_val(self)
    }
}
