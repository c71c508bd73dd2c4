//! A run that never gets inside its limits says so, and gives the point of least excess.

use super::{between, disc, guarded, inside};
use crate::in_f32::*;

#[test]
fn a_limit_that_cannot_be_met_ends_at_its_least_excess_and_reaches_no_target() {
    assert_passes(95, |seed| {
        let config = between(-2.0, 2.0, seed).target(1e6);
        let run = guarded(config, seed, 2000, |point| [disc(point) + 1.5]);
        assert_ne!(run.status(), Status::TargetReached);
        require!(run.status() == Status::LimitsNotMet, run.status());
        require!(gap(&answer(&run), &[0.0; 2]) < 0.02, run.solution());
        require!(run.limits().unwrap()[0] == disc(&answer(&run)) + 1.5 && run.prices().is_none());
        Ok(())
    });
}

#[test]
fn limits_that_contradict_each_other_end_between_them() {
    assert_passes(95, |seed| {
        let config = between(-4.0, 4.0, seed).target(1e6);
        let run = guarded(config, seed, 2000, |&[x, ..]| [x + 2.0, -1.0 - x]);
        assert_ne!(run.status(), Status::TargetReached);
        require!(run.status() == Status::LimitsNotMet, run.status());
        require!((-2.01..=-0.99).contains(&answer(&run)[0]), run.solution());
        Ok(())
    });
}

#[test]
fn a_constant_limit_that_is_broken_is_not_met() {
    assert_eq!(guarded(inside(0).target(1e6), 0, 2000, |_| [1.0]).status(), Status::LimitsNotMet);
}

#[test]
fn a_limit_beyond_a_bound_ends_on_the_bound() {
    let run = guarded(config(&[FREE.bounds(-1.0, 1.0), FREE]), 0, 2000, |&[x, ..]| [x + 2.0]);
    assert_eq!((run.status(), answer(&run)[0]), (Status::LimitsNotMet, -1.0));
}

#[test]
fn a_budget_that_ends_outside_gives_the_least_excess_told_and_can_be_raised() {
    let measure = |point: &Point| reply::<0, LIMITS>(bowl(point), &[], &[disc(point)]);
    let mut optimizer = Optimizer::new(config(&[from(50.0); 2]).budget(4).limits()).unwrap();
    let asked = drive_readings(&mut optimizer, 100, measure);
    assert_eq!(optimizer.status(), Status::LimitsNotMet);
    assert_eq!(disc(&answer(&optimizer)), asked.iter().map(disc).fold(f32::INFINITY, f32::min));
    optimizer.set_budget(1000);
    drive_readings(&mut optimizer, 1000, measure);
    assert_eq!(optimizer.status(), Status::Converged);
}

#[test]
fn a_noisy_limit_that_cannot_be_met_is_not_met_by_luck() {
    assert_passes(95, |seed| {
        let config = inside(seed).target(1e6).budget(500).limits::<LIMITS>();
        let run = run_readings(config, seed, 500, |point, e| {
            reply(bowl(point), &[], &[disc(point) + 1.2 + 0.1 * e.normal()])
        });
        require!(run.status() == Status::LimitsNotMet, run.status(), run.limits());
        Ok(())
    });
}
