//! A fit stops by itself, with a true status.

use super::{START, TRUTH, decay, scattered};
use crate::in_f32::*;

#[test]
fn an_exact_fit_converges_within_fifty_rounds() {
    assert_passes(99, |seed| {
        let run = fit(scattered(seed), seed, 200, |point, _| decay(point));
        require!(run.status() == Status::Converged, run.status(), run.solution());
        require!(gap(&answer(&run), &TRUTH) < 1e-3, run.solution());
        Ok(())
    });
}

#[test]
fn a_noisy_fit_converges() {
    assert_passes(95, |seed| {
        let run = fit(scattered(seed), seed, 3000, |x, e| decay(x).map(|r| r + 0.02 * e.normal()));
        require!(run.status() == Status::Converged, run.status(), run.solution());
        require!(gap(&answer(&run), &TRUTH) < 0.05, run.solution());
        Ok(())
    });
}

#[test]
fn residuals_that_do_not_respond_are_flat_and_keep_the_start() {
    for noise in [0.0, 0.01] {
        assert_passes(95, |seed| {
            let dead =
                |_: &Point, e: &mut Chance| [(); RESIDUALS].map(|()| 1.0 + noise * e.normal());
            let run = fit(config(&START), seed, 1500, dead);
            require!(
                run.status() == Status::Flat && answer(&run) == [1.0; N],
                run.status(),
                run.solution()
            );
            Ok(())
        });
    }
}

#[test]
fn a_saddle_is_not_converged() {
    let config = config(&[FREE; 2]).residuals::<RESIDUALS>();
    assert_passes(99, |seed| {
        let run = run_readings(config, seed, 400, |&[x, y, ..], _| reply(0.0, &[x * y - 1.0], &[]));
        require!(
            run.solution().value().is_some_and(|total| total < 1e-4),
            run.solution(),
            run.status()
        );
        Ok(())
    });
}

#[test]
fn a_target_is_for_the_total() {
    for (target, status) in [(1.01, Status::TargetReached), (0.99, Status::Converged)] {
        let config = config(&START).target(target).residuals();
        let run = run_readings(config, 0, 1000, |point, _| (1.0, decay(point), []));
        assert_eq!(run.status(), status);
        assert!(squares(&decay(&answer(&run))) <= 0.01);
    }
}

#[test]
fn one_residual_that_is_never_finite_means_that_nothing_was_measured() {
    for broken in [f32::NAN, f32::INFINITY, f32::MAX] {
        let config = config(&START).budget(50).residuals::<RESIDUALS>();
        let run = run_readings(config, 0, 100, |_, _| reply(0.0, &[1.0, broken], &[]));
        assert_eq!((run.status(), run.failures()), (Status::NothingMeasured, run.evaluations()));
        assert_eq!((run.solution().value(), run.residuals()), (None, None));
    }
}
