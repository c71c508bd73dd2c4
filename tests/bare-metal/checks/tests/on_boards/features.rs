use anyhow::Result;
use rig::{Build, Target};

use crate::FIRMWARE;

/// The other checks run without them, and `.ci/lint` compiles each alone.
#[test]
fn the_features_build_and_run_on_every_board() -> Result<()> {
    let build = Build { features: &["defmt", "micromath"], ..FIRMWARE };
    build.programs(&Target::BOARDS, &["minimal"])?.iter().try_for_each(|each| each.run().map(drop))
}
