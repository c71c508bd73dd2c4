//! Frequent edits do not starve a noisy run: its true cost still falls to within the noise.

use crate::in_f64::*;

const NOISE: f64 = 0.05;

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
