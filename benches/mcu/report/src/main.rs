//! The command line. See `../README.md`.

mod contenders;
mod guard;
mod markdown;
mod measure;
mod tables;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use measure::Bench;
use rig::Target;

const USAGE: &str = "\
usage: benches/mcu/run [COMMAND] [--library DIRECTORY]

  all        every table (the default)
  quick      only Adaptive and Lean, on the Cortex-M4F with 8 parameters
  guard      fail if a count on the Cortex-M4F is over its limit in limits.csv
  limits     write limits.csv anew, from today's counts and a margin

  --library  measure this copy of vmrp instead of the repository's";

fn main() -> Result<()> {
    let mut arguments = pico_args::Arguments::from_env();
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return Ok(());
    }
    let library: Option<PathBuf> = arguments.opt_value_from_str("--library")?;
    let command = arguments.subcommand()?;
    ensure!(arguments.finish().is_empty(), "unknown arguments\n{USAGE}");

    let library = library.as_deref();
    let bench = Bench { board: Target::CortexM4f, parameters: 8, micromath: false, library };
    match command.as_deref().unwrap_or("all") {
        "all" => tables::all(bench),
        "quick" => tables::quick(bench),
        "guard" => guard::check(bench),
        "limits" => guard::write_limits(bench),
        unknown => bail!("unknown command {unknown}\n{USAGE}"),
    }
}
