//! Claims that are counted over seeds, and how many seeds they get.

use std::ops::Range;
use std::{env, thread};

pub use kit::summary::middle as median;

/// One seed passes, or says why not.
pub type Verdict = Result<(), String>;

/// `full` if the environment has `VMRP_FULL=1`.
pub fn by_effort<T>(quick: T, full: T) -> T {
    if env::var_os("VMRP_FULL").is_some_and(|value| value == "1") { full } else { quick }
}

pub fn fewer(full: u64) -> u64 {
    by_effort(full.div_ceil(5), full)
}

pub fn seeds(full: u64) -> Range<u64> {
    0..fewer(full)
}

/// Prints a figure, for `--nocapture`.
pub fn report(figure: &str) {
    println!("{}: {figure}", thread::current().name().unwrap_or_default());
}

/// Requires `check` to pass for at least `needed` of 100 seeds.
#[track_caller]
pub fn assert_passes(needed: u64, mut check: impl FnMut(u64) -> Verdict) {
    assert_fails_at_most(100 - needed, 100, &mut check);
}

/// A quick run allows the same share of its seeds to fail, rounded up. If more do, which in so few
/// may be chance, it goes on until the verdict of the full count is known.
#[track_caller]
pub fn assert_fails_at_most(allowed: u64, count: u64, check: &mut dyn FnMut(u64) -> Verdict) {
    let (mut failures, mut tried) = (Vec::new(), 0);
    while tried < count {
        failures.extend(check(tried).err().map(|why| format!("seed {tried}: {why}")));
        tried += 1;
        let failed = failures.len() as u64;
        let has_passed = tried == fewer(count) && failed <= fewer(allowed);
        if has_passed || (tried >= fewer(count) && failed > allowed) {
            break;
        }
    }
    let figure = format!("{} of {tried} seeds fail; {allowed} of {count} may", failures.len());
    report(&figure);
    let examples = failures[..failures.len().min(3)].join("\n");
    assert!(failures.len() as u64 <= allowed, "{figure}\n{examples}");
}

/// Requires `measure` to be at most `limit` for 95 of 100 seeds.
#[track_caller]
pub fn assert_mostly<T: Into<f64>>(what: &str, limit: T, mut measure: impl FnMut(u64) -> T) {
    assert_mostly_below(what, limit.into(), &mut |seed| measure(seed).into());
}

#[track_caller]
fn assert_mostly_below(what: &str, limit: f64, measure: &mut dyn FnMut(u64) -> f64) {
    let mut values = Vec::new();
    assert_passes(95, |seed| {
        let value = measure(seed);
        values.push(value);
        require!(value <= limit, what, value, limit);
        Ok(())
    });
    report(&format!("{what}: median {:.2e}, where the limit is {limit:.1e}", median(values)));
}

/// Compares two versions of a job by a figure that should be low. By chance, 10 of 100 seeds of
/// the `changed` one are above the 90th percentile of the `plain` one; 25 may be.
#[track_caller]
pub fn assert_no_worse(plain: impl Fn(u64) -> f64, changed: impl Fn(u64) -> f64) {
    let mut figures: Vec<f64> = seeds(100).map(plain).collect();
    figures.sort_unstable_by(f64::total_cmp);
    let usual = figures[figures.len() * 9 / 10 - 1];
    assert_passes(75, |seed| {
        let figure = changed(seed);
        require!(figure <= usual, figure, usual);
        Ok(())
    });
}
