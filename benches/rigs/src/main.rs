//! Asks whether the optimizer's answer can be trusted when the sensor is noisy. See README.md.

mod dice;
mod guard;
mod landscape;
mod quadratic;
mod referee;
mod scores;
mod sensor;
mod table;
mod tuner;

use std::process::ExitCode;

use clap::{Parser, Subcommand, value_parser};

use crate::scores::Scores;
use crate::tuner::CAPACITY;

/// Scores vmrp on every landscape, read through every noisy sensor.
#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    mode: Option<Mode>,
    /// Numbers of parameters: even, up to 12
    #[arg(long, global = true, value_delimiter = ',', default_value = "2,6", value_parser = size)]
    sizes: Vec<usize>,
    /// Runs for each landscape, sensor and size
    #[arg(long, global = true, default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    seeds: u32,
    /// The seed of the first of those runs
    #[arg(long, global = true, default_value_t = 0)]
    first_seed: u32,
    /// Print a Markdown table
    #[arg(long, global = true)]
    markdown: bool,
}

#[derive(Subcommand)]
enum Mode {
    /// Also exit with 1 if the row for all runs misses a limit
    Guard,
}

fn size(text: &str) -> Result<usize, String> {
    let valid = |n: &usize| (2..=CAPACITY).contains(n) && n.is_multiple_of(2);
    text.parse().ok().filter(valid).ok_or(format!("expected an even number from 2 to {CAPACITY}"))
}

fn main() -> ExitCode {
    let options = Options::parse();
    let first = u64::from(options.first_seed);
    let scores = Scores::measure(&options.sizes, first..first + u64::from(options.seeds));
    table::print(&scores, options.markdown);

    let misses = match options.mode {
        Some(Mode::Guard) => guard::misses(&scores.all),
        None => Vec::new(),
    };
    for miss in &misses {
        eprintln!("{miss}");
    }
    if misses.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
