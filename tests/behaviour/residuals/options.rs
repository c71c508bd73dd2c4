//! Fits with each kind of parameter, policy and reply.

use vmrp::{ConfigError, ReplyError};

use super::{START, TRUTH, decay};
use crate::in_f32::*;

/// With the rate declared as `rate`, 50(n + 1) experiments end at `best`, and the other parameters
/// fit as well as they can there. Returns the queries' rates.
#[track_caller]
fn assert_finds(rate: Param<f32>, best: f32) -> Vec<f32> {
    let mut rates = Vec::new();
    let fitted = fit(config(&[START[0], rate, START[2]]), 0, 200, |point, _| {
        rates.push(point[1]);
        decay(point)
    });
    let held = config(&[START[0], fixed(best), START[2]]);
    let mut expected = answer(&run(held, 0, 1000, |point, _| squares(&decay(point))));
    expected[1] = best;
    assert!(gap(&answer(&fitted), &expected) < 2e-3, "{:?}, not {expected:?}", fitted.solution());
    rates
}

#[test]
fn a_bound_in_the_way_is_reached_and_never_passed() {
    let rates = assert_finds(START[1].bounds(0.0, 1.25), 1.25);
    assert_eq!(rates.into_iter().fold(0.0, f32::max), 1.25);
}

#[test]
fn a_log_scale_spans_decades() {
    assert!(assert_finds(Param::new(0.02).log_scale(), TRUTH[1]).iter().all(|&rate| rate > 0.0));
}

#[test]
fn a_grid_ends_on_its_best_cell() {
    let rates = assert_finds(START[1].resolution(0.25), TRUTH[1]);
    assert!(rates.iter().all(|rate| rate % 0.25 == 0.0));
}

#[test]
fn a_move_cap_is_kept() {
    let rates = assert_finds(from(3.0).max_move(0.1), TRUTH[1]);
    assert!(rates.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= 0.1));
}

#[test]
fn a_fixed_parameter_stays() {
    assert!(assert_finds(fixed(2.0), 2.0).iter().all(|&rate| rate == 2.0));
}

#[test]
fn restarts_find_the_deeper_of_two_fits() {
    assert_passes(95, |seed| {
        let config = config(&[from(-2.0).bounds(-4.0, 4.0)]).on_stall(Stall::Restart);
        let errors =
            |&[x, ..]: &Point, _: &mut Chance| reply(0.0, &[x * x - 4.0, 0.2 * (x - 2.0)], &[]);
        let run = run_readings(config.residuals::<RESIDUALS>(), seed, 400, errors);
        require!((answer(&run)[0] - 2.0).abs() < 1e-3, run.solution(), run.restarts());
        Ok(())
    });
}

#[test]
fn tracking_follows_a_drifting_offset() {
    assert_passes(85, |seed| {
        let mut drift = 0.0;
        let run = fit(config(&START).on_stall(Stall::Track), seed, 1000, |point, _| {
            drift += 1e-3;
            decay(point).map(|residual| residual - drift)
        });
        require!(gap(&answer(&run), &[TRUTH[0], TRUTH[1], TRUTH[2] + drift]) < 0.1, run.solution());
        Ok(())
    });
}

#[test]
fn a_late_reply_is_refused_and_changes_nothing() {
    let mut optimizer = fit(config(&START).budget(7), 0, 5, |point, _| decay(point));
    for refusal in [ReplyError::Stale, ReplyError::Done] {
        let (id, trace) = (optimizer.ask().id(), decay(optimizer.ask().point()));
        assert!(optimizer.tell_readings_for(id, 0.0, &trace, &[]).is_ok());
        let before = save(&optimizer);
        assert_eq!(optimizer.tell_readings_for(id, 0.0, &trace, &[]), Err(refusal));
        assert_eq!(save(&optimizer), before);
    }
}

#[test]
fn maximizing_is_refused() {
    let config = config(&START).residuals::<RESIDUALS>();
    let refusal = Some(ConfigError::MaximizeWithResiduals);
    assert_eq!(Optimizer::new(config.maximize()).err(), refusal);
    assert_eq!(Optimizer::new(config).unwrap().reconfigure(&config.maximize()).err(), refusal);
}
