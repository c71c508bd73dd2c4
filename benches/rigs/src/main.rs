//! Asks whether the optimizer's answer can be trusted on a noisy or flawed rig. See README.md.

mod case;
mod choice;
mod flaw;
mod guard;
mod landscape;
mod limit;
mod open_queries;
mod quadratic;
mod referee;
mod rig;
mod sample;
mod scores;
mod sensor;
mod serve;
mod stored;
mod tolerance;

use std::error::Error;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::case::{Case, Plan, size};
use crate::choice::Choice;
use crate::scores::Scores;

/// Scores vmrp on every landscape, with every noisy sensor and every flaw.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Options {
    #[command(subcommand)]
    mode: Option<Mode>,
    #[command(flatten)]
    plan: Plan,
    #[command(flatten)]
    choice: Choice,
    /// Print Markdown tables
    #[arg(long, global = true)]
    markdown: bool,
}

#[derive(Subcommand)]
enum Mode {
    /// Score the default method on fewer seeds, and exit with 1 if it misses a limit
    Guard,
    /// Score vmrp beside PyBADS, on a sample of the rigs
    Sample(Choice),
    /// Judge the stops of runs that are given a tolerance
    Tolerance {
        /// The tolerance, where the start costs 1
        #[arg(long, default_value_t = 0.05, value_parser = gain)]
        gain: f32,
        #[command(flatten)]
        plan: Plan,
    },
    /// Count the rounds to a goal with 1, 4 and 8 open queries, beside pycma
    OpenQueries,
    /// Lend one rig to a peer, over standard input and output
    Serve {
        landscape: String,
        sensor: String,
        #[arg(value_parser = size)]
        n: usize,
        seed: u32,
    },
}

fn gain(text: &str) -> Result<f32, &'static str> {
    let valid = |gain: &f32| gain.is_finite() && *gain > 0.0;
    text.parse().ok().filter(valid).ok_or("expected a positive number")
}

fn main() -> ExitCode {
    let Err(error) = run(Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run(Options { mode, plan, choice, markdown }: Options) -> Result<(), Box<dyn Error>> {
    let score = |plan: Plan, choice: Choice| {
        let tables = [("noise", plan.with_each_sensor()), ("flaws", plan.with_each_flaw())];
        tables.map(|(title, mut cases)| {
            cases.retain(|case| choice.can_run(case));
            let scores = Scores::measure(title, &cases, choice);
            scores.table().print(markdown);
            scores
        })
    };
    match mode {
        None => _ = score(plan, choice),
        Some(Mode::Guard) => guard::check(&score(guard::plan(), Choice::default()))?,
        Some(Mode::Sample(choice)) => sample::table(choice).print(markdown),
        Some(Mode::Tolerance { gain, plan }) => {
            tolerance::table(&plan.with_each_sensor(), gain).print(markdown);
        }
        Some(Mode::OpenQueries) => open_queries::table().print(markdown),
        Some(Mode::Serve { landscape, sensor, n, seed }) => {
            serve::serve(Case::named(&landscape, &sensor, n, seed.into())?)?;
        }
    }
    Ok(())
}
