//! Rosenbrock's function with noise, until the run stops by itself or spends its budget.
#![no_std]
#![no_main]

use contenders::problem::{Problem, Readings};
use contenders::{CASE_BUDGET, N, STEP, rosenbrock};
use vmrp::{Config, Param};

/// The noise is uniform, from minus this to this.
const NOISE: f32 = 0.01;

struct Noisy;

impl Problem<0, 0> for Noisy {
    const CONFIG: Config<f32, N> =
        Config::new([Param::new(0.0).step(STEP); N]).budget(CASE_BUDGET as u64);
    const GOAL: f32 = 100.0 * NOISE;

    fn measure(point: &[f32; N], number: u64, readings: &mut Readings<0, 0>) -> f32 {
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let die = (mix(mix(mix(number))) >> 48) as i16;
        let value = rosenbrock(point);
        readings.cost = value + NOISE * f32::from(die) / 32768.0;
        value
    }
}

contenders::problem_program!(Noisy, 0, 0);
