//! Lag, backlash and failures do not lose a start that met the limits.

use crate::in_f64::*;

#[track_caller]
fn assert_keeps_a_start_inside<F: FnMut(&Point) -> Point>(budget: u64, new_rig: impl Fn() -> F) {
    assert_passes(98, |seed| {
        let (plant, mut rig) = (SkewedBowl::<4>::new(seed), new_rig());
        let run = run_readings(plant.config(budget).limits::<LIMITS>(), seed, PATIENCE, |x, _| {
            let x = rig(x);
            reply(plant.cost(&x), &[], &[plant.excess(&x)])
        });
        require!(run.status() != Status::LimitsNotMet, run.limits());
        Ok(())
    });
}

#[test]
fn with_lag() {
    assert_keeps_a_start_inside(100, || lagging(0.2));
}

#[test]
fn with_backlash() {
    assert_keeps_a_start_inside(400, || backlash(0.02));
}

#[test]
fn a_fit_with_lag_meets_its_limit_or_reports_it() {
    assert_passes(95, |seed| {
        let (plant, mut rig) = (SkewedBowl::<4>::new(seed), lagging(0.2));
        let config = plant.config(60).residuals::<FEW_RESIDUALS>().limits::<FEW_LIMITS>();
        let run = run_readings(config, seed, PATIENCE, |x, _| {
            let x = rig(x);
            reply(0.0, &plant.residuals(&x), &[plant.excess(&x)])
        });
        let excess = plant.excess(&answer(&run));
        require!(excess <= 0.01 || run.status() == Status::LimitsNotMet, excess, run.status());
        Ok(())
    });
}

#[test]
fn a_noisy_fit_with_failures_is_no_worse_than_its_start() {
    assert_fails_at_most(2, 500, &mut |seed| {
        let plant = SkewedBowl::<4>::new(seed);
        let config = plant.config(400).residuals::<FEW_RESIDUALS>().limits::<FEW_LIMITS>();
        let run = run_readings(config, seed, PATIENCE, |x, e| {
            let cost = if e.strikes(0.2) { f64::NAN } else { 0.0 };
            let residuals = plant.residuals(x).map(|r| r + 0.05 * e.normal());
            reply(cost, &residuals, &[plant.excess(x) + 0.1 * e.normal()])
        });
        let left = plant.left(&answer(&run));
        require!(left <= 1.1, left, run.status());
        Ok(())
    });
}
