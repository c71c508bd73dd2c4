//! One run of each optimizer, in f64 on one thread, setup included.
//!
//! The peers are stepped by their own loops' bodies, so no stopping rule cuts a run short.

use argmin::core::{CostFunction, Error, IterState, Problem, Solver, State};
use argmin::solver::neldermead::NelderMead;
use cmaes::{CMAESOptions, DVector};
use divan::black_box;
use vmrp::{Config, Optimizer, Param};

use crate::workload::{Cost, EVALUATIONS_PER_PARAMETER, START, STEP, Workload};

/// Returns the evaluations made. A peer may overshoot the budget to finish an iteration.
pub type Run = fn(Workload) -> usize;

fn spend_budget<const N: usize>(cost: &Cost, mut iterate: impl FnMut()) -> usize {
    while cost.evaluations() < EVALUATIONS_PER_PARAMETER * N {
        iterate();
    }
    cost.evaluations()
}

pub fn vmrp<const N: usize>(workload: Workload) -> usize {
    let cost = Cost::new(workload);
    let mut optimizer = Optimizer::new(Config::new([Param::new(START).step(STEP); N])).unwrap();
    spend_budget::<N>(&cost, || {
        let status = optimizer.tell(cost.at(optimizer.ask().point()));
        assert!(!status.is_done(), "a finished run would be timed doing nothing");
    })
}

pub fn cmaes<const N: usize>(workload: Workload) -> usize {
    let cost = Cost::new(workload);
    let options = CMAESOptions::new(vec![START; N], STEP).seed(1);
    let mut optimizer = options.build(|x: &DVector<f64>| cost.at(x.as_slice())).unwrap();
    spend_budget::<N>(&cost, || drop(black_box(optimizer.next())))
}

impl CostFunction for &Cost {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, point: &Vec<f64>) -> Result<f64, Error> {
        Ok(self.at(point))
    }
}

pub fn nelder_mead<const N: usize>(workload: Workload) -> usize {
    let cost = Cost::new(workload);
    let vertex = |k| (0..N).map(|i| if i == k { START + STEP } else { START }).collect();
    let mut solver = NelderMead::<Vec<f64>, f64>::new((0..=N).map(vertex).collect());
    let mut problem = Problem::new(&cost);
    solver.init(&mut problem, IterState::new()).unwrap();
    spend_budget::<N>(&cost, || {
        black_box(solver.next_iter(&mut problem, IterState::new()).unwrap());
    })
}

/// The share of each figure that is not the optimizer's.
pub fn cost_alone<const N: usize>(workload: Workload) -> usize {
    let cost = Cost::new(workload);
    spend_budget::<N>(&cost, || {
        black_box(cost.at(black_box(&[START; N])));
    })
}
