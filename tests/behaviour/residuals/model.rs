//! What can be read from a fit.

use std::array::from_fn;

use super::{START, decay};
use crate::in_f32::*;

const STEP: f32 = 0.5;

/// Half the Hessian of their total is [[104, 2, 0], [2, 1, 0], [0, 0, 0.01]].
fn planes(&[x, y, z, ..]: &Point) -> [f32; RESIDUALS] {
    reply::<RESIDUALS, 0>(0.0, &[10.0 * (x - 1.0), 2.0 * x + y - 1.0, 0.1 * (z - 1.0)], &[]).1
}

/// Too few experiments for one number to show the curvature.
fn after_two_rounds() -> Reader<RESIDUALS, 0> {
    fit(config(&[FREE.step(STEP); 3]), 0, 8, |point, _| planes(point))
}

#[test]
fn the_metric_is_the_inverse_hessian_of_the_planes() {
    let expected: [[f32; 3]; 3] = [[0.005, -0.01, 0.0], [-0.01, 0.52, 0.0], [0.0, 0.0, 50.0]];
    let metric = after_two_rounds().metric().unwrap();
    for (i, j) in (0..9).map(|k| (k / 3, k % 3)) {
        let size = (expected[i][i] * expected[j][j]).sqrt();
        assert!((metric[i][j] - expected[i][j]).abs() < 0.05 * size, "{metric:?}");
    }
}

#[test]
fn the_sensitivity_is_the_rise_of_the_planes_over_a_step() {
    let (found, expected) = (after_two_rounds().sensitivity().unwrap(), [104.0, 1.0, 0.01]);
    let ratios: [f32; 3] = from_fn(|i| found[i] / (expected[i] * STEP * STEP));
    assert!(gap(&ratios, &[1.0; 3]) < 0.05 && found[3..] == [0.0; 2], "{found:?}");
}

#[test]
fn the_residuals_are_those_told_at_the_answer() {
    assert_eq!(fit(config(&START), 0, 0, |point, _| decay(point)).residuals(), None);
    for length in 1..60 {
        let run = fit(config(&START), 0, length, |point, _| decay(point));
        assert_eq!(run.residuals(), Some(&decay(&answer(&run))), "after {length}");
    }
}
