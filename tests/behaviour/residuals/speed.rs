//! A fit takes a handful of experiments.

use std::array::from_fn;

use super::{decay, scattered};
use crate::in_f32::*;

/// The median of the digits gained in `rounds` · (n + 1) experiments.
fn digits(
    rounds: usize,
    n: usize,
    problem: impl Fn(u64) -> Config<f32, N>,
    residuals: impl Fn(&Point) -> [f32; RESIDUALS],
) -> f32 {
    let digits = median((0..40).map(|seed| {
        let total = |length| {
            squares(&residuals(&answer(&fit(problem(seed), seed, length, |x, _| residuals(x)))))
        };
        (total(0) / total(rounds * (n + 1))).log10()
    }));
    println!("{digits:.1} digits in {rounds}(n + 1) experiments");
    digits
}

#[test]
fn a_linear_fit_gains_three_digits_in_two_rounds() {
    let cubic = |x: &Point| {
        let at = |t: f32| (0..4).map(|k| (x[k] - 1.0) * t.powi(k as i32)).sum();
        from_fn(|i| at(i as f32 / 12.0 - 1.0))
    };
    assert!(digits(2, 4, |_| config(&[FREE; 4]), cubic) >= 2.9);
}

#[test]
fn a_decay_gains_five_digits_in_five_rounds() {
    assert!(digits(5, 3, scattered, decay) >= 5.2);
}

#[test]
fn a_bent_valley_gains_six_digits_in_fifteen_rounds() {
    let valley =
        |&[x, y, ..]: &Point| reply::<RESIDUALS, 0>(0.0, &[10.0 * (y - x * x), 1.0 - x], &[]).1;
    assert!(digits(15, 2, |_| config(&[Param::new(-1.2), Param::new(1.0)]), valley) >= 6.6);
}

#[test]
fn a_regression_whose_parameters_differ_by_orders_of_magnitude_gains_six_digits() {
    const TRUTH: [f32; 3] = [240.0, 5.5e-4, 0.02];
    let uptake = |x: &[f32], t: f32| x[0] * (1.0 - (-x[1] * t).exp()) + x[2] * t;
    let errors =
        |x: &Point| from_fn(|i| 200.0 * (i + 1) as f32).map(|t| uptake(x, t) - uptake(&TRUTH, t));
    let starts = [500.0, 1e-4, 0.01].map(|start: f32| Param::new(start).step(0.5 * start));
    assert!(digits(10, 3, |_| config(&starts), errors) >= 6.6);
}
