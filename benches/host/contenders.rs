//! One run of each optimizer, in f64 on one thread. No stopping rule cuts a run short.

use std::hint::black_box;

use argmin::core::{CostFunction, Error, IterState, Problem, Solver, State};
use argmin::solver::neldermead::NelderMead;
use bobyqa::Bobyqa;
use vmrp::method::{Lean, Method};
use vmrp::{Config, Optimizer, Param};

use crate::workload::{Cost, START, STEP};

pub const NAMES: [&str; 4] = ["`Adaptive`", "`Lean`", "`bobyqa`", "Nelder–Mead"];

/// Spends the budget. A peer may overshoot it to finish an iteration.
pub type Run = fn(&Cost<'_>);

/// In the order of `NAMES`.
pub fn all<const N: usize>() -> [Run; NAMES.len()] {
    [adaptive::<N>, lean::<N>, bobyqa::<N>, nelder_mead::<N>]
}

fn adaptive<const N: usize>(cost: &Cost<'_>) {
    vmrp(Config::new([Param::new(START).step(STEP); N]), cost);
}

fn lean<const N: usize>(cost: &Cost<'_>) {
    vmrp(Config::new([Param::new(START).step(STEP); N]).method::<Lean>(), cost);
}

fn vmrp<const N: usize, M: Method>(config: Config<f64, N, M>, cost: &Cost<'_>) {
    let mut optimizer = black_box(Optimizer::new(config).unwrap());
    while !cost.is_spent() {
        let status = optimizer.tell(cost.at(optimizer.ask().point()));
        assert!(!status.is_done(), "a finished run would be timed doing nothing");
    }
}

fn bobyqa<const N: usize>(cost: &Cost<'_>) {
    let mut config = bobyqa::Config::new(N);
    (config.rho_begin, config.max_fun) = (STEP, cost.budget);
    let (lower, upper) = ([f64::NEG_INFINITY; N], [f64::INFINITY; N]);
    Bobyqa::new(N, config).unwrap().minimize(|x| cost.at(x), &mut [START; N], &lower, &upper);
    assert!(cost.is_spent(), "it stopped early");
}

impl CostFunction for &Cost<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, point: &Vec<f64>) -> Result<f64, Error> {
        Ok(self.at(point))
    }
}

fn nelder_mead<const N: usize>(cost: &Cost<'_>) {
    let vertex = |k| (0..N).map(|i| if i == k { START + STEP } else { START }).collect();
    let mut solver = NelderMead::<Vec<f64>, f64>::new((0..=N).map(vertex).collect());
    let mut problem = Problem::new(cost);
    solver.init(&mut problem, IterState::new()).unwrap();
    while !cost.is_spent() {
        black_box(solver.next_iter(&mut problem, IterState::new()).unwrap());
    }
}
