//! An optimizer of 32 parameters in a `static`.

use anyhow::Result;
use rig::{Build, Program, Target};

use crate::FIRMWARE;

const N: usize = 32;
const MATRIX_BYTES: u64 = (N * N * size_of::<f32>()) as u64;
const METHODS: [&str; 5] =
    ["Adaptive", "OnePlusOneEs", "RandomPursuit", "FixedMetric", "VariableMetric"];

fn program(board: Target) -> Result<Program> {
    Ok(Build { parameters: N, ..FIRMWARE }.programs(&[board], &["in_static"])?.remove(0))
}

/// With `--nocapture`, this prints the table in `docs/embedding.md`.
#[test]
fn calls_in_place_need_less_stack_than_the_matrix() -> Result<()> {
    let figures = program(Target::CortexM4f)?.figures()?;
    let stack = |method, call| figures.get(&format!("{method}.{call}"));
    println!("| Stack (B) | `reset` | `ask` and `tell` | `save` | `restore` | `new` |");
    println!("|---|--:|--:|--:|--:|--:|");
    for method in METHODS {
        print!("| `{method}` |");
        for call in ["reset", "tell", "save", "restore"] {
            let bytes = stack(method, call)?;
            assert!(bytes < MATRIX_BYTES, "{method}: {call} takes {bytes} bytes");
            print!(" {bytes} |");
        }
        println!(" {} |", stack(method, "new")?);
    }
    assert!(stack("Adaptive", "new")? > MATRIX_BYTES, "the gauge misses a matrix on the stack");
    Ok(())
}

#[test]
fn f32_needs_no_software_doubles() -> Result<()> {
    let mut symbols = program(Target::CortexM4f)?.symbols()?;
    assert!(symbols.iter().any(|symbol| symbol == "main"), "the symbols are missing");
    symbols.retain(|symbol| symbol.starts_with("__aeabi_d") || symbol == "__aeabi_f2d");
    assert!(symbols.is_empty(), "{symbols:?}");
    Ok(())
}
