//! Guards on the evaluation counts of the default method and of `Lean`.

use vmrp::method::Adaptive;

use super::support::*;

with_both_methods!(
    rosenbrock_in_eight_dimensions,
    rosenbrock_in_two_dimensions,
    a_sphere,
    a_rotated_ellipsoid,
    an_optimum_in_a_corner,
);

/// The median number of evaluations to get below 1e-6, which 95 of 100 seeds must do. Each seed
/// shifts the start, since on a smooth cost the seed alone hardly changes the path.
#[track_caller]
fn assert_takes_at_most<M: Method, const N: usize, C: FnMut(&[Real; N]) -> Real>(
    limit: u64,
    what: &str,
    start: [Real; N],
    declare: impl Fn(&[Real]) -> Config<Real, LARGE>,
    cost_for_seed: impl Fn(u64) -> C,
) {
    let evaluations = |seed: u64| {
        let mut chance = Chance::new(!seed);
        let config = declare(&start.map(|x| x + 0.05 * chance.normal()));
        let run = Run::finished(config.target(1e-6).method::<M>(), seed, cost_for_seed(seed));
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

fn rosenbrock_in_eight_dimensions<M: Method>() {
    // The model is slower in so long a valley.
    let is_lean = std::any::type_name::<M>().ends_with("Lean");
    assert_takes_at_most::<M, 8, _>(
        if is_lean { 450 } else { 620 },
        "Rosenbrock",
        [0.0; 8],
        starting_in,
        |_| rosenbrock,
    );
}

// The limits below are about a third above the measured medians.

fn rosenbrock_in_two_dimensions<M: Method>() {
    assert_takes_at_most::<M, 2, _>(165, "Rosenbrock", [-1.2, 1.0], starting_in, |_| rosenbrock);
}

fn a_sphere<M: Method>() {
    assert_takes_at_most::<M, 8, _>(35, "sphere", [0.0; 8], starting_in, |_| bowl_at([1.3; 8]));
}

fn a_rotated_ellipsoid<M: Method>() {
    assert_takes_at_most::<M, 8, _>(
        360,
        "ellipsoid of condition 1e4",
        [0.0; 8],
        starting_in,
        |seed| {
            let ellipsoid = Ellipsoid::new(1e4, &mut Chance::new(seed));
            move |point| ellipsoid.cost(point)
        },
    );
}

fn an_optimum_in_a_corner<M: Method>() {
    let sum = |point: &[Real; 8]| point.iter().sum();
    assert_takes_at_most::<M, 8, _>(
        35,
        "corner",
        [0.6; 8],
        |start| boxed_in(0.0, 1.0, start),
        |_| sum,
    );
}

#[test]
fn a_rotated_ellipsoid_under_mild_noise() {
    assert_takes_at_most::<Adaptive, 8, _>(
        270,
        "ellipsoid with 1% noise",
        [0.0; 8],
        starting_in,
        |seed| {
            let mut chance = Chance::new(seed);
            let ellipsoid = Ellipsoid::new(100.0, &mut chance);
            move |point| ellipsoid.cost(point) * (1.0 + 0.01 * chance.normal())
        },
    );
}
