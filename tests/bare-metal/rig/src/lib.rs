//! Builds programs for the boards, inspects them and runs them in emulators.

mod build;
mod program;
mod target;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
pub use build::Build;
pub use program::{Figures, Program};
pub use target::Target;

/// A path in vmrp's repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(path)
}

/// The standard output of a command that must succeed.
fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} ended with {}\n{complaint}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
