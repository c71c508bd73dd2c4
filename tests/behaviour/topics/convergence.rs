//! The default method stops by itself, and not far from a minimum.

use super::support::*;

/// At most one run in a hundred may claim to have converged when it `is_far`.
fn assert_honest<const N: usize>(what: &str, mut attempt: impl FnMut(u64) -> (Run<N>, bool)) {
    let attempts: Vec<_> = (0..100).map(&mut attempt).collect();
    attempts.iter().for_each(|(run, _)| run.assert_status(Status::Converged));
    let far: Vec<_> = attempts.iter().filter(|(_, is_far)| *is_far).collect();
    let evaluations = median(attempts.iter().map(|(run, _)| run.evaluations()));
    let count = far.len();
    report(&format!(
        "{what}, N = {N}: {count} of 100 stop far off; median {evaluations} evaluations"
    ));
    assert!(count <= 1, "{what}: {count} runs like {}", far[0].0);
}

/// A fiftieth of a step.
const FAR: Real = 1e-2;

fn assert_honest_on_ellipsoids<const N: usize>() {
    for condition in [1e2, by_width(1e4, 1e6)] {
        assert_honest(&format!("ellipsoid of condition {condition:e}"), |seed| {
            let ellipsoid = Ellipsoid::<N>::new(condition, &mut Chance::new(seed));
            let run = Run::finished(from([0.0; N]), seed, |point| ellipsoid.cost(point));
            let is_far = distance(&run.point(), &[1.0; N]) > FAR;
            (run, is_far)
        });
    }
}

/// Rosenbrock has a second, local minimum from N = 4 on. The gradient tells either from a slope.
fn rosenbrock_gradient<const N: usize>(x: &[Real; N]) -> [Real; N] {
    let mut gradient = [0.0; N];
    for i in 0..N - 1 {
        let off_valley = x[i + 1] - x[i] * x[i];
        gradient[i] += 2.0 * (x[i] - 1.0) - 400.0 * x[i] * off_valley;
        gradient[i + 1] += 200.0 * off_valley;
    }
    gradient
}

fn assert_honest_on_rosenbrock<const N: usize>() {
    assert_honest("Rosenbrock", |seed| {
        let mut chance = Chance::new(seed);
        let start = [(); N].map(|()| chance.between(-2.0, 2.0));
        let run = Run::finished(from(start), seed, rosenbrock);
        let slope = distance(&rosenbrock_gradient(&run.point()), &[0.0; N]);
        let is_local = N >= 4 && run.point()[0] < -0.7 && run.value() < 4.0 && slope < 0.5;
        let is_far = distance(&run.point(), &[1.0; N]) > FAR && !is_local;
        (run, is_far)
    });
}

macro_rules! in_dimensions {
    ($($name:ident $n:literal),*) => {$(
        #[test]
        fn $name() {
            assert_honest_on_ellipsoids::<$n>();
            assert_honest_on_rosenbrock::<$n>();
        }
    )*};
}

in_dimensions!(is_honest_in_2d 2, is_honest_in_3d 3, is_honest_in_4d 4, is_honest_in_8d 8,
    is_honest_in_16d 16);

#[test]
fn is_honest_when_the_least_cost_is_not_zero() {
    assert_honest("ellipsoid plus 1", |seed| {
        let ellipsoid = Ellipsoid::<8>::new(by_width(1e4, 1e6), &mut Chance::new(seed));
        let run = Run::finished(from([0.0; 8]), seed, |point| 1.0 + ellipsoid.cost(point));
        let is_far = ellipsoid.cost(&run.point()) > 1e-3;
        (run, is_far)
    });
}

#[test]
fn leaves_a_saddle_or_a_summit() {
    for run in runs(from([0.0; 2]), |[x, y]| x * y + (x * x + y * y).powi(2) / 8.0) {
        assert!((run.value() + 0.5).abs() < CLOSE, "{run}");
    }
    for run in runs(from([0.0; 2]), |[x, y]| (x * x - 1.0).powi(2) + (y * y - 1.0).powi(2)) {
        assert!(run.value() < CLOSE, "{run}");
    }
}

#[test]
fn stops_at_the_tip_of_a_cone() {
    for run in runs(from([3.0, -2.0, 0.0]), |point| distance(point, &[1.0; 3])) {
        run.assert_converged_at([1.0; 3]);
    }
}
