//! Measurements on the four problems that the talk leaves open.

use vmrp::Stall;
use vmrp::method::{Lean, LearningMethod, VariableMetric};

use crate::N;
use crate::contender::{Contender, evaluations, start, trace};
use crate::plot::{Axis, Curve, Figure, Panel};
use crate::problem::{ACCURACY, BUDGET, Problem, spectrum_name};
use crate::quadratic::{Spectrum, from_rows, relative_extremes};
use crate::spread::{Spread, for_each_seed};

const RASTRIGIN_BUDGET: u64 = 10_000;

/// 1. Evaluations against the condition number.
pub fn spectrum() -> Figure {
    Spectrum::BOTH.map(|spectrum| {
        let curve = |contender: Contender| {
            let spread = |condition| {
                let problem = |seed| Problem::<N>::quadratic(spectrum, condition, seed);
                Spread::of(for_each_seed(|seed| evaluations(&contender.trace(&problem(seed)))))
            };
            let conditions = [1.0, 3.0, 1e1, 3e1, 1e2, 3e2, 1e3, 1e4, 1e5, 1e6].into_iter();
            let points = conditions.map(|condition| (condition, spread(condition)));
            let points = points.take_while(|(_, spread)| spread.median.is_finite()).collect();
            Curve { contender, points }
        };
        Panel {
            title: spectrum_name(spectrum),
            x: Axis::log("condition number", 1.0..1e6),
            y: Axis::log("evaluations", 10.0..BUDGET as f64),
            curves: Contender::ALL.map(curve).into(),
            bounds: Vec::new(),
        }
    })
}

/// 2. The published method with and without `learn_on_demand`.
pub fn when_to_stop() -> String {
    let row = |name: String, problem: &dyn Fn(u64) -> Problem<N>| {
        let [always, on_demand] = [false, true].map(|on_demand| {
            Spread::of(for_each_seed(|seed| {
                let problem = problem(seed);
                let config = problem.config.method::<VariableMetric>();
                let config = if on_demand { config.learn_on_demand() } else { config };
                evaluations(&trace(&mut start(config), &problem))
            }))
        });
        let change = 100.0 * (on_demand.median / always.median - 1.0);
        vec![name, always.cell(0), on_demand.cell(0), format!("{change:+.0}%")]
    };
    let mut rows = Vec::new();
    for spectrum in Spectrum::BOTH {
        for condition in [1e1, 1e6] {
            let name = format!("{}, κ = {condition:e}", spectrum_name(spectrum));
            rows.push(row(name, &|seed| Problem::quadratic(spectrum, condition, seed)));
        }
    }
    rows.push(row("Rosenbrock".into(), &Problem::rosenbrock));
    table(&["Evaluations", "Always learning", "On demand", "Change"], &rows)
}

/// 3. `Lean`, which updates Σ directly, against the published method, as the dimension grows.
pub fn direct_update() -> String {
    /// Evaluations, and the condition number of HΣ at the end.
    fn cells<const N: usize, M: LearningMethod>() -> [String; 2] {
        let runs = for_each_seed(|seed| {
            let problem = Problem::<N>::quadratic(Spectrum::HalfSmall, 1e4, seed);
            let mut optimizer = start(problem.config.method::<M>().budget(2 * BUDGET));
            let evaluations = evaluations(&trace(&mut optimizer, &problem));
            let metric = from_rows(&optimizer.metric().expect("a learned metric"));
            let (least, greatest) = relative_extremes(&problem.hessian, &metric);
            [evaluations, greatest / least]
        });
        [(0, 0), (1, 1)]
            .map(|(i, decimals)| Spread::of(runs.iter().map(|run| run[i])).cell(decimals))
    }
    fn row<const N: usize>() -> Vec<String> {
        let [published, published_fit] = cells::<N, VariableMetric>();
        let [lean, lean_fit] = cells::<N, Lean>();
        vec![N.to_string(), published, lean, published_fit, lean_fit]
    }
    let heads =
        ["n", "Evaluations, published", "Evaluations, Lean", "κ(HΣ), published", "κ(HΣ), Lean"];
    table(&heads, &[row::<4>(), row::<N>(), row::<20>()])
}

fn rastrigin(policy: Stall, seed: u64) -> Problem<N> {
    Problem::rastrigin(seed).with(|config| config.on_stall(policy).budget(RASTRIGIN_BUDGET))
}

/// 4. The best cost against evaluations, on Rosenbrock and Rastrigin.
pub fn non_convex() -> Figure {
    let panel = |title, problem: fn(u64) -> Problem<N>, budget: u64, costs| {
        let spaced = |k: u8| (budget as f64).powf(f64::from(k) / 150.0) as usize - 1;
        let curves = Contender::ALL.map(|contender| {
            let traces = for_each_seed(|seed| contender.trace(&problem(seed)));
            Curve { contender, points: Spread::along(&traces, (0..=150).map(spaced)) }
        });
        let (x, y) = (Axis::log("evaluations", 10.0..budget as f64), Axis::log("f", costs));
        Panel { title, x, y, curves: curves.into(), bounds: Vec::new() }
    };
    let restarting = |seed| rastrigin(Stall::Restart, seed);
    [
        panel("Rosenbrock", Problem::rosenbrock, BUDGET, ACCURACY..1e2),
        panel("Rastrigin, with restarts", restarting, RASTRIGIN_BUDGET, 1.0..3e2),
    ]
}

/// 4. Where those runs end.
pub fn non_convex_results() -> String {
    let row = |contender: Contender| {
        let arrival = |seed| evaluations(&contender.trace(&Problem::<N>::rosenbrock(seed)));
        let [stopped, restarted] = [Stall::Stop, Stall::Restart].map(|policy| {
            let best = |seed| contender.trace(&rastrigin(policy, seed)).pop().expect("a cost");
            Spread::of(for_each_seed(best)).cell(0)
        });
        vec![
            contender.name().into(),
            Spread::of(for_each_seed(arrival)).cell(0),
            stopped,
            restarted,
        ]
    };
    let heads = ["Method", "Rosenbrock, evaluations", "Rastrigin, best f", "With restarts"];
    table(&heads, &Contender::ALL.map(row))
}

fn table(heads: &[&str], rows: &[Vec<String>]) -> String {
    let mut lines = vec![heads.join(" | "), format!("---{}", " | ---:".repeat(heads.len() - 1))];
    lines.extend(rows.iter().map(|row| row.join(" | ")));
    format!("| {} |", lines.join(" |\n| "))
}
