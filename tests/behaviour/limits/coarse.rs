//! Limits that are clipped, rounded, or only pass or fail.

use crate::in_f64::*;

/// The bowl, with `noise` on its cost, where `read` makes a reading of the limit's excess.
fn guarded(
    seed: u64,
    budget: u64,
    noise: f64,
    read: impl Fn(f64, &mut Chance) -> f64,
) -> (SkewedBowl<4>, Reader<0, LIMITS>) {
    let plant = SkewedBowl::new(seed);
    let run = run_readings(plant.config(budget).limits(), seed, PATIENCE, |x, e| {
        reply(plant.cost(x) + noise * e.normal(), &[], &[read(plant.excess(x), e)])
    });
    (plant, run)
}

#[track_caller]
fn assert_met_or_reported(needed: u64, read: fn(f64, &mut Chance) -> f64) {
    assert_passes(needed, |seed| {
        let (plant, run) = guarded(seed, 400, 0.01, read);
        let excess = plant.excess(&answer(&run));
        require!(excess <= 0.0 || run.status() == Status::LimitsNotMet, excess, run.status());
        Ok(())
    });
}

#[test]
fn a_noisy_pass_or_fail_is_met_or_reported() {
    // A point just beyond the edge passes nearly half of the time.
    assert_met_or_reported(92, |excess, e| (excess + 0.05 * e.normal()).signum());
}

#[test]
fn a_noisy_limit_that_is_rounded_up_is_met_or_reported() {
    assert_met_or_reported(95, |excess, e| ((excess + 0.02 * e.normal()) * 10.0).ceil() / 10.0);
}

#[test]
fn a_noisy_clipped_limit_leaves_an_answer_no_worse_than_the_start() {
    assert_passes(98, |seed| {
        let (plant, run) =
            guarded(seed, 400, 0.01, |excess, e| (excess + 0.2 * e.normal()).max(0.0));
        let left = plant.left(&answer(&run));
        require!(left <= 1.1, left, run.status());
        Ok(())
    });
}

#[track_caller]
fn assert_converges_only_near_the_best(read: fn(f64) -> f64) {
    assert_passes(95, |seed| {
        let (plant, run) = guarded(seed, 2000, 0.0, |excess, _| read(excess));
        near_best_if_converged(run.status(), plant.left(&answer(&run)), 0.01)
    });
}

#[test]
fn a_limit_read_to_two_decimals_converges_only_near_the_best() {
    assert_converges_only_near_the_best(|excess| (excess * 100.0).round() / 100.0);
}

#[test]
fn a_clipped_limit_converges_only_near_the_best() {
    assert_converges_only_near_the_best(|excess| excess.max(0.0));
}

#[test]
fn a_pass_or_fail_converges_only_near_the_best() {
    assert_converges_only_near_the_best(f64::signum);
}

/// The last check may find the answer too near the border, and put the start in its place.
#[test]
fn a_noisy_coarse_limit_does_not_converge_at_the_start() {
    let clipped: fn(f64) -> f64 = |excess| excess.max(0.0);
    for read in [clipped, f64::signum, |excess| f64::from(excess > 0.0)] {
        assert_passes(90, |seed| {
            let (plant, run) =
                guarded(seed, 3000, 0.01, |excess, e| read(excess + 0.02 * e.normal()));
            near_best_if_converged(run.status(), plant.left(&answer(&run)), 0.5)
        });
    }
}

/// With more parameters a search has more ways to slide along the border.
fn guarded_in_six(
    seed: u64,
    budget: u64,
    noise: f64,
    read: impl Fn(f64, &mut Chance) -> f64,
) -> (SkewedBowl<6>, [f64; LARGE], Status) {
    let plant = SkewedBowl::new(seed);
    let config = padded(&[Param::new(0.0).bounds(-5.0, 5.0); 6]).budget(budget).limits();
    let run = run_readings(config, seed, PATIENCE, |x, e| {
        (plant.cost(x) + noise * e.normal(), [], [read(plant.excess(x), e)])
    });
    (plant, answer(&run), run.status())
}

#[test]
fn in_six_parameters_a_pass_or_fail_converges_only_near_the_best() {
    assert_passes(95, |seed| {
        let (plant, point, status) = guarded_in_six(seed, 2000, 0.0, |excess, _| excess.signum());
        near_best_if_converged(status, plant.left(&point), 0.01)
    });
}

#[test]
fn in_six_parameters_a_noisy_limit_that_is_rounded_up_is_met_or_reported() {
    assert_passes(95, |seed| {
        let read =
            |excess: f64, e: &mut Chance| ((excess + 0.02 * e.normal()) * 10.0_f64).ceil() / 10.0;
        let (plant, point, status) = guarded_in_six(seed, 400, 0.01, read);
        require!(plant.excess(&point) <= 0.0 || status == Status::LimitsNotMet, point, status);
        Ok(())
    });
}

#[test]
fn a_clipped_limit_that_is_not_in_the_way_does_not_bias_a_fit() {
    assert_passes(95, |seed| {
        let plant = SkewedBowl::<4>::new(seed);
        let config = plant.config(200).residuals::<FEW_RESIDUALS>().limits::<FEW_LIMITS>();
        let run = run_readings(config, seed, PATIENCE, |x, e| {
            let excess = plant.excess(x) - plant.excess(&plant.centre) - 0.3;
            reply(0.0, &plant.residuals(x).map(|r| r + 0.01 * e.normal()), &[excess.max(0.0)])
        });
        let miss = distance(&head(&answer(&run)), &plant.centre);
        require!(miss <= 0.05, miss, run.status());
        Ok(())
    });
}

#[test]
fn a_constant_limit_does_not_slow_a_noisy_run() {
    fn experiments<const L: usize>(seed: u64) -> f64 {
        let plant = SkewedBowl::<4>::new(seed);
        let config = plant.config(5000).target(0.02).limits::<L>();
        let noisy = |x: &Point, e: &mut Chance| reply(plant.cost(x) + 0.01 * e.normal(), &[], &[]);
        run_readings(config, seed, PATIENCE, noisy).evaluations() as f64
    }
    assert_no_worse(experiments::<0>, experiments::<LIMITS>);
}
