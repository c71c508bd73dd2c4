//! Under noise too, only differences of the cost count.

use crate::in_f64::*;

fn with_offset(seed: u64, offset: f64) -> Tuner {
    let plant = SkewedBowl::<4>::new(seed);
    run(plant.config(400), seed, PATIENCE, |x, e| plant.cost(x) + offset + 0.01 * e.normal())
}

fn regret(seed: u64, offset: f64) -> f64 {
    SkewedBowl::<4>::new(seed).cost(&answer(&with_offset(seed, offset)))
}

#[test]
fn an_offset_does_not_worsen_the_answer() {
    assert_no_worse(|seed| regret(seed, 0.0), |seed| regret(seed, 100.0));
}

#[test]
fn the_sign_of_the_cost_does_not_worsen_the_answer() {
    assert_no_worse(|seed| regret(seed, -100.0), |seed| regret(seed, 100.0));
}

#[test]
fn an_offset_does_not_hide_the_error_bars() {
    assert_passes(95, |seed| {
        let [plain, shifted] = [0.0, 100.0].map(|offset| with_offset(seed, offset).uncertainty());
        require!(shifted.is_some() || plain.is_none(), plain);
        Ok(())
    });
}
