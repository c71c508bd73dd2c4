use anyhow::Result;
use rig::{Build, Target};

use crate::FIRMWARE;

#[test]
fn every_combination_of_features_builds_and_runs_on_every_board() -> Result<()> {
    for features in [&[][..], &["defmt"], &["micromath"], &["defmt", "micromath"]] {
        for program in (Build { features, ..FIRMWARE }).programs(&Target::BOARDS, &["minimal"])? {
            program.run()?;
        }
    }
    Ok(())
}
