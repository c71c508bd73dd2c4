//! The rounds that several benches take to a goal, beside pycma with a population of their number.

use std::iter::{from_fn, once};

use kit::parallel;
use kit::summary::{distinct, median, percent};
use kit::table::Table;
use kit::tuner::Tuner;
use vmrp::method::Adaptive;

use crate::case::{Case, start};
use crate::rig::Rig;
use crate::stored;

/// The goal, the number of benches, and pycma's rounds.
const PYCMA: &str = include_str!("../peers/open_queries.csv");
/// As in peers/pycma_open_queries.py.
const MOST_EXPERIMENTS: usize = 20_000;

pub fn table() -> Table {
    let runs = parallel::map(&stored::rows(PYCMA), |&(case, [goal, benches, theirs])| {
        let benches = benches as usize;
        ((case.names[0], benches), [rounds(case, goal, benches), theirs])
    });
    let row = |(landscape, benches)| {
        let taken = |benches, solver: usize| -> Vec<f64> {
            let members = runs.iter().filter(|run| run.0 == (landscape, benches));
            members.map(|run| run.1[solver]).collect()
        };
        let figures = [0, 1].map(|solver| {
            let [alone, together] = [1, benches].map(|k| median(taken(k, solver).into_iter()));
            let reached = percent(taken(benches, solver).into_iter().map(f64::is_finite));
            [together, together / alone, reached]
        });
        (format!("{landscape}, {benches}"), figures.concat())
    };
    let columns = ["vmrp", "pycma"].map(|solver| [solver, "of one", "reached %"].map(String::from));
    Table {
        title: "rounds".to_owned(),
        columns: columns.concat(),
        rows: distinct(runs.iter().map(|run| run.0)).into_iter().map(row).collect(),
    }
}

/// In a round every bench gets a query, and then all reply. Infinite if the goal is never reached.
fn rounds(case: Case, goal: f64, benches: usize) -> f64 {
    let (mut rig, mut optimizer) = (Rig::new(case), start::<Adaptive, 0>(&case.setup()));
    let mut rounds = 0.0;
    while !optimizer.status().is_done() && rig.experiments < MOST_EXPERIMENTS {
        let open = once(optimizer.ask()).chain(from_fn(|| optimizer.ask_another()));
        for query in open.take(benches).collect::<Vec<_>>() {
            let reply = rig.measure(&query.point[..case.n]);
            if optimizer.tell_for(query.id, &reply).expect("an open query").is_done() {
                break;
            }
        }
        rounds += 1.0;
        if rig.cost(&optimizer.solution().point[..case.n]) <= goal {
            return rounds;
        }
    }
    f64::INFINITY
}
