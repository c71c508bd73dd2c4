//! Asks whether the optimizer's answer can be trusted when the sensor is noisy. See README.md.

mod case;
mod dice;
mod flaw;
mod guard;
mod landscape;
mod limit;
mod parallel;
mod quadratic;
mod referee;
mod rig;
mod sample;
mod scores;
mod sensor;
mod serve;
mod stored;
mod summary;
mod table;
mod tuner;

use std::error::Error;
use std::process::ExitCode;

use clap::{Parser, Subcommand, value_parser};

use crate::case::{Case, Plan};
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
    /// Score it beside PyBADS, on a sample of the rigs
    Sample,
    /// Lend one rig to a peer, over standard input and output
    Serve {
        landscape: String,
        sensor: String,
        #[arg(value_parser = size)]
        n: usize,
        seed: u32,
    },
}

fn size(text: &str) -> Result<usize, String> {
    let valid = |n: &usize| (2..=CAPACITY).contains(n) && n.is_multiple_of(2);
    text.parse().ok().filter(valid).ok_or(format!("expected an even number from 2 to {CAPACITY}"))
}

fn main() -> ExitCode {
    let Err(error) = run(Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run(options: Options) -> Result<(), Box<dyn Error>> {
    let first = u64::from(options.first_seed);
    let plan = Plan { sizes: options.sizes, seeds: first..first + u64::from(options.seeds) };
    let score = |title, cases: Vec<Case>| {
        let scores = Scores::measure(&cases);
        scores.table(title).print(options.markdown);
        scores
    };
    match options.mode {
        None | Some(Mode::Guard) => {
            let noise = score("noise", plan.with_each_sensor());
            score("flaws", plan.with_each_flaw());
            let misses = guard::misses(noise.all());
            if options.mode.is_some() && !misses.is_empty() {
                return Err(misses.join("\n").into());
            }
        }
        Some(Mode::Sample) => sample::table().print(options.markdown),
        Some(Mode::Serve { landscape, sensor, n, seed }) => {
            serve::serve(Case::named(&landscape, &sensor, n, seed.into())?)?;
        }
    }
    Ok(())
}
