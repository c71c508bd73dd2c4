//! Giving a metric: bad matrices, and warm starts.

use super::*;

test_with!(default: Adaptive, lean: Lean, fixed: FixedMetric, published: VariableMetric; [
    a_bad_matrix_gets_an_error_that_says_why_and_changes_nothing,
    the_inverse_hessian_makes_a_bad_condition_cheap,
    the_entries_of_a_fixed_parameter_are_not_used,
]);
test_with!(warm_default: Adaptive, warm_lean: Lean, warm_published: VariableMetric; [
    a_wrong_warm_start_is_unlearned,
]);
test_with!(shifted_lean: Lean, shifted_published: VariableMetric; [
    a_warm_start_on_a_shifted_problem_takes_at_most_half_the_evaluations,
]);

#[test]
fn a_warm_start_halves_the_default_methods_evaluations() {
    a_warm_start_on_a_shifted_problem_takes_at_most_half_the_evaluations::<Adaptive>();
}

fn identity_with(entries: &[(usize, usize, f64)]) -> Rows {
    let mut matrix: Rows = from_fn(|i| from_fn(|j| f64::from(i == j)));
    entries.iter().for_each(|&(i, j, entry)| matrix[i][j] = entry);
    matrix
}

fn a_bad_matrix_gets_an_error_that_says_why_and_changes_nothing<M: MetricMethod>() {
    use MetricError::{NotFinite, NotPositiveDefinite, NotSymmetric};
    // Every diagonal entry and every 2×2 minor is positive, yet one eigenvalue is −0.5.
    let subtly_indefinite = from_fn(|i| from_fn(|j| if i == j { 1.0 } else { -0.3 }));
    let cases = [
        (identity_with(&[(2, 2, f64::NAN)]), NotFinite, "finite"),
        (identity_with(&[(0, 5, f64::INFINITY), (5, 0, f64::INFINITY)]), NotFinite, "finite"),
        (identity_with(&[(1, 4, 0.1)]), NotSymmetric, "symmetric"),
        (identity_with(&[(4, 1, 0.1)]), NotSymmetric, "symmetric"),
        (identity_with(&[(5, 5, -1.0)]), NotPositiveDefinite, "positive definite"),
        (identity_with(&[(3, 4, 1.0), (4, 3, 1.0)]), NotPositiveDefinite, "positive definite"),
        ([[0.0; N]; N], NotPositiveDefinite, "positive definite"),
        (subtly_indefinite, NotPositiveDefinite, "positive definite"),
    ];
    let cost = Spectrum::HalfSmall.rotated(100.0, 0);
    let (mut refused, mut twin) = (optimizer::<M>([1.0; N], 0), optimizer::<M>([1.0; N], 0));
    for (matrix, error, words) in cases {
        assert_eq!(refused.set_metric(&matrix), Err(error), "{matrix:?}");
        assert!(error.to_string().contains(words), "{error}");
        advance(&mut refused, &cost, 4);
        advance(&mut twin, &cost, 4);
        assert_eq!(refused.ask(), twin.ask());
    }
    assert_eq!(refused.run(|x| cost.value(x)), twin.run(|x| cost.value(x)));
}

/// As on the sphere, a line gains a factor of 1 − 1/n: 200 lines at most, of up to 5 evaluations.
fn the_inverse_hessian_makes_a_bad_condition_cheap<M: MetricMethod>() {
    let evaluations = median_over_seeds(|seed| {
        let cost = Spectrum::HalfSmall.rotated(1e6, seed);
        // Unequal steps, so that a metric taken in steps instead of the user's units would be wrong.
        let params = from_fn(|i| Param::new(cost.corner()[i]).step(0.3_f64.powi(i as i32)));
        let mut optimizer = Optimizer::new(config_of::<M>(params, seed)).unwrap();
        optimizer.set_metric(&metric_for(&cost.hessian())).unwrap();
        solve(&mut optimizer, |x| cost.value(x))
    });
    assert!(evaluations < 1200.0, "{evaluations}");
}

fn the_entries_of_a_fixed_parameter_are_not_used<M: MetricMethod>() {
    let params =
        from_fn(|i| if i == 2 { Param::new(0.0).bounds(0.0, 0.0) } else { Param::new(1.0) });
    let cost = Spectrum::OneSmall.rotated(10.0, 0);
    let run = |metric| {
        let mut optimizer = Optimizer::new(Config::new(params).method::<M>().budget(40)).unwrap();
        optimizer.set_metric(&metric).unwrap();
        optimizer.run(|x| cost.value(x))
    };
    assert_eq!(
        run(identity_with(&[])),
        run(identity_with(&[(2, 2, 0.0), (2, 3, 9.0), (3, 2, 9.0)]))
    );
}

fn a_warm_start_on_a_shifted_problem_takes_at_most_half_the_evaluations<M: LearningMethod>() {
    // No whole number of steps, or a cold run's first probes would land on the optimum.
    const SHIFT: [f64; N] = [0.7, -1.3, 0.4, 1.9, -0.6, 1.1];
    let share = |cost: Quadratic<N>, seed| {
        let mut first = optimizer::<M>(cost.corner(), seed);
        solve(&mut first, |x| cost.value(x));
        let start = *first.solution().point();
        let shifted = |x: &[f64; N]| cost.value(&from_fn(|i| x[i] - SHIFT[i]));

        let mut warm = optimizer::<M>(start, seed + SEEDS);
        warm.set_metric(&first.metric().unwrap()).unwrap();
        solve(&mut warm, shifted) / solve(&mut optimizer::<M>(start, seed + SEEDS), shifted)
    };
    let graded = from_fn(|i| 1e6_f64.powf(i as f64 / (N - 1) as f64));
    let mut shares = vec![median_over_seeds(|seed| share(Quadratic::rotated(graded, seed), seed))];
    for spectrum in Spectrum::BOTH {
        shares.push(median_over_seeds(|seed| share(spectrum.rotated(1e6, seed), seed)));
    }
    println!("warm over cold: {shares:.2?}");
    assert!(shares.iter().all(|&share| share <= 0.5));
}

fn a_wrong_warm_start_is_unlearned<M: LearningMethod>() {
    for seed in 0..SEEDS {
        let [cost, other] = [seed, seed + SEEDS].map(|seed| Spectrum::HalfSmall.rotated(1e4, seed));
        let mut optimizer = optimizer::<M>(cost.corner(), seed);
        optimizer.set_metric(&metric_for(&other.hessian())).unwrap();
        solve(&mut optimizer, |x| cost.value(x));
    }
}
