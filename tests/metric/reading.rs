//! Reading the metric and the sensitivities, in the user's units.

use super::*;

test_with!(default: Adaptive, lean: Lean, published: VariableMetric; [
    there_is_nothing_to_read_before_a_curvature_is_measured,
    a_given_metric_reads_back,
    the_metric_is_the_inverse_hessian_in_the_users_units,
    the_metric_of_a_maximum_is_that_of_the_negated_cost,
    the_metric_keeps_its_signs_and_units_with_bounds_and_log_scales,
    the_sensitivity_is_the_rise_for_one_step_of_one_parameter,
    a_fixed_parameter_reads_as_zero,
]);

/// How far a learned metric may miss, on problems whose condition number is 10⁴.
const FAIR_MISFIT: f64 = 5.0;
const UNITS: [f64; N] = [1e-3, 1.0, 50.0, 1e4, 0.2, 7.0];

/// The Hessian of x ↦ f(x/`units`).
fn in_units(hessian: &Matrix, units: [f64; N]) -> Matrix {
    Matrix::from_fn(N, N, |i, j| hessian[(i, j)] / units[i] / units[j])
}

fn learn<M: Method>(
    params: [Param<f64>; N],
    seed: u64,
    cost: impl Fn(&[f64; N]) -> f64,
) -> Optimizer<f64, N, M> {
    let mut optimizer = Optimizer::new(config_of::<M>(params, seed)).unwrap();
    solve(&mut optimizer, cost);
    optimizer
}

#[track_caller]
fn assert_fair(misfit: impl Fn(u64) -> f64) {
    let misfit = median_over_seeds(misfit);
    assert!(misfit < FAIR_MISFIT, "off by a factor of {misfit}");
}

fn there_is_nothing_to_read_before_a_curvature_is_measured<M: LearningMethod>() {
    let mut optimizer = optimizer::<M>([1.0; N], 0);
    optimizer.tell(1.0);
    assert_eq!((optimizer.metric(), optimizer.sensitivity()), (None, None));
}

fn a_given_metric_reads_back<M: LearningMethod>() {
    let hessian = in_units(&Spectrum::HalfSmall.rotated::<N>(1e4, 0).hessian(), UNITS);
    let mut optimizer = Optimizer::new(Config::new(UNITS.map(Param::new)).method::<M>()).unwrap();
    optimizer.set_metric(&metric_for(&hessian)).unwrap();
    assert!(misfit(&hessian, &optimizer.metric().unwrap()) < 1.0 + 1e-6);
}

fn the_metric_is_the_inverse_hessian_in_the_users_units<M: LearningMethod>() {
    assert_fair(|seed| {
        let cost = Spectrum::HalfSmall.rotated::<N>(1e4, seed);
        let params = UNITS.map(|unit| Param::new(unit).step(0.3 * unit));
        let optimizer = learn::<M>(params, seed, |x| cost.value(&from_fn(|i| x[i] / UNITS[i])));
        misfit(&in_units(&cost.hessian(), UNITS), &optimizer.metric().unwrap())
    });
}

fn the_metric_of_a_maximum_is_that_of_the_negated_cost<M: LearningMethod>() {
    let cost = Spectrum::HalfSmall.rotated::<N>(1e4, 0);
    let config = config::<M>(cost.corner(), 0);
    let mut lowest = Optimizer::new(config).unwrap();
    let mut highest = Optimizer::new(config.maximize().target(-TARGET)).unwrap();
    solve(&mut lowest, |x| cost.value(x));
    solve(&mut highest, |x| -cost.value(x));
    assert_eq!(highest.metric().unwrap(), lowest.metric().unwrap());
}

/// A run that has bounced off a bound moves against its coordinate, which must not flip a sign.
fn the_metric_keeps_its_signs_and_units_with_bounds_and_log_scales<M: LearningMethod>() {
    assert_fair(|seed| {
        let cost = Spectrum::HalfSmall.rotated::<N>(100.0, seed);
        let params = from_fn(|i| {
            let param = Param::new(1.5 * UNITS[i]).bounds(0.6 * UNITS[i], 1.5 * UNITS[i]);
            if i % 2 == 0 { param.log_scale() } else { param }
        });
        let optimizer =
            learn::<M>(params, seed, |x| cost.value(&from_fn(|i| x[i] / UNITS[i] - 1.0)));
        misfit(&in_units(&cost.hessian(), UNITS), &optimizer.metric().unwrap())
    });
}

/// The parameters are coupled, so the diagonal of Σ alone would be off a thousandfold.
fn the_sensitivity_is_the_rise_for_one_step_of_one_parameter<M: LearningMethod>() {
    const STEPS: [f64; N] = [1.0, 0.1, 3.0, 0.03, 1.0, 0.3];
    assert_fair(|seed| {
        let cost = Spectrum::HalfSmall.rotated::<N>(1e4, seed);
        let params = STEPS.map(|step| Param::new(1.0).step(step));
        let sensitivity = learn::<M>(params, seed, |x| cost.value(x)).sensitivity().unwrap();
        let rise = |i: usize| cost.value(&from_fn(|j| if i == j { STEPS[i] } else { 0.0 }));
        (0..N).map(|i| (sensitivity[i] / rise(i)).ln().abs().exp()).fold(1.0, f64::max)
    });
}

fn a_fixed_parameter_reads_as_zero<M: LearningMethod>() {
    const WEIGHTS: [f64; N] = [1e2, 5.0, 1e-2, 1e4, 1.0, 1e-4];
    let mut params = [Param::new(1.0).step(1.0); N];
    params[1] = Param::new(0.0).bounds(0.0, 0.0);
    let optimizer = learn::<M>(params, 0, |x| (0..N).map(|i| WEIGHTS[i] * x[i] * x[i]).sum());
    let (metric, sensitivity) = (optimizer.metric().unwrap(), optimizer.sensitivity().unwrap());
    assert_eq!((metric[1], metric.map(|row| row[1]), sensitivity[1]), ([0.0; N], [0.0; N], 0.0));
    let ranked = [1, 5, 2, 4, 0, 3].map(|i| sensitivity[i]);
    assert!(ranked.is_sorted(), "{sensitivity:?}");
}

#[test]
fn a_restart_of_the_default_leaves_nothing_to_read() {
    let cost = Spectrum::HalfSmall.rotated::<N>(1e4, 0);
    let config = Config::new(cost.corner().map(Param::new)).on_stall(vmrp::Stall::Restart);
    let mut optimizer = Optimizer::new(config.budget(BUDGET)).unwrap();
    for restarts in 1..=3 {
        while optimizer.restarts() < restarts {
            assert_eq!(optimizer.status(), Status::Running);
            advance(&mut optimizer, &cost, 1);
        }
        assert_eq!(optimizer.metric(), None);
    }
}
