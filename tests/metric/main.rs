//! The metric in the user's hands: reading it, giving it, freezing it, and the sensitivities.

#[path = "../../examples/talk/quadratic.rs"]
mod quadratic;

use std::array::from_fn;

use quadratic::{Matrix, Quadratic, Spectrum, from_rows, metric_for, relative_extremes};
use vmrp::method::{
    Adaptive, FixedMetric, Lean, LearningMethod, Method, MetricMethod, VariableMetric,
};
use vmrp::{Config, MetricError, Optimizer, Param, Status};

const N: usize = 6;
const SEEDS: u64 = 21;
const TARGET: f64 = 1e-10;
/// Only so that a broken method fails and does not hang.
const BUDGET: u64 = 50_000;

type Rows = [[f64; N]; N];

fn config<M: Method>(start: [f64; N], seed: u64) -> Config<f64, N, M> {
    config_of(start.map(|x| Param::new(x).step(1.0)), seed)
}

fn config_of<M: Method>(params: [Param<f64>; N], seed: u64) -> Config<f64, N, M> {
    Config::new(params).method::<M>().seed(seed).target(TARGET).budget(BUDGET)
}

fn optimizer<M: Method>(start: [f64; N], seed: u64) -> Optimizer<f64, N, M> {
    Optimizer::new(config(start, seed)).unwrap()
}

fn advance<M: Method>(optimizer: &mut Optimizer<f64, N, M>, cost: &Quadratic<N>, evaluations: u64) {
    for _ in 0..evaluations {
        optimizer.tell(cost.value(optimizer.ask().point()));
    }
}

/// Runs to the target, and returns the evaluations.
#[track_caller]
fn solve<M: Method>(optimizer: &mut Optimizer<f64, N, M>, cost: impl Fn(&[f64; N]) -> f64) -> f64 {
    optimizer.run(cost);
    assert_eq!(optimizer.status(), Status::TargetReached);
    optimizer.evaluations() as f64
}

fn median_over_seeds(measure: impl Fn(u64) -> f64) -> f64 {
    kit::summary::middle((0..SEEDS).map(measure))
}

/// The factor by which Σ misses H⁻¹ in the worst direction.
fn misfit(hessian: &Matrix, metric: &Rows) -> f64 {
    let (least, greatest) = relative_extremes(hessian, &from_rows(metric));
    greatest.max(1.0 / least)
}

/// Like `misfit`, but 1 for every multiple of H⁻¹.
fn shape_misfit(hessian: &Matrix, metric: &Rows) -> f64 {
    let (least, greatest) = relative_extremes(hessian, &from_rows(metric));
    greatest / least
}

/// Makes a test of each generic function, for each method.
macro_rules! test_with {
    ($($module:ident: $method:ty),+; $tests:tt) => {$(test_with!(@ $module, $method, $tests);)+};
    (@ $module:ident, $method:ty, [$($test:ident),+ $(,)?]) => {
        mod $module {
            use super::*;
            $(#[test] fn $test() { super::$test::<$method>() })+
        }
    };
}

mod giving;
mod indefinite;
mod learning;
mod reading;
