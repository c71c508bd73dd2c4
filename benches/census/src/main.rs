//! How often vmrp breaks each of its promises, on random jobs. See README.md.

mod guard;
mod job;
mod kind;
mod referee;
mod rig;
mod run;
mod tally;
mod truth;

use std::process::ExitCode;

use clap::{Parser, ValueEnum, value_parser};

use crate::kind::Kind;

/// Counts the promises that vmrp breaks, and names each job that broke one on standard error.
#[derive(Parser)]
struct Options {
    mode: Mode,
    /// The seed of the first job
    #[arg(default_value_t = 0)]
    first: u32,
    /// Jobs of each kind. A single one is traced
    #[arg(default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// The kinds of job [default: all]
    #[arg(long, value_delimiter = ',')]
    kinds: Vec<Kind>,
    /// Also print the totals for each feature of the jobs
    #[arg(long)]
    features: bool,
    /// Print Markdown tables
    #[arg(long)]
    markdown: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Mode {
    Adaptive,
    Lean,
    /// Both, on a few fixed jobs. Exits with 1 if either misses a bound
    Guard,
}

fn main() -> ExitCode {
    let Options { mode, first, count, mut kinds, features, markdown } = Options::parse();
    if mode == Mode::Guard {
        let misses = guard::misses();
        misses.iter().for_each(|miss| eprintln!("{miss}"));
        return if misses.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    if kinds.is_empty() {
        kinds = Kind::value_variants().into();
    }
    let (is_lean, first, count) = (mode == Mode::Lean, u64::from(first), u64::from(count));
    // `Lean` has one query open.
    kinds.retain(|&kind| !is_lean || kind != Kind::Benches);
    let survey = |kind| (kind, tally::survey(kind, is_lean, first..first + count));
    let surveys = Vec::from_iter(kinds.into_iter().map(survey));
    for (kind, entries) in surveys.iter().filter(|_| features) {
        tally::by_feature(*kind, entries).print(markdown);
    }
    tally::by_promise(&surveys).print(markdown);
    ExitCode::SUCCESS
}
