//! Declaring and running problems with one number for each experiment.

use std::array::from_fn;

use vmrp::method::Adaptive;

use super::{Chance, Config, Optimizer, Param, Reply};

/// The size of nearly every problem, once padded. The frozen snapshots have it too.
pub const N: usize = 5;
/// The size of the others.
pub const LARGE: usize = 8;

pub type Point = [f32; N];
pub type Tuner = Optimizer<f32, N>;

/// The usual parameter: from 0, with a step of 1.
pub const FREE: Param<f32> = from(0.0);

pub const fn from(start: f32) -> Param<f32> {
    Param::new(start).step(1.0)
}

pub const fn fixed(value: f32) -> Param<f32> {
    Param::new(value).bounds(value, value)
}

/// The padding is fixed at 1, where it adds nothing to the [`bowl`](super::bowl).
pub fn padded<const N: usize>(params: &[Param<f32>]) -> Config<f32, N> {
    assert!(params.len() <= N);
    Config::new(from_fn(|i| params.get(i).copied().unwrap_or(fixed(1.0))))
}

pub fn config(params: &[Param<f32>]) -> Config<f32, N> {
    padded(params)
}

/// Answers at most `evaluations` queries, and returns their points.
pub fn drive<const N: usize>(
    optimizer: &mut Optimizer<f32, N>,
    evaluations: usize,
    mut cost: impl FnMut(&[f32; N]) -> f32,
) -> Vec<[f32; N]> {
    answer_queries(optimizer, evaluations, &mut |point| (cost(point), [], []))
}

/// It takes any closure by reference, so that it is compiled once for each type of optimizer.
#[inline(never)]
pub(super) fn answer_queries<const N: usize, const R: usize, const L: usize>(
    optimizer: &mut Optimizer<f32, N, Adaptive, R, L>,
    evaluations: usize,
    measure: &mut dyn FnMut(&[f32; N]) -> Reply<R, L>,
) -> Vec<[f32; N]> {
    let mut asked = Vec::new();
    while asked.len() < evaluations && !optimizer.status().is_done() {
        let point = *optimizer.ask().point();
        let (cost, residuals, limits) = measure(&point);
        optimizer.tell_readings(cost, &residuals, &limits);
        asked.push(point);
    }
    asked
}

/// A new run after at most `evaluations`, a budget that it is not told.
pub fn run<const N: usize>(
    config: Config<f32, N>,
    seed: u64,
    evaluations: usize,
    mut cost: impl FnMut(&[f32; N], &mut Chance) -> f32,
) -> Optimizer<f32, N> {
    let (mut optimizer, mut chance) =
        (Optimizer::new(config.seed(seed)).unwrap(), Chance::new(seed));
    drive(&mut optimizer, evaluations, |point| cost(point, &mut chance));
    optimizer
}

/// The point of the solution.
pub fn answer<const N: usize, const R: usize, const L: usize>(
    optimizer: &Optimizer<f32, N, Adaptive, R, L>,
) -> [f32; N] {
    *optimizer.solution().point()
}

/// How many more evaluations it takes to ask for a point whose true `cost` is at most `goal`, while
/// `noise` is added to each. Infinite if the run ends first, or takes thousands.
pub fn evaluations_to<const N: usize>(
    optimizer: &mut Optimizer<f32, N>,
    goal: f32,
    cost: impl Fn(&[f32; N]) -> f32,
    mut noise: impl FnMut() -> f32,
) -> f32 {
    for count in 1..3000 {
        if optimizer.status().is_done() {
            break;
        }
        let value = cost(optimizer.ask().point());
        optimizer.tell(value + noise());
        if value <= goal {
            return count as f32;
        }
    }
    f32::INFINITY
}

pub fn save<const N: usize, const R: usize, const L: usize>(
    optimizer: &Optimizer<f32, N, Adaptive, R, L>,
) -> Vec<u8> {
    let mut bytes = vec![0; Optimizer::<f32, N, Adaptive, R, L>::SNAPSHOT_SIZE];
    optimizer.save(&mut bytes).unwrap();
    bytes
}

/// The largest difference in the parameters that both have.
pub fn gap(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}
