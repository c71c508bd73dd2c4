//! The talk's runs on its two spectra, beside the rates that the bounds predict.

use vmrp::method::VariableMetric;

use crate::contender::{Contender, start};
use crate::plot::{Axis, Bound, Curve, Figure, Panel};
use crate::problem::{ACCURACY, Problem, spectrum_name};
use crate::quadratic::{Spectrum, from_rows, metric_for};
use crate::spread::{SEEDS, Spread, for_each_seed};
use crate::{N, bounds};

const CONDITION: f64 = 100.0;
const EVALUATIONS: usize = 4000;
const STEPS: usize = 800;

pub fn cost() -> Figure {
    Spectrum::BOTH.map(|spectrum| {
        let problem = |seed| {
            Problem::<N>::quadratic(spectrum, CONDITION, seed)
                .with(|config| config.budget(EVALUATIONS as u64))
        };
        let curves = Contender::ALL.map(|contender| {
            let traces = for_each_seed(|seed| contender.trace(&problem(seed)));
            Curve { contender, points: Spread::along(&traces, (0..EVALUATIONS).step_by(20)) }
        });

        // Neither the first cost nor a bound depends on the rotation.
        let (first, hessian) = (curves[0].points[0].1.median, problem(0).hessian);
        let inverse = from_rows::<N>(&metric_for(&hessian));
        let bounds = [
            (Contender::Pursuit, bounds::random_pursuit(&hessian), 3.0),
            (Contender::Fixed, bounds::fixed_metric(&hessian, &inverse), 3.0),
            (Contender::Variable, bounds::variable_metric(N, 0.0), 5.0),
        ]
        .map(|(contender, factor, evaluations_per_step)| Bound {
            contender,
            first,
            factor: factor.powf(1.0 / evaluations_per_step),
        });
        Panel {
            title: spectrum_name(spectrum),
            x: Axis::linear("evaluations", 0.0..EVALUATIONS as f64),
            y: Axis::log("f", ACCURACY..1e3),
            curves: curves.into(),
            bounds: bounds.into(),
        }
    })
}

pub fn hessian_error() -> Figure {
    Spectrum::BOTH.map(|spectrum| {
        let traces = for_each_seed(|seed| errors(&Problem::quadratic(spectrum, CONDITION, seed)));
        // The bound is on the mean of the square.
        let mean_square = traces.iter().map(|run| run[0] * run[0]).sum::<f64>() / SEEDS as f64;
        let (first, factor) = (mean_square.sqrt(), bounds::hessian_update(N).sqrt());
        let (contender, points) =
            (Contender::Variable, Spread::along(&traces, (0..STEPS).step_by(5)));
        Panel {
            title: spectrum_name(spectrum),
            x: Axis::linear("steps", 0.0..STEPS as f64),
            y: Axis::log("‖X − H‖, Frobenius", 1e-2..1e3),
            curves: vec![Curve { contender, points }],
            bounds: vec![Bound { contender, first, factor }],
        }
    })
}

/// ‖X − H‖_F after each update.
fn errors(problem: &Problem<N>) -> Vec<f64> {
    let mut optimizer = start(problem.config.target(0.0).method::<VariableMetric>());
    let mut errors = Vec::new();
    while errors.len() < STEPS && !optimizer.status().is_done() {
        let before = optimizer.hessian();
        optimizer.tell((problem.cost)(optimizer.ask().point()));
        if let Some(estimate) = optimizer.hessian().filter(|&after| Some(after) != before) {
            errors.push((from_rows(&estimate) - &problem.hessian).norm());
        }
    }
    errors
}
