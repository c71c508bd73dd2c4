//! Finds the PID gains that give a noisy, simulated motor its fastest response within 2% overshoot
//! and 2 A, and plots the result.
//!
//! `cargo run --release --example tune_pid [PLOT.svg]`

mod experiment;
mod job;
mod motor;
mod plot;
mod report;
mod response;
mod sensor;
mod verdict;

use std::error::Error;
use std::path::PathBuf;

use experiment::Experiment;
use response::Response;

const DEFAULT_PLOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/tune_pid.svg");

fn main() -> Result<(), Box<dyn Error>> {
    let mut tuner = job::Tuner::new(job::CONFIG)?;
    let before = Response::record(*tuner.ask().point());
    let mut experiments = Vec::new();

    while !tuner.status().is_done() {
        let truth = motor::run(*tuner.ask().point());
        let measured = sensor::read(truth, tuner.evaluations());
        tuner.tell_readings(measured.lag_ms, &[], &job::limits(&measured));
        experiments.push(Experiment { measured, truth });
    }

    let after = Response::record(*tuner.solution().point());
    report::print(&tuner, &before, &after, &experiments);

    let path = std::env::args_os().nth(1).map_or(DEFAULT_PLOT.into(), PathBuf::from);
    plot::write(&path, &before, &after, &experiments)
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    println!("\nPlot: {}", path.display());

    verdict::check(&tuner.solution());
    Ok(())
}
