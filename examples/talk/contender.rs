//! The five methods that have no memory, behind one value.

use plotters::style::RGBColor;
use vmrp::method::{FixedMetric, Lean, Method, OnePlusOneEs, RandomPursuit, VariableMetric};
use vmrp::{Config, Optimizer};

use crate::problem::{ACCURACY, Problem};
use crate::quadratic::metric_for;

#[derive(Clone, Copy)]
pub enum Contender {
    Es,
    Pursuit,
    /// Is given the best metric there is: the inverse Hessian at the minimum.
    Fixed,
    Variable,
    Lean,
}

impl Contender {
    pub const ALL: [Self; 5] = [Self::Es, Self::Pursuit, Self::Fixed, Self::Variable, Self::Lean];

    pub fn name(self) -> &'static str {
        match self {
            Self::Es => "(1+1)-ES",
            Self::Pursuit => "Random Pursuit",
            Self::Fixed => "Fixed Metric, given H⁻¹",
            Self::Variable => "Variable Metric",
            Self::Lean => "Lean",
        }
    }

    pub fn color(self) -> RGBColor {
        match self {
            Self::Es => RGBColor(204, 121, 167),
            Self::Pursuit => RGBColor(230, 159, 0),
            Self::Fixed => RGBColor(0, 158, 115),
            Self::Variable => RGBColor(0, 114, 178),
            Self::Lean => RGBColor(0, 0, 0),
        }
    }

    /// The best cost after each evaluation.
    pub fn trace<const N: usize>(self, problem: &Problem<N>) -> Vec<f64> {
        let config = problem.config;
        match self {
            Self::Es => trace(&mut start(config.method::<OnePlusOneEs>()), problem),
            Self::Pursuit => trace(&mut start(config.method::<RandomPursuit>()), problem),
            Self::Fixed => {
                let mut optimizer = start(config.method::<FixedMetric>());
                optimizer.set_metric(&metric_for(&problem.hessian)).expect("a valid metric");
                trace(&mut optimizer, problem)
            }
            Self::Variable => trace(&mut start(config.method::<VariableMetric>()), problem),
            Self::Lean => trace(&mut start(config.method::<Lean>()), problem),
        }
    }
}

pub fn start<const N: usize, M: Method>(config: Config<f64, N, M>) -> Optimizer<f64, N, M> {
    Optimizer::new(config).expect("a valid configuration")
}

pub fn trace<const N: usize, M: Method>(
    optimizer: &mut Optimizer<f64, N, M>,
    problem: &Problem<N>,
) -> Vec<f64> {
    let (mut best, mut trace) = (f64::INFINITY, Vec::new());
    optimizer.run(|point| {
        let cost = (problem.cost)(point);
        best = best.min(cost);
        trace.push(best);
        cost
    });
    trace
}

/// The evaluations until the run arrived; infinity if it did not.
pub fn evaluations(trace: &[f64]) -> f64 {
    let arrival = trace.iter().position(|&cost| cost <= ACCURACY);
    arrival.map_or(f64::INFINITY, |index| (index + 1) as f64)
}
