//! A parameter that does nothing mostly stays within a few steps of its start.

use crate::in_f32::*;

const FEW_STEPS: f32 = 5.0;

/// `cost` ignores the third parameter.
#[track_caller]
fn assert_stays(seeds: u64, noise: f32, cost: impl Fn(&Point) -> f32) {
    assert_passes(seeds, |seed| {
        let mut chance = Chance::new(!seed);
        let [x, y] = [(); 2].map(|()| from(chance.between(-2.0, 3.0)));
        let run =
            run(config(&[x, y, FREE]), seed, 1000, |point, e| cost(point) + noise * e.normal());
        require!(answer(&run)[2].abs() <= FEW_STEPS, run.solution(), run.status());
        Ok(())
    });
}

fn trough(&[x, y, ..]: &Point) -> f32 {
    bowl(&[x, y])
}

#[test]
fn beside_an_exact_bowl() {
    assert_stays(95, 0.0, trough);
}

#[test]
fn beside_an_exact_bent_valley() {
    assert_stays(65, 0.0, bent_valley);
}

#[test]
fn beside_a_noisy_bowl() {
    assert_stays(80, 0.05, trough);
}

#[test]
fn beside_a_noisy_bent_valley() {
    // Noise hides the difference between the idle direction and the floor of the valley, so a long
    // way along the one may drag the other with it.
    assert_stays(75, 0.05, bent_valley);
}
