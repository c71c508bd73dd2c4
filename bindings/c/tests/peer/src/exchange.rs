//! Swaps snapshots with `exchange.c`, through files in the working directory. Each side must go on
//! from the other's as an unbroken run does.

use std::fs;
use std::process::Command;

use vmrp::method::{Lean, LearningMethod};
use vmrp::{Config, Optimizer};

use crate::Result;
use crate::jobs::{CONFIG, Job, PARAMS, RESIDUALS};
use crate::transcript::{self, SAVED_AT};

/// Runs each job that a build of these capacities has room for. `command` runs the C side.
pub fn check(method: &str, max_residuals: usize, max_limits: usize, command: &[&str]) -> Result {
    for job in [Job::EXACT, Job::NOISY, Job::PEAK] {
        let config = if job.maximize { CONFIG.maximize() } else { CONFIG };
        if method == "Lean" {
            swap(job, config.method::<Lean>(), |_| String::new(), command)?;
        } else {
            swap(job, config, transcript::model, command)?;
        }
    }
    if max_limits >= 1 {
        swap(Job::LIMIT, CONFIG.limits::<1>(), transcript::model, command)?;
    }
    if max_residuals >= RESIDUALS {
        let config = CONFIG.residuals::<RESIDUALS>();
        swap(Job::FIT, config, transcript::model, command)?;
        if max_limits >= 1 {
            swap(Job::NOISY_FIT_LIMIT, config.limits::<1>(), transcript::model, command)?;
        }
    }
    Ok(())
}

fn swap<M: LearningMethod, const R: usize, const L: usize>(
    job: Job,
    config: Config<f32, PARAMS, M, R, L>,
    more_results: fn(&Optimizer<f32, PARAMS, M, R, L>) -> String,
    command: &[&str],
) -> Result {
    let finish = |optimizer: &mut _| transcript::finish(job, optimizer) + &more_results(optimizer);

    let mut unbroken = Optimizer::new(config)?;
    (0..SAVED_AT).for_each(|_| job.reply(&mut unbroken));
    assert!(!unbroken.status().is_done(), "{} ended before it was saved", job.name);
    let mut bytes = vec![0; Optimizer::<f32, PARAMS, M, R, L>::SNAPSHOT_SIZE];
    unbroken.save(&mut bytes)?;
    let expected = finish(&mut unbroken);

    fs::write("job.txt", job.name)?;
    fs::write("from-rust.bin", bytes)?;
    fs::write("from-c.bin", "")?;
    fs::write("transcript.txt", "")?;
    let status = Command::new(command[0]).args(&command[1..]).status()?;
    assert!(status.success(), "the C side of {} failed", job.name);
    compare(job, "C, from Rust's snapshot", &fs::read_to_string("transcript.txt")?, &expected);

    let mut opened = Optimizer::new(config.seed(0))?;
    opened.restore(&fs::read("from-c.bin")?)?;
    compare(job, "Rust, from C's snapshot", &finish(&mut opened), &expected);
    println!("{}: both go on alike, to {} evaluations", job.name, opened.evaluations());
    Ok(())
}

fn compare(job: Job, side: &str, actual: &str, expected: &str) {
    for (index, (actual, expected)) in actual.lines().zip(expected.lines()).enumerate() {
        assert_eq!(actual, expected, "{} in {side}, line {}", job.name, index + 1);
    }
    assert_eq!(actual.len(), expected.len(), "{} in {side}", job.name);
}
