//! The command line. See `../README.md`.

mod guard;
mod measure;
mod tables;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use measure::Bench;

const USAGE: &str = "\
usage: benches/mcu/run [COMMAND] [--library DIRECTORY]

  all        targets, boards and micromath (the default)
  quick      only the default method, on the Cortex-M4F with 8 parameters, beside its targets
  targets    those and the other targets
  boards     every method and peer, on every board, with 2, 8 and 32 parameters
  micromath  what that feature saves on the Cortex-M0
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

    let bench = Bench { library: library.as_deref(), micromath: false };
    match command.as_deref().unwrap_or("all") {
        "all" => {
            tables::targets(bench)?;
            tables::boards(bench)?;
            tables::micromath(bench)
        }
        "quick" => tables::quick(bench).map(drop),
        "targets" => tables::targets(bench),
        "boards" => tables::boards(bench),
        "micromath" => tables::micromath(bench),
        "guard" => guard::check(bench),
        "limits" => guard::write_limits(bench),
        unknown => bail!("unknown command {unknown}\n{USAGE}"),
    }
}
