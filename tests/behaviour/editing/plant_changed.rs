//! `plant_changed` says that the values so far are stale.

use super::{assert_ends_at, bowl_around, converged};
use crate::in_f32::*;

#[test]
fn the_place_and_the_metric_are_kept_and_the_value_is_not() {
    let mut optimizer = converged(config(&[FREE; 3]));
    let kept = |of: &Tuner| (answer(of), of.metric().unwrap(), of.evaluations());
    let before = kept(&optimizer);
    optimizer.plant_changed();
    assert_eq!(kept(&optimizer), before);
    assert_eq!((optimizer.solution().value(), optimizer.best_sample().value()), (None, None));
    assert_eq!(optimizer.status(), Status::Running);
}

#[test]
fn the_place_is_measured_again_and_then_probed_widely() {
    let mut optimizer = converged(config(&[FREE; 3]));
    let place = answer(&optimizer);
    optimizer.plant_changed();
    let asked = drive(&mut optimizer, 10, |point| bowl(point) + 1.0);
    assert_eq!(asked[0], place);
    assert!(asked.iter().any(|point| gap(point, &place) > 0.1), "{asked:?}");
}

#[test]
fn a_new_optimum_is_found_from_any_moment_though_every_value_is_worse() {
    let changed = |point: &Point| bowl_around(2.0)(point) + 3.5;
    for length in 0..80 {
        let mut optimizer = run(config(&[FREE; 3]), 0, length, |point, _| bowl(point));
        optimizer.plant_changed();
        assert_ends_at(&mut optimizer, &[2.0; 3], changed);
        assert_eq!(optimizer.solution().value(), Some(changed(&answer(&optimizer))));
        assert_eq!(optimizer.noise(), 0.0, "the change was taken for noise, after {length}");
    }
}

#[test]
fn a_new_optimum_is_found_under_noise() {
    let changed = |point: &Point| bowl_around(2.0)(point) + 5.0;
    assert_passes(95, |seed| {
        let mut optimizer = run(config(&[FREE; 3]), seed, 500, |x, e| bowl(x) + 0.02 * e.normal());
        optimizer.plant_changed();
        let mut chance = Chance::new(!seed);
        drive(&mut optimizer, 150, |point| changed(point) + 0.02 * chance.normal());
        let (truth, value) = (changed(&answer(&optimizer)), optimizer.solution().value());
        require!(truth < 5.02 && value.is_some_and(|v| (v - truth).abs() < 0.06), truth, value);
        Ok(())
    });
}

#[test]
fn a_target_that_was_reached_must_be_reached_again() {
    let mut optimizer = run(config(&[FREE; 3]).target(0.1), 0, 500, |point, _| bowl(point));
    assert_eq!(optimizer.status(), Status::TargetReached);
    optimizer.plant_changed();
    assert_ends_at(&mut optimizer, &[1.0; 3], |point| bowl(point) + 1.0);
}

#[test]
fn a_spent_budget_stays_spent() {
    let mut optimizer = run(config(&[FREE; 3]).budget(9), 0, 500, |point, _| bowl(point));
    optimizer.plant_changed();
    assert_eq!(optimizer.status(), Status::BudgetSpent);
}
