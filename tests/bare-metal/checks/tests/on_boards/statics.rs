//! An optimizer of 32 parameters in a `static`.

use std::sync::LazyLock;

use anyhow::Result;
use rig::{Build, Program, Target};

use crate::FIRMWARE;

const N: usize = 32;
/// The metric. Each of the model's matrices is at least as large.
const MATRIX_BYTES: u64 = (N * N * size_of::<f32>()) as u64;
const METHODS: [&str; 6] =
    ["Adaptive", "Lean", "OnePlusOneEs", "RandomPursuit", "FixedMetric", "VariableMetric"];

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let build = Build { parameters: N, ..FIRMWARE };
    build.programs(&[Target::CortexM4f], &["in_static"]).unwrap().remove(0)
});

/// With `--nocapture`, this prints the table in `docs/embedding.md`.
#[test]
fn calls_in_place_keep_matrices_off_the_stack() -> Result<()> {
    let figures = PROGRAM.figures()?;
    let stack = |method, call| figures.get(&format!("{method}.{call}"));
    let mut excesses = Vec::new();
    println!("| Stack (B) | `reset` | `ask` and `tell` | `save` | `restore` | `new` |");
    println!("|---|--:|--:|--:|--:|--:|");
    for method in METHODS {
        print!("| `{method}` |");
        for call in ["reset", "tell", "save", "restore"] {
            let bytes = stack(method, call)?;
            // The model's plan holds about as many vectors as a matrix has rows.
            let spare = if (method, call) == ("Adaptive", "tell") { MATRIX_BYTES / 4 } else { 0 };
            excesses.extend((bytes >= MATRIX_BYTES + spare).then_some((method, call, bytes)));
            print!(" {bytes} |");
        }
        println!(" {} |", stack(method, "new")?);
    }
    assert_eq!(excesses, []);
    assert!(stack("Lean", "new")? > MATRIX_BYTES, "the gauge misses a matrix on the stack");
    Ok(())
}

#[test]
fn f32_needs_no_software_doubles() -> Result<()> {
    let mut symbols = PROGRAM.symbols()?;
    assert!(symbols.iter().any(|symbol| symbol == "main"), "the symbols are missing");
    symbols.retain(|symbol| symbol.starts_with("__aeabi_d") || symbol == "__aeabi_f2d");
    assert!(symbols.is_empty(), "{symbols:?}");
    Ok(())
}
