//! A gain that noise hides is found by the readings taken together.

use vmrp::{Config, Optimizer, Param};

use crate::support::{at_most, fault_unless};

/// A bowl whose start is a third of a deviation from its floor, and whose corners are 6 to 14 above.
/// A quadratic through 400 readings, spread over the box, passes every time.
fn loud_bowl(budget: u64) {
    let loss = |[x, y]: [f32; 2]| 1.5 * (f64::from(x) - 0.4).powi(2) + (f64::from(y) + 0.3).powi(2);
    at_most(6, 40, |seed, dice| {
        let config = Config::new([Param::new(0.0).bounds(-2.0, 2.0); 2]);
        let mut optimizer = Optimizer::new(config.budget(budget).seed(seed)).unwrap();
        optimizer.run(|&point| (loss(point) + dice.normal()) as f32);
        fault_unless(loss(*optimizer.solution().point()) < 0.08, &optimizer)
    });
}

#[test]
fn a_gain_below_the_noise_is_taken_where_the_walls_show_it() {
    loud_bowl(400);
}

#[test]
fn a_long_run_under_loud_noise_does_not_end_at_its_start() {
    loud_bowl(2000);
}

/// Nelder-Mead passes every seed, 100 times closer.
#[test]
fn the_logarithm_of_a_bowl_is_followed_down_under_slight_noise() {
    let bowl = |point: [f32; 3]| {
        let [x, y, z] = point.map(f64::from);
        (x - 1.3).powi(2) + 2.0 * (y + 0.7 + 0.3 * (x - 1.3)).powi(2) + 0.5 * (z - 2.1).powi(2)
    };
    at_most(10, 40, |seed, dice| {
        let config = Config::new([Param::new(0.0).step(1.0); 3]);
        let mut optimizer = Optimizer::new(config.budget(150).seed(seed)).unwrap();
        optimizer.run(|&point| ((bowl(point) + 1e-6).ln() + 0.05 * dice.normal()) as f32);
        fault_unless(bowl(*optimizer.solution().point()) < 1e-5, &optimizer)
    });
}
