//! Keeps the counts on the Cortex-M4F, with 8 parameters, from creeping up.

use std::fs;

use anyhow::{Context, Result, ensure};
use rig::{Target, in_repository};

use crate::measure::{Bench, Cost, DEFAULT_CASES, METHODS, NEVER};

const LIMITS: &str = "benches/mcu/limits.csv";
/// Counts repeat exactly, but move a little with the compiler and with the sequence of queries.
const MARGIN_PERCENT: u64 = 8;
/// In place of a limit on the evaluations of a method that does not reach the target.
const NO_LIMIT: &str = "none";

fn measure(bench: Bench<'_>) -> Result<Vec<Cost>> {
    bench.costs(Target::CortexM4f, 8, &[&DEFAULT_CASES, &METHODS[1..]].concat())
}

pub fn check(bench: Bench<'_>) -> Result<()> {
    let limits = fs::read_to_string(in_repository(LIMITS))?;
    let mut excesses = Vec::new();
    for cost in measure(bench)? {
        let method = &cost.contender;
        let line = limits.lines().find_map(|line| line.strip_prefix(&format!("{method},")));
        let mut limits = line.unwrap_or_default().split(',');
        for (name, count) in Cost::COUNTS.into_iter().zip(cost.counts()) {
            let limit = match limits.next().unwrap_or_default() {
                NO_LIMIT => NEVER,
                limit => limit.parse().with_context(|| format!("{LIMITS}: {method}, {name}"))?,
            };
            if count > limit {
                excesses.push(format!("{method}, {name}: {count} is over the limit of {limit}"));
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
    let mut text = format!("method,{}\n", Cost::COUNTS.join(","));
    for cost in measure(bench)? {
        text += &format!("{},{}\n", cost.contender, cost.counts().map(limit).join(","));
    }
    Ok(fs::write(in_repository(LIMITS), text)?)
}
