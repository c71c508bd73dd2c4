//! Frequent edits do not starve a noisy run: its true cost still falls to within the noise.

use crate::in_f64::*;

const NOISE: f64 = 0.05;

with_every_method!(a_far_bound_that_moves_after_each_experiment);

/// Its default step moves with it.
fn moving_bound(edit: u32) -> Config<f64, N> {
    config(&[Param::new(0.0).bounds(-5.0, 5.0 + f64::from(edit % 3)); 4])
}

fn a_far_bound_that_moves_after_each_experiment<M: Method>() {
    assert_mostly("regret", 1e-3, |seed| {
        let plant = SkewedBowl::<4>::new(seed);
        let mut run = Run::<4, M>::new(moving_bound(0).method(), seed);
        for edit in 1..600 {
            run.advance(1, |x| plant.cost(x));
            run.reconfigure(&moving_bound(edit).method()).unwrap();
        }
        plant.cost(&run.point())
    });
}

#[test]
fn a_far_bound_that_keeps_moving_beside_noise_and_a_limit() {
    for period in [1, 3, 10] {
        assert_passes(95, |seed| {
            let (plant, mut chance) = (SkewedBowl::<4>::new(seed), Chance::new(seed));
            let mut run = Reader::new(moving_bound(0).seed(seed).limits::<LIMITS>()).unwrap();
            for edit in 1..300 / period {
                drive_readings(&mut run, period as usize, |x| {
                    reply(plant.cost(x) + NOISE * chance.normal(), &[], &[plant.excess(x)])
                });
                run.reconfigure(&moving_bound(edit).limits()).unwrap();
            }
            let regret = plant.cost(&answer(&run)) - plant.cost(&plant.corner);
            require!((0.0..NOISE).contains(&regret), regret, period);
            Ok(())
        });
    }
}

#[test]
fn a_far_bound_that_moves_after_every_ten_experiments() {
    assert_mostly("regret", NOISE, |seed| {
        let (plant, mut chance) = (SkewedBowl::<4>::new(seed), Chance::new(seed));
        let up_to = |most| config(&[FREE.bounds(-50.0, most); 4]).seed(seed);
        let mut run = Tuner::new(up_to(50.0)).unwrap();
        for edit in 0..40 {
            drive(&mut run, 10, |x| plant.cost(x) + NOISE * chance.normal());
            run.reconfigure(&up_to(51.0 + f64::from(edit))).unwrap();
        }
        plant.cost(&answer(&run))
    });
}

#[test]
fn the_solution_told_unasked_after_each_experiment() {
    assert_mostly("regret", NOISE, |seed| {
        let (plant, mut chance) = (SkewedBowl::<4>::new(seed), Chance::new(seed));
        let mut measure = |x: &Point| plant.cost(x) + NOISE * chance.normal();
        let mut run = Tuner::new(plant.config(1000).seed(seed)).unwrap();
        for _ in 0..400 {
            drive(&mut run, 1, &mut measure);
            let in_use = answer(&run);
            run.tell_at(&in_use, measure(&in_use)).unwrap();
        }
        plant.cost(&answer(&run))
    });
}
