//! The default method stops by itself, and not far from a minimum.

use vmrp::method::Adaptive;

use super::support::*;

/// At most one run in a hundred may claim to have converged when it `is_far`.
fn assert_honest<const K: usize, const P: usize>(
    what: &str,
    attempt: impl Fn(u64) -> (Run<K, Adaptive, P>, bool),
) {
    let mut counts = Vec::new();
    // Large runs are slow, and a quick look at them is briefer still.
    let count = by_effort(if K > LARGE { 20 } else { 100 }, 100);
    assert_fails_at_most(1, count, &mut |seed| {
        let (run, is_far) = attempt(seed);
        run.assert_status(Status::Converged);
        counts.push(run.evaluations());
        require!(!is_far, what, run.to_string());
        Ok(())
    });
    report(&format!("{what}, N = {K}: median {} evaluations", median(counts)));
}

/// A fiftieth of a step.
const FAR: Real = 1e-2;

fn assert_honest_on_ellipsoids<const N: usize, const P: usize>() {
    for condition in [1e2, by_width(1e4, 1e6)] {
        assert_honest(&format!("ellipsoid of condition {condition:e}"), |seed| {
            let ellipsoid = Ellipsoid::<N>::new(condition, &mut Chance::new(seed));
            let run =
                Run::finished(starting_in::<P>(&[0.0; N]), seed, |point| ellipsoid.cost(point));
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

fn assert_honest_on_rosenbrock<const N: usize, const P: usize>() {
    assert_honest("Rosenbrock", |seed| {
        let mut chance = Chance::new(seed);
        let start = [(); N].map(|()| chance.between(-2.0, 2.0));
        let run = Run::finished(starting_in::<P>(&start), seed, rosenbrock);
        let slope = distance(&rosenbrock_gradient(&run.point()), &[0.0; N]);
        let is_local = N >= 4 && run.point()[0] < -0.7 && run.value() < 4.0 && slope < 0.5;
        let is_far = distance(&run.point(), &[1.0; N]) > FAR && !is_local;
        (run, is_far)
    });
}

macro_rules! in_dimensions {
    ($($name:ident $n:literal $padded:ident),*) => {$(
        #[test]
        fn $name() {
            assert_honest_on_ellipsoids::<$n, $padded>();
            assert_honest_on_rosenbrock::<$n, $padded>();
        }
    )*};
}

in_dimensions!(is_honest_in_2d 2 N, is_honest_in_3d 3 N, is_honest_in_4d 4 N,
    is_honest_in_8d 8 LARGE, is_honest_in_16d 16 HUGE);

#[test]
fn is_honest_when_the_least_cost_is_not_zero() {
    assert_honest("ellipsoid plus 1", |seed| {
        let ellipsoid = Ellipsoid::<8>::new(by_width(1e4, 1e6), &mut Chance::new(seed));
        let run = Run::finished(starting_in::<LARGE>(&[0.0; 8]), seed, |point| {
            1.0 + ellipsoid.cost(point)
        });
        let is_far = ellipsoid.cost(&run.point()) > 1e-3;
        (run, is_far)
    });
}

#[test]
fn leaves_a_saddle_or_a_summit() {
    for run in runs(starting([0.0; 2]), |[x, y]| x * y + (x * x + y * y).powi(2) / 8.0) {
        assert!((run.value() + 0.5).abs() < CLOSE, "{run}");
    }
    for run in runs(starting([0.0; 2]), |[x, y]| (x * x - 1.0).powi(2) + (y * y - 1.0).powi(2)) {
        assert!(run.value() < CLOSE, "{run}");
    }
}

#[test]
fn stops_at_the_tip_of_a_cone() {
    for run in runs(starting([3.0, -2.0, 0.0]), |point| distance(point, &[1.0; 3])) {
        run.assert_converged_at([1.0; 3]);
    }
}
