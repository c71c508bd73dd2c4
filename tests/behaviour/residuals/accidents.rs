//! Fits under noise, glitches and failures.

use super::{decay, scattered};
use crate::in_f32::*;

/// After 50(n + 1) experiments whose residuals `spoil` changes, the true total is at most `most`.
#[track_caller]
fn assert_fits(most: f32, spoil: impl Fn(&mut [f32; RESIDUALS], &mut Chance)) {
    assert_passes(95, |seed| {
        let run = fit(scattered(seed), seed, 200, |point, chance| {
            let mut residuals = decay(point);
            spoil(&mut residuals, chance);
            residuals
        });
        let total = squares(&decay(&answer(&run)));
        require!(total <= most, total, run.status(), run.evaluations());
        Ok(())
    });
}

fn any_sample(chance: &mut Chance) -> usize {
    chance.between(0.0, RESIDUALS as f32) as usize
}

#[test]
fn steady_noise_is_found_without_a_hint_and_averaged() {
    // A fit to one trace would leave three times the variance.
    assert_fits(3.0 * 0.02 * 0.02, |trace, e| {
        trace.iter_mut().for_each(|r| *r += 0.02 * e.normal())
    });
}

#[test]
fn noise_that_shrinks_with_the_residuals_does_not_stall_the_fit() {
    assert_fits(1e-8, |trace, e| trace.iter_mut().for_each(|r| *r *= 1.0 + 0.05 * e.normal()));
}

#[test]
fn failed_samples_are_outlasted() {
    assert_fits(1e-8, |trace, chance| {
        if chance.strikes(0.1) {
            trace[any_sample(chance)] = f32::NAN;
        }
    });
}

#[test]
fn glitches_that_keep_coming_are_outlasted() {
    assert_fits(1e-6, |trace, chance| {
        if chance.strikes(0.05) {
            trace[any_sample(chance)] += 100.0;
        }
    });
}

#[test]
fn a_trace_that_drops_out_reaches_no_target() {
    assert_passes(99, |seed| {
        let config = scattered(seed).target(0.5).residuals::<RESIDUALS>();
        let mut counts = 0..;
        let run = run_readings(config, seed, 300, |point, _| match counts.next() {
            Some(count) if count == seed % 20 => reply(0.0, &[], &[]),
            _ => (1.0, decay(point), []),
        });
        require!(run.status() == Status::Converged, run.status());
        require!(squares(&decay(&answer(&run))) < 1e-4, run.solution());
        Ok(())
    });
}

#[test]
fn one_glitched_sample_costs_only_a_few_rounds() {
    // Four times the five rounds that gain five digits without it.
    assert_passes(95, |seed| {
        let mut counts = 0..;
        let run = fit(scattered(seed), seed, 80, |point, chance| {
            let mut trace = decay(point);
            if counts.next() == Some(seed % 10) {
                trace[any_sample(chance)] += 1000.0;
            }
            trace
        });
        let first = squares(&decay(&answer(&Tuner::new(scattered(seed)).unwrap())));
        let share = squares(&decay(&answer(&run))) / first;
        require!(share < 1e-5, share);
        Ok(())
    });
}
