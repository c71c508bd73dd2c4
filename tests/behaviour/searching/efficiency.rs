//! Guards on the default method's evaluation counts.

use super::support::*;

/// The median number of evaluations to get below 1e-6, which 95 of 100 seeds must do. Each seed
/// shifts the start, since on a smooth cost the seed alone hardly changes the path.
#[track_caller]
fn assert_takes_at_most<const N: usize, C: FnMut(&[Real; N]) -> Real>(
    limit: u64,
    what: &str,
    start: [Real; N],
    declare: impl Fn(&[Real]) -> Config<Real, LARGE>,
    cost_for_seed: impl Fn(u64) -> C,
) {
    let evaluations = |seed: u64| {
        let mut chance = Chance::new(!seed);
        let config = declare(&start.map(|x| x + 0.05 * chance.normal()));
        let run = Run::finished(config.target(1e-6), seed, cost_for_seed(seed));
        if run.status() == Status::TargetReached { run.evaluations() } else { u64::MAX }
    };
    let counts: Vec<u64> = (0..100).map(evaluations).collect();
    let solved = counts.iter().filter(|&&count| count < u64::MAX).count();
    let median = median(counts);
    let figure =
        format!("{what}, N = {N}: {solved} of 100 reach 1e-6, median {median} evaluations");
    report(&figure);
    assert!(solved >= 95 && median <= limit, "{figure}");
}

#[test]
fn rosenbrock_in_eight_dimensions() {
    // 400 is the goal for firmware, which computes in f32.
    assert_takes_at_most(by_width(400, 450), "Rosenbrock", [0.0; 8], starting_in, |_| rosenbrock);
}

// The limits below are about a third above the measured medians.

#[test]
fn rosenbrock_in_two_dimensions() {
    assert_takes_at_most(165, "Rosenbrock", [-1.2, 1.0], starting_in, |_| rosenbrock);
}

#[test]
fn a_sphere() {
    assert_takes_at_most(35, "sphere", [0.0; 8], starting_in, |_| bowl_at([1.3; 8]));
}

#[test]
fn a_rotated_ellipsoid() {
    assert_takes_at_most(360, "ellipsoid of condition 1e4", [0.0; 8], starting_in, |seed| {
        let ellipsoid = Ellipsoid::new(1e4, &mut Chance::new(seed));
        move |point| ellipsoid.cost(point)
    });
}

#[test]
fn an_optimum_in_a_corner() {
    let sum = |point: &[Real; 8]| point.iter().sum();
    assert_takes_at_most(35, "corner", [0.6; 8], |start| boxed_in(0.0, 1.0, start), |_| sum);
}

#[test]
fn a_rotated_ellipsoid_under_mild_noise() {
    assert_takes_at_most(270, "ellipsoid with 1% noise", [0.0; 8], starting_in, |seed| {
        let mut chance = Chance::new(seed);
        let ellipsoid = Ellipsoid::new(100.0, &mut chance);
        move |point| ellipsoid.cost(point) * (1.0 + 0.01 * chance.normal())
    });
}
