//! A wild value does no lasting harm.

use std::any::type_name;

use super::support::*;

with_every_method!(a_lucky_sample_does_not_pin_the_search, one_wild_value_does_no_lasting_harm);

const WILD: [Real; 9] =
    [-100.0, 100.0, -1e12, 1e12, Real::MIN, Real::MAX, Real::NAN, Real::INFINITY, -Real::INFINITY];

/// A quick run takes every fifth, from another `first` for each value.
fn moments(first: usize) -> impl Iterator<Item = u64> {
    let stride = by_effort(5, 1);
    (0..40).skip(first % stride).step_by(stride)
}

fn a_lucky_sample_does_not_pin_the_search<M: Method>() {
    // A published method wanders under noise, and may stop a deviation above the optimum.
    let is_published = ["Adaptive", "Lean"].iter().all(|own| !type_name::<M>().contains(own));
    let mut stragglers = 0;
    for seed in seeds(20) {
        let mut chance = Chance::new(seed);
        let mut noisy = |point: &[Real; 2]| bowl_at([0.0; 2])(point) + 0.1 * chance.normal();
        let mut run = Run::new(starting([2.0; 2]).budget(3000).method::<M>(), seed);
        run.advance(4, &mut noisy);
        run.advance(1, |_| -100.0);
        run.finish(noisy);
        let cost = bowl_at([0.0; 2])(&run.point());
        stragglers += u32::from(cost >= 0.05);
        assert!(cost < 0.2 && run.value().abs() < 0.5, "{run}");
        assert!(stragglers <= 2 * u32::from(is_published), "{run}");
        assert_eq!(run.best_sample().value(), Some(-100.0));
    }
}

fn one_wild_value_does_no_lasting_harm<M: Method>() {
    let cost = |&[x, y]: &[Real; 2]| (x - 1.0).powi(2) + 3.0 * (x - y).powi(2);
    for (first, wild) in WILD.into_iter().enumerate() {
        for moment in moments(first) {
            let mut run = Run::new(starting([3.0, -2.0]).method::<M>(), moment);
            run.advance(moment, cost);
            run.advance(1, |_| wild);
            run.finish(cost);
            let is_right = distance(&run.point(), &[1.0; 2]) < CLOSE && run.value().abs() < CLOSE;
            assert!(is_right && run.status() == Status::Converged, "{wild:e} at {moment}: {run}");
        }
    }
}

#[test]
fn one_wild_value_under_noise_does_no_lasting_harm() {
    for (first, wild) in WILD.into_iter().enumerate() {
        for moment in moments(first) {
            let mut chance = Chance::new(moment);
            let mut noisy = |point: &[Real; 2]| bowl_at([0.0; 2])(point) + 0.1 * chance.normal();
            let mut run = Run::new(starting([2.0; 2]).budget(1000), moment);
            run.advance(moment, &mut noisy);
            run.advance(1, |_| wild);
            run.finish(noisy);
            let is_right = bowl_at([0.0; 2])(&run.point()) < 0.05 && run.value().abs() < 0.5;
            assert!(is_right && run.noise() < 1.0, "{wild:e} at {moment}: {run}");
        }
    }
}

#[test]
fn one_wild_value_does_not_reach_a_target() {
    for moment in 1..60 {
        let mut run = Run::<2>::new(starting([-1.0, 2.0]).target(1e-3), moment);
        run.advance(moment, rosenbrock);
        run.advance(1, |_| -1e6);
        run.finish(rosenbrock);
        assert!(rosenbrock(&run.point()) < 1e-2, "{run}");
    }
}

#[test]
fn one_wild_value_does_not_confirm_itself() {
    for policy in [Stall::Stop, Stall::Restart, Stall::Track] {
        for moment in 1..150 {
            let mut run = Run::<2>::new(starting([3.0, -2.0]).target(-1.0).on_stall(policy), 0);
            run.advance(moment, bowl);
            run.advance(1, |_| -100.0);
            run.advance(60, bowl);
            assert!(run.status() != Status::TargetReached, "at {moment}, {policy:?}: {run}");
        }
    }
}

fn assert_survives_outliers(what: &str, outlier: impl Fn(Real, &mut Chance) -> Real) {
    assert_survives(&format!("2% outliers {what}"), 0.02, outlier);
}

#[test]
fn survives_outliers_in_either_direction() {
    assert_survives_outliers("high", |_, chance| chance.between(1e2, 1e4));
    assert_survives_outliers("low", |_, chance| -chance.between(1e2, 1e4));
    assert_survives_outliers("high and low", |_, chance| 1e3 * chance.normal());
}

#[test]
fn survives_outliers_that_look_plausible() {
    assert_survives_outliers("of the cost's size", |value, chance| value + 10.0 * chance.normal());
    assert_survives_outliers("by a factor", |value, chance| value * (2.0 * chance.normal()).exp());
    assert_survives_outliers("that read zero", |_, _| 0.0);
}
