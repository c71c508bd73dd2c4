//! Declaring and running problems with residuals and limits.

use std::array::from_fn;

use vmrp::method::Adaptive;

use super::run::answer_queries;
use super::{Chance, Config, N, Optimizer, Point};

pub const RESIDUALS: usize = 24;
/// More than there are parameters.
pub const LIMITS: usize = 6;

pub type Reader<const R: usize, const L: usize> = Optimizer<f32, N, Adaptive, R, L>;
pub type Declared<const R: usize, const L: usize> = Config<f32, N, Adaptive, R, L>;
/// The cost, the residuals and the limits.
pub type Reply<const R: usize, const L: usize> = (f32, [f32; R], [f32; L]);

/// Padded with residuals of 0 and with limits that are always met.
pub fn reply<const R: usize, const L: usize>(
    cost: f32,
    residuals: &[f32],
    limits: &[f32],
) -> Reply<R, L> {
    assert!(residuals.len() <= R && limits.len() <= L);
    let residuals = from_fn(|i| residuals.get(i).copied().unwrap_or(0.0));
    (cost, residuals, from_fn(|i| limits.get(i).copied().unwrap_or(-1.0)))
}

pub fn squares(residuals: &[f32]) -> f32 {
    residuals.iter().map(|residual| residual * residual).sum()
}

/// Answers at most `evaluations` queries, and returns their points.
pub fn drive_readings<const R: usize, const L: usize>(
    optimizer: &mut Reader<R, L>,
    evaluations: usize,
    mut measure: impl FnMut(&Point) -> Reply<R, L>,
) -> Vec<Point> {
    answer_queries(optimizer, evaluations, &mut measure)
}

/// A new run after at most `evaluations`, a budget that it is not told.
pub fn run_readings<const R: usize, const L: usize>(
    config: Declared<R, L>,
    seed: u64,
    evaluations: usize,
    mut measure: impl FnMut(&Point, &mut Chance) -> Reply<R, L>,
) -> Reader<R, L> {
    let (mut optimizer, mut chance) = (Reader::new(config.seed(seed)).unwrap(), Chance::new(seed));
    drive_readings(&mut optimizer, evaluations, |point| measure(point, &mut chance));
    optimizer
}

pub fn fit(
    config: Config<f32, N>,
    seed: u64,
    evaluations: usize,
    mut residuals: impl FnMut(&Point, &mut Chance) -> [f32; RESIDUALS],
) -> Reader<RESIDUALS, 0> {
    run_readings(config.residuals(), seed, evaluations, |x, e| (0.0, residuals(x, e), []))
}
