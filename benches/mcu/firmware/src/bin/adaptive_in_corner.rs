//! The default method in a box whose corner is the optimum, so that every bound becomes active.
#![no_std]
#![no_main]

use contenders::library::Library;
use contenders::{CASE_BUDGET, Contender, N, Objective, STEP};
use vmrp::method::Adaptive;
use vmrp::{Config, Param};

/// Below 0, every term of Rosenbrock's function falls as each of its parameters rises.
const UPPER: f32 = -0.5;
const ACROSS: f32 = UPPER - UPPER * UPPER;
const LOWEST: f32 = (N - 1) as f32 * (100.0 * ACROSS * ACROSS + (1.0 - UPPER) * (1.0 - UPPER));

/// No target: the costly calls are those made in the corner, until the run stops by itself.
const BOXED: Config<f32, N> =
    Config::new([Param::new(-1.7).step(STEP).bounds(-3.0, UPPER); N]).budget(CASE_BUDGET as u64);

struct InCorner(Library<Adaptive>);

impl Contender for InCorner {
    const IS_RANDOM: bool = true;
    /// Then each parameter is within 1e-4 of its bound.
    const GOAL: f32 = LOWEST + 0.01;

    fn prepare(&mut self, seed: u64) {
        self.0.prepare(seed);
    }

    fn minimize(&mut self, objective: &mut Objective) {
        self.0.minimize(objective);
    }

    fn state(&self) -> usize {
        self.0.state()
    }
}

contenders::library_program!(Adaptive, BOXED, InCorner);
