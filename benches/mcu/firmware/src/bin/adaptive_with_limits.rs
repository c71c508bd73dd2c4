//! Rosenbrock's function on a slope, within four curved limits that are all active at the optimum.
#![no_std]
#![no_main]

use contenders::problem::{Problem, Readings};
use contenders::{CASE_BUDGET, N, STEP, rosenbrock};
use vmrp::{Config, Param};

const L: usize = 4;

struct Discs;

impl Problem<0, L> for Discs {
    /// No target: the costly calls are those made against the limits.
    const CONFIG: Config<f32, N, Adaptive, 0, L> =
        Config::new([Param::new(0.0).step(STEP); N]).budget(CASE_BUDGET as u64).limits();
    const GOAL: f32 = 0.01;

    /// Each pair keeps to a disc whose edge touches x + y = 2 at (1, 1), so the lowest cost is 0.
    fn measure(point: &[f32; N], _: u64, readings: &mut Readings<0, L>) -> f32 {
        readings.cost = rosenbrock(point);
        for (limit, pair) in readings.limits.iter_mut().zip(point.chunks_exact(2)) {
            *limit = pair[0] * pair[0] + pair[1] * pair[1] - 2.0;
            readings.cost += 2.0 - pair[0] - pair[1];
        }
        readings.cost
    }
}

contenders::problem_program!(Discs, 0, L);
