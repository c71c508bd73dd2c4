//! Declaring and running problems with residuals and limits.

use std::array::from_fn;

use vmrp::method::Adaptive;

use super::run::{answer_queries, new_run};
use super::{Chance, Config, N, Optimizer, Point, Real};

pub const RESIDUALS: usize = 24;
/// More than there are parameters.
pub const LIMITS: usize = 6;
/// The sizes for a problem that has both.
pub const FEW_RESIDUALS: usize = 6;
pub const FEW_LIMITS: usize = 2;

pub type Reader<const R: usize, const L: usize> = Optimizer<Real, N, Adaptive, R, L>;
pub type ReaderConfig<const R: usize, const L: usize> = Config<Real, N, Adaptive, R, L>;
/// The cost, the residuals and the limits.
pub type Reply<const R: usize, const L: usize> = (Real, [Real; R], [Real; L]);

/// Padded with residuals of 0 and with limits that are always met.
pub fn reply<const R: usize, const L: usize>(
    cost: Real,
    residuals: &[Real],
    limits: &[Real],
) -> Reply<R, L> {
    assert!(residuals.len() <= R && limits.len() <= L);
    let residuals = from_fn(|i| residuals.get(i).copied().unwrap_or(0.0));
    (cost, residuals, from_fn(|i| limits.get(i).copied().unwrap_or(-1.0)))
}

/// Answers at most `evaluations` queries, and returns their points.
pub fn drive_readings<const P: usize, const R: usize, const L: usize>(
    optimizer: &mut Optimizer<Real, P, Adaptive, R, L>,
    evaluations: usize,
    mut measure: impl FnMut(&[Real; P]) -> Reply<R, L>,
) -> Vec<[Real; P]> {
    answer_queries(optimizer, evaluations, &mut measure)
}

/// A new run after at most `evaluations`, a budget that it is not told.
pub fn run_readings<const P: usize, const R: usize, const L: usize>(
    config: Config<Real, P, Adaptive, R, L>,
    seed: u64,
    evaluations: usize,
    mut measure: impl FnMut(&[Real; P], &mut Chance) -> Reply<R, L>,
) -> Optimizer<Real, P, Adaptive, R, L> {
    new_run(config, seed, evaluations, &mut measure)
}

/// The residuals are padded.
pub fn fit<const K: usize>(
    config: Config<Real, N>,
    seed: u64,
    evaluations: usize,
    mut residuals: impl FnMut(&Point, &mut Chance) -> [Real; K],
) -> Reader<RESIDUALS, 0> {
    run_readings(config.residuals(), seed, evaluations, |x, e| reply(0.0, &residuals(x, e), &[]))
}
