//! One taste, and choosers of every kind, on defaults.

use vmrp::{Config, Param};

use crate::chooser::*;

const CONFIG: Config<f32, 3> = Config::new([UNIT; 3]);

#[test]
fn a_chooser_who_errs_is_soon_pleased() {
    assert_below(HUMAN.typical(CONFIG.budget(40), &bowl), 0.25);
    assert_below(HUMAN.typical(CONFIG.budget(400), &bowl), 0.025);
}

#[test]
fn a_chooser_who_never_errs_gains_digits_steadily() {
    assert_below(PERFECT.typical(CONFIG.budget(200), &bowl), 1e-3);
    assert_below(PERFECT.typical(CONFIG.budget(600), &bowl), 1e-7);
}

#[test]
fn matches_that_are_nearly_coin_flips_add_up() {
    // The best setting beats the start in 53% of the matches.
    assert_below(Chooser { sharpness: 0.03, ..HUMAN }.typical(CONFIG.budget(10_000), &bowl), 0.5);
}

#[test]
fn a_chooser_who_favours_one_place_does_no_harm() {
    for bias in [-1.5, 1.5] {
        assert_below(Chooser { bias, ..HUMAN }.typical(CONFIG.budget(400), &bowl), 0.04);
    }
}

#[test]
fn matches_that_are_mostly_drawn_add_up() {
    let chess = Chooser { sharpness: 0.1, bias: 0.3, threshold: 1.4 };
    assert_below(chess.typical(CONFIG.budget(2000), &bowl), 0.4);
}

#[test]
fn pairs_that_are_too_close_to_tell_are_widened() {
    let blunt = Chooser { sharpness: 100.0, bias: 0.0, threshold: 50.0 };
    let config = Config::new([UNIT.step(0.001); 3]).budget(100);
    assert_below(blunt.typical(config, &bowl), 0.1);
}

#[test]
fn a_start_that_is_already_best_is_hardly_left() {
    let config = Config::new([0.8, 0.3, 0.6].map(|start| Param::new(start).bounds(0.0, 1.0)));
    for budget in [5, 20] {
        assert_eq!(HUMAN.typical(config.budget(budget), &bowl), 0.0);
    }
    for seed in 0..20 {
        // The start would win 57% of the pairs against it.
        assert_below(bowl(HUMAN.play(config.budget(100), &bowl, seed).0.solution().point()), 0.3);
    }
}
