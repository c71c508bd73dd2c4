//! Under noise, wild values and failures, the answer truly meets the limits.

use super::{ON_DISC, disc, inside};
use crate::in_f32::*;

/// The answer meets the true limit, and costs at most `slack` more than it must.
#[track_caller]
fn assert_keeps_inside(slack: f32, spoil: impl Fn(f32, f32, &mut Chance) -> (f32, f32)) {
    assert_passes(95, |seed| {
        let run = run_readings(inside(seed).limits::<LIMITS>(), seed, 400, |point, chance| {
            let (cost, limit) = spoil(bowl(point), disc(point), chance);
            reply(cost, &[], &[limit])
        });
        let (limit, loss) = (disc(&answer(&run)), bowl(&answer(&run)) - bowl(&ON_DISC));
        require!(limit <= 0.0 && loss <= slack, limit, loss, run.status(), run.evaluations());
        Ok(())
    });
}

// A margin of five deviations of 0.02 costs 0.045.

#[test]
fn a_noisy_limit_is_met_with_a_margin() {
    assert_keeps_inside(0.05, |cost, limit, e| (cost, limit + 0.02 * e.normal()));
}

#[test]
fn a_noisy_limit_in_tiny_units_is_met_with_the_same_margin() {
    assert_keeps_inside(0.05, |cost, limit, e| (cost, 1e-9 * (limit + 0.02 * e.normal())));
}

#[test]
fn an_exact_limit_is_met_under_a_noisy_cost() {
    assert_keeps_inside(0.02, |cost, limit, e| (cost + 0.02 * e.normal(), limit));
}

#[test]
fn a_noisy_limit_is_met_under_a_noisy_cost() {
    assert_keeps_inside(0.07, |cost, limit, e| {
        (cost + 0.02 * e.normal(), limit + 0.02 * e.normal())
    });
}

#[test]
fn a_limit_that_sometimes_reads_as_met_is_not_believed() {
    assert_keeps_inside(0.01, |cost, limit, e| (cost, if e.strikes(0.03) { -1.0 } else { limit }));
}

#[test]
fn a_limit_that_sometimes_spikes_does_not_hold_the_search_back() {
    assert_keeps_inside(0.01, |cost, limit, e| (cost, if e.strikes(0.03) { 1e3 } else { limit }));
}

#[test]
fn a_limit_that_sometimes_fails_is_outlasted() {
    assert_keeps_inside(1e-3, |cost, limit, e| {
        (cost, if e.strikes(0.1) { f32::NAN } else { limit })
    });
}

#[test]
fn a_rig_that_trips_a_little_beyond_the_limit_is_tuned() {
    assert_keeps_inside(1e-3, |cost, limit, _| (if limit > 0.1 { f32::NAN } else { cost }, limit));
}
