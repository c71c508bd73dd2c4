//! Experiments that fail: in a region, at random, for a while, or always.

use super::support::*;

const FAILED: [Real; 3] = [Real::NAN, Real::INFINITY, Real::NEG_INFINITY];

with_every_method!(
    backs_away_from_nan_outside_a_domain,
    backs_away_from_infinity_outside_a_domain,
    claims_nothing_when_nothing_can_be_measured,
    leaves_a_start_that_fails,
    survives_an_outage,
);

fn backs_away_from_nan_outside_a_domain<M: Method>() {
    let config = stepping(1.0, [0.1, 0.0]).method::<M>();
    for run in runs(config, |[x, y]| x - x.ln() + (y - 2.0).powi(2)) {
        run.assert_converged_at([1.0, 2.0]);
        let failed = run.told.iter().filter(|value| !value.is_finite()).count();
        assert_eq!(run.failures(), failed as u64);
        assert!(run.best_sample().value().unwrap().is_finite(), "{run}");
    }
}

fn in_the_unit_disc(outside: Real) -> impl Fn(&[Real; 2]) -> Real {
    move |point| if bowl_at([0.0; 2])(point) <= 1.0 { bowl_at([0.9, 0.0])(point) } else { outside }
}

fn backs_away_from_infinity_outside_a_domain<M: Method>() {
    for outside in FAILED {
        for run in runs(stepping(5.0, [0.0; 2]).method::<M>(), in_the_unit_disc(outside)) {
            run.assert_converged_at([0.9, 0.0]);
            assert!((1..run.evaluations() / 2).contains(&run.failures()), "{run}");
        }
    }
}

#[test]
fn backs_away_from_a_finite_penalty() {
    for penalty in [1e3, 1e9, 1e30, Real::MAX] {
        for run in runs(stepping(5.0, [0.0; 2]), in_the_unit_disc(penalty)) {
            run.assert_converged_at([0.9, 0.0]);
        }
    }
}

#[test]
fn finds_a_domain_far_smaller_than_the_step() {
    for run in runs(stepping(1e4, [0.0; 2]), in_the_unit_disc(Real::NAN)) {
        run.assert_within(5e-2, [0.9, 0.0]);
    }
}

#[test]
fn ends_at_the_edge_of_a_region_that_fails() {
    for run in runs(starting([0.0]), |&[x]| if x <= 1.0 { -x } else { Real::NAN }) {
        run.assert_converged_at([1.0]);
    }
}

fn claims_nothing_when_nothing_can_be_measured<M: Method>() {
    let config = starting([1.0, 2.0]).method::<M>();
    for failed in FAILED {
        for policy in [Stall::Stop, Stall::Restart, Stall::Track] {
            for run in runs(config.budget(50).on_stall(policy), |_| failed) {
                run.assert_status(Status::NothingMeasured);
                assert!(run.evaluations() <= 50 && run.failures() == run.evaluations(), "{run}");
                assert_eq!((run.point(), run.solution().value()), ([1.0, 2.0], None));
                assert_eq!(run.best_sample().value(), None);
            }
        }
        for run in runs(config, |_: &[Real; 2]| failed) {
            run.assert_status(Status::NothingMeasured);
        }
    }
}

fn leaves_a_start_that_fails<M: Method>() {
    let cost =
        |point: &[Real; 2]| if point[0] < 0.0 { Real::NAN } else { bowl_at([1.0; 2])(point) };
    for start in [-0.01, -3.0] {
        for run in runs(starting([start, 0.0]).method::<M>(), cost) {
            run.assert_converged_at([1.0; 2]);
        }
    }
}

fn survives_an_outage<M: Method>() {
    for seed in seeds(20) {
        let mut run = Run::new(starting([3.0, -2.0]).method::<M>(), seed);
        run.advance(seed, bowl_at([1.0; 2]));
        run.advance(40, |_| Real::NAN);
        run.finish(bowl_at([1.0; 2]));
        run.assert_converged_at([1.0; 2]);
    }
}

#[test]
fn keeps_the_solution_when_the_rig_breaks_for_good() {
    for seed in seeds(20) {
        let mut run = Run::<2>::new(starting([-1.0, 2.0]), seed);
        run.advance(30 + seed, rosenbrock);
        // A gain that waits for its repeat would not be kept.
        while run.solution().std_error().is_none() {
            run.advance(1, rosenbrock);
        }
        let solution = run.solution();
        run.finish(|_| Real::NAN);
        run.assert_status(Status::NothingMeasured);
        assert_eq!(run.solution(), solution);
    }
}

#[test]
fn survives_failures_that_strike_at_random() {
    for rate in [0.1, 0.3] {
        assert_survives(&format!("failure rate {rate}"), rate, |_, _| Real::NAN);
    }
}
