//! Keeps the counts on the Cortex-M4F, with 8 parameters, from creeping up.

use std::fs;

use anyhow::{Context, Result, ensure};
use rig::in_repository;

use crate::contenders::{ADAPTIVE, CASES, LEAN, PUBLISHED, SAVING};
use crate::measure::{Bench, Cost, NEVER};

const LIMITS: &str = "benches/mcu/limits.csv";
const COUNTS: [&str; 6] = ["flash", "mean", "worst", "state", "stack", "evaluations"];
/// Counts repeat exactly, but move a little with the compiler and with the sequence of queries.
const MARGIN_PERCENT: u64 = 8;
/// For a count that is not taken, and for the evaluations of a method that misses the target.
const NO_LIMIT: &str = "none";

/// Each program's `COUNTS`.
fn measure(bench: Bench<'_>) -> Result<Vec<(&'static str, [u64; 6])>> {
    let costs = bench.costs(&[&[ADAPTIVE, LEAN][..], &CASES, &PUBLISHED].concat())?;
    let whole = costs.into_iter().map(|Cost { contender, run, flash }| {
        (contender.program, [flash, run.mean, run.worst, run.state, run.stack, run.evaluations])
    });
    let saving = SAVING.iter().zip(bench.flash(&SAVING)?);
    let only_flash =
        saving.map(|(saving, flash)| (saving.program, [flash, NEVER, NEVER, NEVER, NEVER, NEVER]));
    Ok(whole.chain(only_flash).collect())
}

pub fn check(bench: Bench<'_>) -> Result<()> {
    let limits = fs::read_to_string(in_repository(LIMITS))?;
    let mut excesses = Vec::new();
    for (program, counts) in measure(bench)? {
        let line = limits.lines().find_map(|line| line.strip_prefix(&format!("{program},")));
        let mut limits = line.unwrap_or_default().split(',');
        for (name, count) in COUNTS.into_iter().zip(counts) {
            let limit = match limits.next().unwrap_or_default() {
                NO_LIMIT => NEVER,
                limit => limit.parse().with_context(|| format!("{LIMITS}: {program}, {name}"))?,
            };
            if count > limit {
                excesses.push(format!("{program}, {name}: {count} is over the limit of {limit}"));
            }
        }
    }
    let advice = "If that is intended, run `benches/mcu/run limits`.";
    ensure!(excesses.is_empty(), "\n{}\n{advice}", excesses.join("\n"));
    println!("Every count is within {LIMITS}.");
    Ok(())
}

pub fn write_limits(bench: Bench<'_>) -> Result<()> {
    let limit = |count| match count {
        NEVER => NO_LIMIT.into(),
        _ => (count * (100 + MARGIN_PERCENT) / 100).to_string(),
    };
    let mut text = format!("program,{}\n", COUNTS.join(","));
    for (program, counts) in measure(bench)? {
        text += &format!("{program},{}\n", counts.map(limit).join(","));
    }
    Ok(fs::write(in_repository(LIMITS), text)?)
}
