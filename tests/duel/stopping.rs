//! What a run says when it ends.

use vmrp::{Config, Param, Status};

use crate::chooser::*;

const CONFIG: Config<f32, 3> = Config::new([UNIT; 3]);

#[test]
fn it_converges_once_the_chooser_could_not_tell_the_solution_from_the_best() {
    let drawing = Chooser { threshold: 1.5, ..HUMAN };
    for (chooser, limit) in [(HUMAN, 0.05), (drawing, 0.15), (PERFECT, 1e-9)] {
        for seed in 0..20 {
            let (duel, _) = chooser.play(CONFIG, &bowl, seed);
            assert_eq!(duel.status(), Status::Converged);
            assert_below(bowl(duel.solution().point()), limit);
        }
    }
}

#[test]
fn pure_chance_a_fixed_habit_and_endless_draws_are_flat_at_the_start() {
    for chooser in [COIN, Chooser { bias: 99.0, ..COIN }, Chooser { threshold: 99.0, ..COIN }] {
        for config in [CONFIG, Config::new([Param::new(0.5); 3])] {
            for seed in 0..10 {
                let (duel, _) = chooser.play(config, &bowl, seed);
                assert_eq!((duel.status(), duel.solution().point()), (Status::Flat, &[0.5; 3]));
            }
        }
    }
}

#[test]
fn a_faint_taste_or_a_short_step_is_not_flat() {
    let short = Config::new([UNIT.step(1e-4); 3]);
    for (chooser, config) in [(Chooser { sharpness: 0.1, ..HUMAN }, CONFIG), (HUMAN, short)] {
        for seed in 0..10 {
            let (duel, _) = chooser.play(config, &bowl, seed);
            assert_eq!(duel.status(), Status::Converged);
            assert_below(chooser.sharpness * bowl(duel.solution().point()), 0.1);
        }
    }
}

#[test]
fn a_budget_is_used_up_and_can_be_raised() {
    let (mut duel, _) = COIN.play(CONFIG.budget(10_000), &bowl, 0);
    assert_eq!((duel.status(), duel.choices()), (Status::BudgetSpent, 10_000));
    duel.set_budget(10_001);
    assert_eq!(duel.status(), Status::Running);
}

#[test]
fn more_is_better_diverges_only_without_a_bound() {
    let more = |&[x]: &[f32; 1]| -x;
    for open in [Param::new(1.0), Param::new(1.0).log_scale()] {
        assert_eq!(PERFECT.play(Config::new([open]), &more, 0).0.status(), Status::Diverging);
        let (duel, _) = PERFECT.play(Config::new([open.bounds(0.5, 1e15)]), &more, 0);
        assert_eq!(duel.status(), Status::Converged);
        assert!(duel.solution().point()[0] > 0.999e15);
    }
}

#[test]
fn with_nothing_free_it_has_converged() {
    let (duel, pairs) = HUMAN.play(Config::new([UNIT.bounds(0.5, 0.5); 3]), &bowl, 0);
    assert_eq!((duel.status(), pairs.len()), (Status::Converged, 0));
    assert_eq!(duel.solution().point(), &[0.5; 3]);
}
