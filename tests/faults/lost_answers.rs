//! Failures, lag and one false reading do not lose a good answer.

use kit::problems::rosenbrock;
use vmrp::method::{Adaptive, Lean, Method};
use vmrp::{Config, Optimizer, Param};

use crate::support::{at_most, bowl, boxed, inside};

#[test]
fn a_good_start_is_not_lost_when_the_rig_misses_its_first_three_experiments() {
    // The start, at 0.12, is well inside the dip. Far from it the cost is 1.
    let dip = |&[x, y]: &[f64; 2]| 1.0 - (-((x - 0.03).powi(2) + (y + 0.02).powi(2)) / 0.01).exp();
    at_most(1, 30, |seed, dice| {
        let (mut optimizer, mut count) = (Optimizer::new(boxed(seed)).unwrap(), 0);
        let answer = optimizer.run(|x| {
            count += 1;
            if count <= 3 { f64::NAN } else { dip(x) + 0.01 * dice.normal() }
        });
        let cost = dip(answer.point());
        (cost > 0.2).then(|| format!("{} at a cost of {cost:.2}", optimizer.status()))
    });
}

#[test]
fn the_answer_is_no_worse_than_the_start_when_half_of_all_experiments_fail() {
    at_most(1, 200, |seed, dice| {
        let optimum = inside::<4>(dice).map(|x| 0.3 * x);
        let mut optimizer = Optimizer::new(boxed(seed).budget(400).method::<Lean>()).unwrap();
        let answer = optimizer.run(|x| {
            if dice.chance(0.5) { f64::NAN } else { bowl(x, &optimum) + 0.02 * dice.normal() }
        });
        let (cost, start) = (bowl(answer.point(), &optimum), bowl(&[0.0; 4], &optimum));
        (cost > start + 0.06).then(|| format!("{cost:.2} against the start's {start:.2}"))
    });
}

fn keep_the_answer_under_lag<M: Method>() {
    at_most(1, 30, |seed, dice| {
        let optimum = dice.within(0.005, 0.012);
        let notch = |&[x]: &[f64; 1]| 20.0 * (1.0 - (-((x - optimum) / 0.04).powi(2)).exp());
        let mut optimizer = Optimizer::new(boxed(seed).budget(5000).method::<M>()).unwrap();
        let (mut held, mut best) = (notch(&[0.0]), f64::INFINITY);
        while !optimizer.status().is_done() {
            held = 0.3 * held + 0.7 * notch(optimizer.ask().point());
            optimizer.tell(held + 0.005 * dice.normal());
            best = best.min(notch(optimizer.solution().point()));
        }
        let cost = notch(optimizer.solution().point());
        (cost > 0.1)
            .then(|| format!("{} at {cost:.2}, after an answer of {best:.3}", optimizer.status()))
    });
}

#[test]
fn a_lagging_sensor_does_not_send_a_found_answer_back_to_the_start() {
    keep_the_answer_under_lag::<Adaptive>();
}

#[test]
fn a_false_low_at_the_end_of_the_budget_is_not_given_as_exact() {
    let is_misled = |&glitch: &u64| {
        let config = Config::new([-1.2, 1.0].map(Param::<f32>::new)).budget(60);
        let (mut optimizer, mut count) = (Optimizer::new(config).unwrap(), 0);
        let answer = optimizer.run(|x| {
            count += 1;
            if count == glitch { -5.0 } else { rosenbrock(&x.map(f64::from)) as f32 }
        });
        answer.value() == Some(-5.0) && answer.std_error().is_some_and(|error| error < 1.0)
    };
    let misled: Vec<u64> = (40..=60).filter(is_misled).collect();
    assert!(misled.is_empty(), "the answer is the false reading, if that is number {misled:?}");
}
