//! After `reconfigure`, a finished run goes on if it has a reason to, and only then.

use super::{assert_ends_at, converged};
use crate::in_f32::*;

#[test]
fn more_room_leads_on_to_the_optimum() {
    for narrow in [FREE.bounds(-5.0, 0.5), fixed(0.0), FREE.resolution(0.75)] {
        let mut optimizer = converged(config(&[narrow, FREE, FREE]));
        optimizer.reconfigure(&config(&[FREE; 3])).unwrap();
        assert_ends_at(&mut optimizer, &[1.0; 3], bowl);
    }
}

#[test]
fn a_run_with_every_parameter_fixed_goes_on_once_they_are_free() {
    let mut optimizer = converged(config(&[fixed(0.0); 3]));
    optimizer.reconfigure(&config(&[FREE; 3])).unwrap();
    assert_ends_at(&mut optimizer, &[1.0; 3], bowl);
}

#[test]
fn more_budget_leads_on_and_less_ends_the_run() {
    let base = config(&[FREE; 3]);
    let mut optimizer = run(base.budget(5), 0, 100, |point, _| bowl(point));
    optimizer.reconfigure(&base.budget(8)).unwrap();
    assert_eq!(drive(&mut optimizer, 100, bowl).len(), 3);
    optimizer.reconfigure(&base).unwrap();
    assert_eq!(optimizer.status(), Status::Running);
    optimizer.reconfigure(&base.budget(2)).unwrap();
    assert_eq!(optimizer.status(), Status::BudgetSpent);
}

#[test]
fn a_stricter_target_leads_on_and_a_looser_one_does_not() {
    let base = config(&[from(-1.0); 2]);
    let mut optimizer = run(base.target(1.0), 0, 1000, |point, _| bent_valley(point));
    optimizer.reconfigure(&base.target(2.0)).unwrap();
    assert_eq!(optimizer.status(), Status::TargetReached);
    optimizer.reconfigure(&base.target(1e-4)).unwrap();
    drive(&mut optimizer, 1000, bent_valley);
    assert_eq!(optimizer.status(), Status::TargetReached);
    assert!(bent_valley(&answer(&optimizer)) <= 1e-4);
}

#[test]
fn a_target_that_the_answer_already_meets_ends_the_run() {
    let base = config(&[from(-1.0); 2]);
    let mut optimizer = run(base, 0, 30, |point, _| bent_valley(point));
    optimizer.reconfigure(&base.target(1000.0)).unwrap();
    drive(&mut optimizer, 5, bent_valley);
    assert_eq!(optimizer.status(), Status::TargetReached);
}

#[test]
fn a_policy_that_does_not_stop_leads_on_and_stop_ends_the_run_again() {
    let base = config(&[FREE; 3]);
    for policy in [Stall::Restart, Stall::Track] {
        let mut optimizer = converged(base);
        optimizer.reconfigure(&base.on_stall(policy)).unwrap();
        assert_eq!(drive(&mut optimizer, 300, bowl).len(), 300);
        optimizer.reconfigure(&base).unwrap();
        assert_ends_at(&mut optimizer, &[1.0; 3], bowl);
    }
}

#[test]
fn bounds_end_a_divergence() {
    let slope = |&[x, ..]: &Point| -x;
    let mut optimizer = run(config(&[FREE]), 0, 2000, |point, _| slope(point));
    assert_eq!(optimizer.status(), Status::Diverging);
    optimizer.reconfigure(&config(&[FREE.bounds(0.0, 10.0)])).unwrap();
    assert_ends_at(&mut optimizer, &[10.0], slope);
}

#[test]
fn the_other_goal_leads_to_the_other_extreme() {
    let base = config(&[FREE.bounds(-3.0, 1.0)]);
    let mut optimizer = converged(base);
    optimizer.reconfigure(&base.maximize()).unwrap();
    assert_ends_at(&mut optimizer, &[-3.0], bowl);
    assert_eq!(optimizer.solution().value(), Some(16.0));
}

#[test]
fn a_change_that_offers_nothing_leaves_the_run_finished() {
    let base = config(&[FREE; 3]);
    for changed in [base, base.budget(9999), config(&[FREE.bounds(-2.0, 2.0); 3])] {
        let mut optimizer = converged(base);
        let before = optimizer.solution();
        optimizer.reconfigure(&changed).unwrap();
        assert_eq!((optimizer.status(), optimizer.solution()), (Status::Converged, before));
    }
}
