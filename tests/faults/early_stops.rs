//! `Converged` and `Flat` do not come early. Each cost has one minimum.

use vmrp::method::Lean;
use vmrp::{Config, Optimizer, Param, Status};

use crate::support::{at_most, boxed, inside};

fn wrongly_converged(status: Status, left: f64, allowed: f64) -> Option<String> {
    (status == Status::Converged && left > allowed)
        .then(|| format!("converged with {left:.3} left"))
}

#[test]
fn a_ridge_that_meets_a_bound_is_followed_to_the_optimum_inside() {
    at_most(1, 50, |seed, dice| {
        let [a, b] = inside(dice);
        let ridge =
            |&[x, y]: &[f64; 2]| 10.0 * ((x - a) - (y - b)).abs() + ((x - a) + (y - b)).abs();
        let mut optimizer = Optimizer::new(boxed(seed).budget(5000)).unwrap();
        let answer = optimizer.run(ridge);
        wrongly_converged(optimizer.status(), ridge(answer.point()), 0.01)
    });
}

#[test]
fn a_noisy_lopsided_v_in_one_parameter_is_found_to_within_the_noise() {
    at_most(2, 100, |seed, dice| {
        let optimum = dice.within(0.3, 1.5);
        let vee = |&[x]: &[f64; 1]| (5.0 * (x - optimum)).max(optimum - x);
        let mut optimizer = Optimizer::new(boxed(seed).budget(5000)).unwrap();
        let answer = optimizer.run(|x| vee(x) + 0.002 * dice.normal());
        wrongly_converged(optimizer.status(), vee(answer.point()), 0.01)
    });
}

/// The best point of the line costs 0.8, and the start 1. Any status but `Converged` would do.
#[test]
fn two_opposite_limits_are_not_called_converged_at_the_start() {
    let cost = |&[x, y]: &[f64; 2]| (x - 1.0).powi(2) + (y - 1.0).powi(2);
    at_most(0, 10, |seed, _| {
        let config = Config::new([1.0, 0.0].map(Param::new)).limits::<2>().budget(2000).seed(seed);
        let mut optimizer = Optimizer::new(config).unwrap();
        while !optimizer.status().is_done() {
            let point = *optimizer.ask().point();
            let off = point[0] + 2.0 * point[1] - 1.0;
            optimizer.tell_readings(cost(&point), &[], &[off, -off]);
        }
        wrongly_converged(optimizer.status(), cost(optimizer.solution().point()) - 0.8, 0.001)
    });
}

#[test]
fn lean_does_not_say_flat_after_it_has_read_the_bottom_of_a_well() {
    at_most(0, 100, |seed, dice| {
        let optimum = dice.within(0.7, 1.2);
        let well = |&[x]: &[f64; 1]| 1.0 - 1.0 / (1.0 + ((x - optimum) / 0.1).powi(2));
        let config = Config::new([Param::new(0.0).bounds(-2.0, 2.0).step(0.4)]);
        let mut optimizer = Optimizer::new(config.seed(seed).method::<Lean>()).unwrap();
        optimizer.run(|x| well(x) + 0.02 * dice.normal());
        let lowest = optimizer.best_sample().value().unwrap();
        (optimizer.status() == Status::Flat && lowest < 0.5)
            .then(|| format!("it read {lowest:.2} and 1"))
    });
}
