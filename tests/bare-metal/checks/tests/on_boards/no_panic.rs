//! The proof is that `no_panic` links. It holds for the settings that it was built with.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use rig::{Build, Target, in_repository};

use crate::FIRMWARE;

const PROOF: &[&str] = &["no_panic"];

#[test]
fn no_path_to_a_panic_remains() -> Result<()> {
    FIRMWARE.programs(&[Target::CortexM4f], PROOF)?;
    Ok(())
}

#[test]
#[ignore = "many builds"]
fn no_path_to_a_panic_remains_on_any_board_at_any_size() -> Result<()> {
    let wide = Build { features: &["further-types"], ..FIRMWARE };
    for opt_level in ["s", "3"] {
        for parameters in [1, 8, 32] {
            Build { opt_level, parameters, ..wide }.programs(&Target::BOARDS, PROOF)?;
        }
    }
    Build { features: &["defmt", "micromath"], ..FIRMWARE }.programs(&Target::BOARDS, PROOF)?;
    Ok(())
}

#[test]
fn the_proof_fails_on_an_index_out_of_range_in_tell() -> Result<()> {
    assert_proof_fails("src/optimizer.rs", "pub fn tell(")
}

#[test]
#[ignore = "many builds"]
fn the_proof_fails_on_an_index_out_of_range_in_other_calls() -> Result<()> {
    for call in ["new", "save", "restore", "carry_over", "set_metric", "ask_another", "predict"] {
        assert_proof_fails("src/optimizer.rs", &format!("pub fn {call}("))?;
    }
    assert_proof_fails("src/optimizer.rs", "pub fn report(")?;
    assert_proof_fails("src/snapshot/legacy.rs", "fn unfold(")?;
    assert_proof_fails("src/duel/mod.rs", "pub fn tell(")
}

/// Tries the proof on a copy of the library in which `function` begins with an unchecked index.
fn assert_proof_fails(file: &str, function: &str) -> Result<()> {
    let name: String = function.chars().filter(char::is_ascii_alphabetic).collect();
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    fs::create_dir_all(&copy)?;
    assert!(Command::new("cp").arg("-R").arg(in_repository("src")).arg(&copy).status()?.success());
    let manifest = fs::read_to_string(in_repository("Cargo.toml"))?;
    let without_paths: Vec<_> = manifest.lines().filter(|line| !line.contains("path =")).collect();
    fs::write(copy.join("Cargo.toml"), without_paths.join("\n"))?;

    let source = fs::read_to_string(copy.join(file))?;
    let (before, rest) = source.split_once(function).expect("the function is in this file");
    let rest = rest.replacen('{', "{ let _ = [0; N][core::hint::black_box(N)];", 1);
    fs::write(copy.join(file), [before, function, &rest].concat())?;

    let build = Build { library: Some(&copy), parameters: 1, ..FIRMWARE };
    let error = build.programs(&[Target::CortexM4f], PROOF).expect_err("the proof linked");
    assert!(error.to_string().contains("undefined symbol: a_path_to_a_panic_remains"), "{error}");
    Ok(())
}
