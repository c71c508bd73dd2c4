//! Runs the experiments of the talk *Variable Metric Random Pursuit*, and measures its four open
//! problems. Prints Markdown tables and draws SVG plots.
//!
//! `cargo run --release --example talk [FOLDER]`

mod bounds;
mod contender;
mod convergence;
mod open_problems;
mod plot;
mod problem;
mod quadratic;
mod spread;

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

/// The dimension, unless an experiment says otherwise.
const N: usize = 10;
const DEFAULT_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/talk");

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).map_or(DEFAULT_FOLDER.into(), PathBuf::from);
    fs::create_dir_all(&folder)
        .map_err(|error| format!("cannot create {}: {error}", folder.display()))?;

    let figures: [(_, fn() -> _); 4] = [
        ("talk-convergence.svg", convergence::cost),
        ("talk-hessian.svg", convergence::hessian_error),
        ("talk-spectrum.svg", open_problems::spectrum),
        ("talk-non-convex.svg", open_problems::non_convex),
    ];
    let tables: [(_, fn() -> _); 3] = [
        ("When to stop learning", open_problems::when_to_stop),
        ("Updating Σ directly", open_problems::direct_update),
        ("Non-convex functions", open_problems::non_convex_results),
    ];
    let progress = ProgressBar::new((figures.len() + tables.len()) as u64)
        .with_style(ProgressStyle::with_template("{bar:28} {pos}/{len} {elapsed} {msg}")?);

    for (name, experiment) in figures {
        progress.set_message(name);
        let path = folder.join(name);
        plot::write(&path, &experiment())
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        progress.suspend(|| println!("Plot: {}", path.display()));
        progress.inc(1);
    }
    for (title, experiment) in tables {
        progress.set_message(title);
        let table = experiment();
        progress.suspend(|| println!("\n### {title}\n\n{table}"));
        progress.inc(1);
    }
    progress.finish_and_clear();
    Ok(())
}
