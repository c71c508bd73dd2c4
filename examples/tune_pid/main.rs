//! Tunes the PID gains of a simulated motor, and plots the result.
//!
//! `cargo run --release --example tune_pid [PLOT.svg]`

mod job;
mod motor;
mod plot;
mod response;

use std::error::Error;
use std::path::PathBuf;

use response::Response;
use vmrp::Optimizer;

const DEFAULT_PLOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/tune_pid.svg");
const REPORT_EVERY: u64 = 15;

fn main() -> Result<(), Box<dyn Error>> {
    let mut optimizer = Optimizer::new(job::CONFIG)?;
    let before = Response::record(*optimizer.ask().point());
    let mut costs = Vec::new();

    println!("trials  tripped  best cost");
    while !optimizer.status().is_done() {
        let cost = job::measure(optimizer.ask().point());
        optimizer.tell(cost);

        costs.push(cost);
        let trials = optimizer.evaluations();
        if let Some(best) = optimizer.solution().value()
            && (trials == 1 || trials.is_multiple_of(REPORT_EVERY))
        {
            println!("{trials:6} {:8} {best:10.2}", optimizer.failures());
        }
    }
    let after = Response::record(*optimizer.solution().point());

    println!("Stopped after {} trials: {}.\n", optimizer.evaluations(), optimizer.status());
    println!("|        |     Kp |     Ki |    Kd | Overshoot | Settling |   Cost |");
    println!("|--------|-------:|-------:|------:|----------:|---------:|-------:|");
    print_row("Before", &before);
    print_row("After", &after);

    let path = std::env::args_os().nth(1).map_or(DEFAULT_PLOT.into(), PathBuf::from);
    plot::write(&path, &before, &after, &costs)
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    println!("\nPlot: {}", path.display());

    assert!(after.cost < job::GOOD_COST, "the cost should end below {}", job::GOOD_COST);
    Ok(())
}

fn print_row(name: &str, response: &Response) {
    let Response { gains: [kp, ki, kd], cost, .. } = response;
    let overshoot = response.overshoot_percent();
    let settling = response.settling_ms().map_or("never".into(), |ms| format!("{ms:.0} ms"));
    println!(
        "| {name:6} | {kp:6.2} | {ki:6.1} | {kd:5.3} | {overshoot:8.1}% | {settling:>8} | {cost:6.2} |"
    );
}
