//! A target is reached only by a confirmed value, wherever the reading came from.

use crate::in_f32::*;

/// A run on a cost that is never below 1, but for one reading of 0.
fn with_one_dropout(config: Config<f32, N>, at: u64) -> Tuner {
    let mut counts = 0..;
    run(config.target(0.5), at, 1000, |point, _| {
        if counts.next() == Some(at) { 0.0 } else { 1.0 + bowl(point) }
    })
}

#[test]
fn a_false_first_reading_is_not_believed() {
    let run = with_one_dropout(config(&[FREE; 3]), 0);
    assert_eq!(run.status(), Status::Converged);
    assert!(bowl(&answer(&run)) < 1e-3, "{:?}", run.solution());
}

#[test]
fn a_false_last_reading_of_the_budget_is_not_believed() {
    for budget in 1..60 {
        let run = with_one_dropout(config(&[FREE; 3]).budget(budget), budget - 1);
        assert_ne!(run.status(), Status::TargetReached, "with a budget of {budget}");
    }
}

#[test]
fn a_false_reading_up_to_the_last_before_a_stall_is_not_believed() {
    let length = with_one_dropout(config(&[FREE; 3]), u64::MAX).evaluations();
    for at in 0..length + 10 {
        let run = with_one_dropout(config(&[FREE; 3]), at);
        assert_eq!(run.status(), Status::Converged, "with a dropout at {at}");
    }
}

#[test]
fn a_false_reading_on_the_way_under_a_move_cap_is_not_believed() {
    for at in 0..100 {
        let run = with_one_dropout(config(&[from(-3.0).max_move(0.1); 2]), at);
        assert_ne!(run.status(), Status::TargetReached, "with a dropout at {at}");
    }
}

#[test]
fn a_true_first_reading_is_repeated_and_then_believed() {
    let mut optimizer = Tuner::new(config(&[from(1.0); 3]).target(0.5)).unwrap();
    let asked = drive(&mut optimizer, 10, bowl);
    assert_eq!(optimizer.status(), Status::TargetReached);
    assert!(asked.len() >= 2 && asked.iter().all(|point| *point == [1.0; N]), "{asked:?}");
}

#[test]
fn a_true_reading_on_the_way_under_a_move_cap_is_repeated_and_then_believed() {
    let mut optimizer = Tuner::new(config(&[from(-3.0).max_move(0.1); 2]).target(20.0)).unwrap();
    let asked = drive(&mut optimizer, 500, bowl);
    assert_eq!(optimizer.status(), Status::TargetReached);
    assert!(bowl(&answer(&optimizer)) <= 20.0);
    assert!(asked.iter().filter(|&&point| point == answer(&optimizer)).count() >= 2);
}

#[test]
fn a_target_well_above_the_noisy_optimum_is_truly_reached() {
    assert_passes(95, |seed| {
        let config = config(&[FREE; 4]).target(0.5);
        let run = run(config, seed, 800, |point, e| bowl(point) + 0.1 * e.normal());
        require!(run.status() == Status::TargetReached, run.status(), run.solution());
        require!(bowl(&answer(&run)) <= 0.5, run.solution());
        Ok(())
    });
}
