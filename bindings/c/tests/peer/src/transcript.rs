//! A run's queries and results as text, as `exchange.c` writes them.

use vmrp::Optimizer;
use vmrp::method::{Adaptive, LearningMethod};

use crate::jobs::{Job, PARAMS};

/// The evaluations at which a run is saved, and at which its transcript ends.
pub const SAVED_AT: u64 = 12;
const LAST: u64 = 90;

/// Goes on from the snapshot to the end.
pub fn finish<M: LearningMethod, const R: usize, const L: usize>(
    job: Job,
    optimizer: &mut Optimizer<f32, PARAMS, M, R, L>,
) -> String {
    let mut text = String::new();
    while !optimizer.status().is_done() && optimizer.evaluations() < LAST {
        let query = optimizer.ask();
        text += &format!("id {}, {}\n", query.id().to_bits(), query.purpose());
        text += &line("query", Some(*query.point()));
        job.reply(optimizer);
    }
    let (solution, best) = (optimizer.solution(), optimizer.best_sample());
    [
        text,
        format!("status {}\n", optimizer.status()),
        line("solution", Some(*solution.point())),
        number("value", solution.value()),
        number("std_error", solution.std_error()),
        line("best", Some(*best.point())),
        number("best_value", best.value()),
        number("noise", Some(optimizer.noise())),
        line("residuals", optimizer.residuals().copied()),
        line("limits", optimizer.limits().copied()),
        line("prices", optimizer.prices()),
        line("sensitivity", optimizer.sensitivity()),
        (0..PARAMS).map(|row| line("metric", optimizer.metric().map(|rows| rows[row]))).collect(),
        format!("{}\n", optimizer.report()),
    ]
    .concat()
}

pub fn model<const R: usize, const L: usize>(
    optimizer: &Optimizer<f32, PARAMS, Adaptive, R, L>,
) -> String {
    [
        line("uncertainty", optimizer.uncertainty()),
        number("remaining_gain", optimizer.remaining_gain()),
        line("prediction", optimizer.predict(optimizer.solution().point()).map(<[f32; 2]>::from)),
    ]
    .concat()
}

fn number(name: &str, value: Option<f32>) -> String {
    line(name, value.map(|value| [value]))
}

fn line<const COUNT: usize>(name: &str, values: Option<[f32; COUNT]>) -> String {
    let bits = values.unwrap_or([f32::NAN; COUNT]).map(|value| format!(" {:08x}", value.to_bits()));
    format!("{name}{}\n", bits.concat())
}
