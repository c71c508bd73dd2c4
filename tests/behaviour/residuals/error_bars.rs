//! The bars of a fit whose noise is not the textbook's.

use std::array::from_fn;

use super::bell::Bell;
use crate::in_f64::*;

/// A miss of more than `errors` is rare. A wider bar, or none, passes.
#[track_caller]
fn assert_within<const K: usize>(errors: f64, needed: u64, claims_for: fn(u64) -> [Claim; K]) {
    assert_passes(needed, |seed| {
        let claims = claims_for(seed);
        let holds = |&(miss, bar): &Claim| bar.is_none_or(|bar| miss.abs() <= errors * bar);
        require!(claims.iter().all(holds), claims);
        Ok(())
    });
}

/// Each fit's bars are never far too narrow, and they cover in 90% of runs or more.
macro_rules! test_bars {
    ($($fit:ident: $needed:literal of 100 within $errors:literal, up to $most:literal),* $(,)?) => {$(
        mod $fit {
            #[test]
            fn misses_are_rare() {
                super::assert_within($errors, $needed, super::$fit);
            }

            #[test]
            fn the_bars_cover() {
                super::assert_covers_up_to($most, super::$fit);
            }
        }
    )*};
}

test_bars!(
    unequal_noise: 95 of 100 within 5.0, up to 0.99,
    shared_noise: 95 of 100 within 5.0, up to 0.99,
    a_regulariser: 95 of 100 within 5.0, up to 0.99,
    a_curved_model: 95 of 100 within 5.0, up to 1.0,
    log_scales: 90 of 100 within 3.0, up to 0.99,
);

fn any_truth<const K: usize>(seed: u64) -> ([f64; K], Config<f64, N>) {
    let mut chance = Chance::new(!seed);
    let config = config(&[Param::new(0.0).bounds(-5.0, 5.0); K]).budget(200);
    (from_fn(|_| chance.between(1.0, 2.0)), config)
}

/// One residual of twelve is 30 times as noisy as the rest.
fn unequal_noise(seed: u64) -> [Claim; 3] {
    let (truth, config) = any_truth(seed);
    let run = fit(config, seed, PATIENCE, |x, e| -> [f64; 12] {
        from_fn(|i| match i {
            0 => x[0] - truth[0] + 0.3 * e.normal(),
            _ => x[1 + i % 2] - truth[1 + i % 2] + 0.01 * e.normal(),
        })
    });
    parameter_claims(&run, &truth)
}

/// A parabola through twelve samples that share one random offset in each experiment.
fn shared_noise(seed: u64) -> [Claim; 3] {
    let (truth, config) = any_truth(seed);
    let run = fit(config, seed, PATIENCE, |x, e| {
        let (miss, shared) = (minus(x, &truth), 0.05 * e.normal());
        let times: [f64; 12] = from_fn(|i| i as f64 / 5.5 - 1.0);
        times.map(|t| dot(&miss, &[1.0, t, t * t]) + shared + 0.005 * e.normal())
    });
    parameter_claims(&run, &truth)
}

/// Noisy planes, and an exact cost that pulls to 0.
fn a_regulariser(seed: u64) -> [Claim; 4] {
    let ((data, config), weight) = (any_truth(seed), 0.5);
    let run = run_readings(config.residuals::<RESIDUALS>(), seed, PATIENCE, |x, e| {
        reply(weight * squares(&x[..4]), &minus(x, &data).map(|r| r + 0.01 * e.normal()), &[])
    });
    parameter_claims(&run, &data.map(|y| y / (1.0 + weight)))
}

fn a_curved_model(seed: u64) -> [Claim; 3] {
    let bell = Bell::new(seed);
    let noisy = |x: &Point, e: &mut Chance| bell.residuals(x).map(|r| r + 0.2 * e.normal());
    parameter_claims(&fit(Bell::config(300), seed, PATIENCE, noisy), &bell.truth)
}

/// A decay's height and rate.
fn log_scales(seed: u64) -> [Claim; 2] {
    let mut chance = Chance::new(!seed);
    let truth = [chance.between(2.0, 5.0), chance.between(0.3, 0.6)];
    let decay = |x: &[f64]| -> [f64; 4] { from_fn(|t| x[0] * (-x[1] * t as f64).exp()) };
    let config = config(&[Param::new(1.0).log_scale().bounds(0.01, 100.0); 2]).budget(200);
    let run = fit(config, seed, PATIENCE, |x, e| {
        minus(&decay(x), &decay(&truth)).map(|r| r + 0.05 * e.normal())
    });
    parameter_claims(&run, &truth)
}

#[test]
fn a_warm_up_in_the_first_quarter_of_the_run_is_allowed_for() {
    assert_within(5.0, 95, |seed| {
        let (plant, mut offset) = (SkewedBowl::<4>::new(seed), 0.5);
        let run = fit(plant.config(200), seed, PATIENCE, |x, e| {
            offset *= 0.9;
            plant.residuals(x).map(|r| r + offset + 0.01 * e.normal())
        });
        parameter_claims(&run, &plant.centre)
    });
}
