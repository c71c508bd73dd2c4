//! Judges an answer by the motor without its noise, as only a simulation can.

use vmrp::Solution;

use crate::{job, motor, sensor};

/// A fifth above the least within the limits, 43.2 ms, since noise calls for a margin inside them.
const GOOD_LAG_MS: f32 = 52.0;

pub fn check(solution: &Solution<f32, 3>) {
    let truth = motor::run(*solution.point());
    assert!(truth.lag_ms < GOOD_LAG_MS, "the response is slow");
    assert!(job::limits(&truth).iter().all(|&limit| limit <= 0.0), "the answer breaks a limit");
    // NaN fails the check, and links no formatting into firmware as `expect` would.
    let claimed = solution.value().unwrap_or(f32::NAN);
    let tolerance = 3.0 * sensor::LAG_NOISE * truth.lag_ms;
    assert!((claimed - truth.lag_ms).abs() < tolerance, "the answer lacks the value claimed");
}
