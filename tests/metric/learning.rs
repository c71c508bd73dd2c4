//! Switching learning off and on, by the user and by the published method's own rule.

use super::*;

test_with!(default: Adaptive, lean: Lean, published: VariableMetric; [
    a_frozen_metric_keeps_its_shape_and_learns_again_when_told,
    a_good_frozen_metric_reaches_the_target,
]);

fn a_frozen_metric_keeps_its_shape_and_learns_again_when_told<M: LearningMethod>() {
    let misfit_at_the_end = median_over_seeds(|seed| {
        let cost = Spectrum::HalfSmall.rotated(1e6, seed);
        let mut optimizer = optimizer::<M>(cost.corner(), seed);
        // Each seed switches in another phase. A line under way may still deliver its update.
        advance(&mut optimizer, &cost, 10 + seed);
        optimizer.set_learning(false);
        advance(&mut optimizer, &cost, 2);
        let frozen = from_rows::<N>(&metric_for(&from_rows(&optimizer.metric().unwrap())));
        advance(&mut optimizer, &cost, 100);
        let change = shape_misfit(&frozen, &optimizer.metric().unwrap());
        assert!(change < 1.0 + 1e-6, "seed {seed}: the shape changed by {change}");

        optimizer.set_learning(true);
        solve(&mut optimizer, |x| cost.value(x));
        shape_misfit(&cost.hessian(), &optimizer.metric().unwrap())
    });
    assert!(misfit_at_the_end < 10.0, "{misfit_at_the_end}");
}

fn evaluations_from_the_inverse_hessian<M: LearningMethod>(learning: bool) -> f64 {
    median_over_seeds(|seed| {
        let cost = Spectrum::OneSmall.rotated(1e6, seed);
        let mut optimizer = optimizer::<M>(cost.corner(), seed);
        optimizer.set_metric(&metric_for(&cost.hessian())).unwrap();
        optimizer.set_learning(learning);
        solve(&mut optimizer, |x| cost.value(x))
    })
}

fn a_good_frozen_metric_reaches_the_target<M: LearningMethod>() {
    let evaluations = evaluations_from_the_inverse_hessian::<M>(false);
    assert!(evaluations < 700.0, "{evaluations}");
}

#[test]
fn freezing_saves_the_published_method_two_evaluations_in_five() {
    let [frozen, learning] =
        [false, true].map(evaluations_from_the_inverse_hessian::<VariableMetric>);
    assert!((0.5..0.7).contains(&(frozen / learning)), "{frozen} against {learning}");
}

#[test]
fn learning_on_demand_saves_evaluations_on_a_quadratic() {
    let share = median_over_seeds(|seed| {
        let cost = Spectrum::HalfSmall.rotated(10.0, seed);
        let always = config::<VariableMetric>(cost.corner(), seed).target(1e-20);
        let [on_demand, always] = [always.learn_on_demand(), always]
            .map(|config| solve(&mut Optimizer::new(config).unwrap(), |x| cost.value(x)));
        on_demand / always
    });
    assert!(share < 0.85, "{share}");
}

#[test]
fn learning_on_demand_stops_when_curvatures_agree_and_resumes_when_they_do_not() {
    for seed in 0..SEEDS {
        let [before, after] =
            [seed, seed + SEEDS].map(|seed| Spectrum::HalfSmall.rotated(1e3, seed));
        let config = config::<VariableMetric>([1e3; N], seed).learn_on_demand();
        let mut optimizer = Optimizer::new(config).unwrap();
        // Near enough to agree, and far enough for every update to show.
        optimizer.set_metric(&metric_for(&(before.hessian() * 1.0001))).unwrap();
        let given = optimizer.hessian();
        advance(&mut optimizer, &before, 150);
        let settled = optimizer.hessian();
        advance(&mut optimizer, &before, 100);
        assert_ne!(settled, given);
        assert_eq!(optimizer.hessian(), settled, "seed {seed}");

        solve(&mut optimizer, |x| after.value(x));
        let misfit = misfit(&after.hessian(), &optimizer.metric().unwrap());
        // The estimate that it had settled on misses by about a thousand.
        assert!(misfit < 30.0, "seed {seed}: {misfit}");
    }
}
