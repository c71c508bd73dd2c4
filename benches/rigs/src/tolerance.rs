//! Whether a run that is given a tolerance stops within it, and how soon.

use kit::parallel;
use kit::setup::Setup;
use kit::summary::{median, percent};
use kit::table::Table;
use kit::tuner::Tuner;
use vmrp::Status;
use vmrp::method::Adaptive;

use crate::case::{Case, groups, start};
use crate::referee::BUDGETS;
use crate::rig::Rig;

/// A run that ended as `Converged`.
struct Stop {
    experiments: usize,
    within: bool,
    /// The experiments after which the answer was first truly within the tolerance.
    arrival: Option<usize>,
}

pub fn table(cases: &[Case], tolerance: f32) -> Table {
    let runs = parallel::map(cases, |&case| run(case, tolerance));
    let row = |(name, runs): (&str, Vec<&Option<Stop>>)| {
        let stops: Vec<_> = runs.iter().copied().flatten().collect();
        // A start that is within the tolerance has no ratio.
        let arrivals = stops.iter().filter_map(|stop| Some((stop.arrival?, stop.experiments)));
        let arrivals = arrivals.filter(|&(first, _)| first > 0).map(|(a, b)| (a as f64, b as f64));
        let figures = vec![
            percent(runs.iter().map(|run| run.is_some())),
            percent(stops.iter().map(|stop| stop.within)),
            median(arrivals.clone().map(|(first, _)| first)),
            median(arrivals.clone().map(|(_, last)| last)),
            median(arrivals.map(|(first, last)| last / first)),
        ];
        (name.to_owned(), figures)
    };
    Table {
        title: format!("tolerance {tolerance}"),
        columns: ["stopped %", "within %", "arrival", "stop", "ratio"].map(String::from).into(),
        rows: groups(cases, &runs).into_iter().map(row).collect(),
    }
}

fn run(case: Case, tolerance: f32) -> Option<Stop> {
    let mut rig = Rig::new(case);
    let mut tuner =
        start::<Adaptive, 0>(&Setup { tolerance: Some(tolerance.into()), ..case.setup() });
    let mut arrival = None;
    loop {
        // In the unit of the readings, as the tolerance is.
        let cost = rig.cost(&tuner.solution().point[..case.n]);
        let within = case.sensor.typical(cost) - case.sensor.typical(0.0) <= f64::from(tolerance);
        let experiments = rig.experiments;
        arrival = arrival.or(within.then_some(experiments));
        if tuner.status().is_done() || experiments == BUDGETS[BUDGETS.len() - 1] * case.n {
            let converged = tuner.status() == Status::Converged;
            return converged.then_some(Stop { experiments, within, arrival });
        }
        tuner.tell(&rig.measure(&tuner.ask().point[..case.n]));
    }
}
