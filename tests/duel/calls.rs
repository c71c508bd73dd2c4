//! Refusals, ids, and calls at any time.

use vmrp::{Config, ConfigError, Duel, Param, ParamProblem, ReplyError, Stall, Status, Winner};

use crate::chooser::*;

const CONFIG: Config<f32, 3> = Config::new([UNIT; 3]);

#[test]
fn settings_that_need_a_number_are_refused_by_name_and_change_nothing() {
    let (mut duel, _) = HUMAN.play(CONFIG.budget(10), &bowl, 0);
    let before = format!("{duel:?}");
    for (config, error, word) in [
        (CONFIG.target(0.0), ConfigError::DuelWithTarget, "target"),
        (CONFIG.noise(0.1), ConfigError::DuelWithNoise, "noise"),
        (CONFIG.tolerance(0.1), ConfigError::DuelWithTolerance, "tolerance"),
        (CONFIG.maximize(), ConfigError::DuelWithMaximize, "maximize"),
        (CONFIG.on_stall(Stall::Restart), ConfigError::DuelWithRestart, "restart"),
    ] {
        assert_eq!(duel.reset(&config), Err(error));
        assert!(error.to_string().contains(word));
    }
    for (param, cause) in [
        (UNIT.max_move(0.1), ParamProblem::MaxMoveInDuel),
        (UNIT.bounds(0.6, 1.0), ParamProblem::StartOutOfBounds),
    ] {
        let error = duel.reset(&Config::new([UNIT, param, UNIT])).unwrap_err();
        assert!(matches!(error, ConfigError::Param { index: 1, problem, .. } if problem == cause));
    }
    assert_eq!(format!("{duel:?}"), before);
}

#[test]
fn late_and_repeated_replies_are_refused() {
    let mut duel = Duel::new(CONFIG.budget(2)).unwrap();
    let (first, again) = (duel.ask(), duel.ask());
    assert_eq!(first, again);
    assert_eq!(duel.tell_for(first.id(), Winner::First), Ok(Status::Running));
    assert_eq!(duel.tell_for(first.id(), Winner::First), Err(ReplyError::Stale));
    assert_eq!(duel.tell_for(duel.ask().id(), Winner::Second), Ok(Status::BudgetSpent));
    let last = duel.ask();
    assert_eq!(duel.tell_for(last.id(), Winner::First), Err(ReplyError::Done));
    assert_eq!((duel.tell(Winner::First), duel.choices()), (Status::BudgetSpent, 2));
    assert_eq!([last.first(), last.second()], [duel.solution().point(); 2]);

    duel.reset(&CONFIG).unwrap();
    for old in [first, last] {
        assert_eq!(duel.tell_for(old.id(), Winner::First), Err(ReplyError::Stale));
    }
}

#[test]
fn an_empty_duel_waits_and_a_reset_one_forgets() {
    let mut empty = const { Duel::<f32, 3>::empty() };
    assert_eq!(empty.tell(Winner::First), Status::NotConfigured);
    assert_eq!((empty.ask().first(), empty.solution().value()), (&[0.0; 3], None));

    let (mut used, _) = HUMAN.play(CONFIG, &bowl, 0);
    let (_, pairs) = HUMAN.play(CONFIG, &bowl, 5);
    used.reset(&CONFIG.seed(5)).unwrap();
    let mut dice = dice(5);
    for pair in pairs {
        assert_eq!(used.ask().first(), pair.first());
        used.tell(HUMAN.choose(&pair, &bowl, &mut dice));
    }
    assert_eq!(used.status(), Status::Converged);
}

#[test]
fn in_f64_it_reaches_twelve_digits_and_never_allocates() {
    let allocations = allocation_counter::measure(|| {
        let mut duel = Duel::new(Config::new([Param::new(0.0_f64); 2])).unwrap();
        let miss = |[x, y]: &[f64; 2]| (x - 0.3).abs() + (x + y).abs();
        while !duel.status().is_done() {
            let is_first = miss(duel.ask().first()) < miss(duel.ask().second());
            duel.tell(if is_first { Winner::First } else { Winner::Second });
        }
        assert!(miss(duel.solution().point()) < 1e-12);
    });
    assert_eq!(allocations.count_total, 0);
}
