//! Running problems with one number for each experiment.

use vmrp::method::Adaptive;

use super::{Chance, Config, Method, N, Optimizer, Real, Reply, Status, Verdict};

pub type Tuner = Optimizer<Real, N>;

/// A run that is not done after this many evaluations is taken never to stop.
pub const PATIENCE: usize = 200_000;

/// Answers at most `evaluations` queries, and returns their points.
pub fn drive<const N: usize>(
    optimizer: &mut Optimizer<Real, N>,
    evaluations: usize,
    mut cost: impl FnMut(&[Real; N]) -> Real,
) -> Vec<[Real; N]> {
    answer_queries(optimizer, evaluations, &mut |point| (cost(point), [], []))
}

/// It takes any closure by reference, so that it is compiled once for each type of optimizer.
#[inline(never)]
pub(super) fn answer_queries<const N: usize, M: Method, const R: usize, const L: usize>(
    optimizer: &mut Optimizer<Real, N, M, R, L>,
    evaluations: usize,
    measure: &mut dyn FnMut(&[Real; N]) -> Reply<R, L>,
) -> Vec<[Real; N]> {
    let mut asked = Vec::new();
    while asked.len() < evaluations && !optimizer.status().is_done() {
        let point = *optimizer.ask().point();
        assert!(point.iter().all(|x| x.is_finite()), "asked for {point:?}");
        let (cost, residuals, limits) = measure(&point);
        optimizer.tell_readings(cost, &residuals, &limits);
        asked.push(point);
    }
    asked
}

/// A new run after at most `evaluations`, a budget that it is not told.
pub fn run<const N: usize>(
    config: Config<Real, N>,
    seed: u64,
    evaluations: usize,
    mut cost: impl FnMut(&[Real; N], &mut Chance) -> Real,
) -> Optimizer<Real, N> {
    new_run(config, seed, evaluations, &mut |point, chance| (cost(point, chance), [], []))
}

type Measure<'a, const N: usize, const R: usize, const L: usize> =
    &'a mut dyn FnMut(&[Real; N], &mut Chance) -> Reply<R, L>;

#[inline(never)]
pub(super) fn new_run<const N: usize, const R: usize, const L: usize>(
    config: Config<Real, N, Adaptive, R, L>,
    seed: u64,
    evaluations: usize,
    measure: Measure<N, R, L>,
) -> Optimizer<Real, N, Adaptive, R, L> {
    let (mut optimizer, mut chance) =
        (Optimizer::new(config.seed(seed)).unwrap(), Chance::new(seed));
    answer_queries(&mut optimizer, evaluations, &mut |point| measure(point, &mut chance));
    optimizer
}

/// The point of the solution.
pub fn answer<const N: usize, const R: usize, const L: usize>(
    optimizer: &Optimizer<Real, N, Adaptive, R, L>,
) -> [Real; N] {
    *optimizer.solution().point()
}

/// How many more evaluations it takes to ask for a point whose true `cost` is at most `goal`, while
/// `noise` is added to each. Infinite if the run ends first, or takes thousands.
pub fn evaluations_to<const N: usize>(
    optimizer: &mut Optimizer<Real, N>,
    goal: Real,
    cost: impl Fn(&[Real; N]) -> Real,
    mut noise: impl FnMut() -> Real,
) -> Real {
    for count in 1..3000 {
        if optimizer.status().is_done() {
            break;
        }
        let value = cost(optimizer.ask().point());
        optimizer.tell(value + noise());
        if value <= goal {
            return count as Real;
        }
    }
    Real::INFINITY
}

pub fn save<const N: usize, M: Method, const R: usize, const L: usize>(
    optimizer: &Optimizer<Real, N, M, R, L>,
) -> Vec<u8> {
    let mut bytes = vec![0; Optimizer::<Real, N, M, R, L>::SNAPSHOT_SIZE];
    optimizer.save(&mut bytes).unwrap();
    bytes
}

/// Fails on `Converged` with more than `tolerance` of the gain `left`. Any other status will do.
pub fn near_best_if_converged(status: Status, left: Real, tolerance: Real) -> Verdict {
    require!(status != Status::Converged || left <= tolerance, left);
    Ok(())
}
