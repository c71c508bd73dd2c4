//! Points that should not be asked for.

use vmrp::method::{Adaptive, Method};
use vmrp::{Config, Optimizer, Param};

use crate::support::at_most;

fn ramp_on_a_log_scale<M: Method>() {
    at_most(0, 20, |seed, dice| {
        let (best, width) = (dice.within(1.0, 3.5).exp(), dice.within(0.5, 2.0));
        let gain = Param::new(1.0).log_scale().bounds(0.01, 1e4).max_move(1.0);
        let config = Config::new([gain, Param::new(0.0).bounds(-2.0, 2.0)]);
        let mut optimizer = Optimizer::new(config.seed(seed).budget(1000).method::<M>()).unwrap();
        let cost = |&[gain, other]: &[f64; 2]| {
            ((gain / best).ln() / width).hypot(1.0) + (other - 1.0).powi(2)
        };
        let mut highest = 0.0_f64;
        let answer = optimizer.run(|x| {
            highest = highest.max(x[0]);
            cost(x)
        });
        let left = cost(answer.point()) - 1.0;
        (left > 0.01).then(|| {
            format!("{left:.2} left; the gain went to {highest:.0}, and {best:.0} is best")
        })
    });
}

#[test]
fn a_capped_ramp_turns_back_when_the_cost_keeps_rising() {
    ramp_on_a_log_scale::<Adaptive>();
}

/// At 1e-6 the cost is 360 deviations above the start's.
#[test]
fn a_weak_parameter_on_a_log_scale_is_not_tried_at_zero() {
    at_most(0, 20, |seed, dice| {
        let config = Config::new([Param::new(100.0_f32).log_scale(), Param::new(0.0)]);
        let (mut optimizer, mut lowest) =
            (Optimizer::new(config.seed(seed).budget(3000)).unwrap(), f32::MAX);
        optimizer.run(|&[x, y]| {
            lowest = lowest.min(x);
            0.02 * (x / 200.0).ln().powi(2) + (y - 1.0).powi(2) + 0.02 * dice.normal() as f32
        });
        (lowest < 1e-6).then(|| format!("it asked for {lowest:e}"))
    });
}

#[test]
fn a_grid_cell_is_always_asked_for_as_the_same_number() {
    let config = Config::new([Param::new(0.3_f64).resolution(0.1).bounds(0.0, 0.7)]).budget(30);
    let mut asked = Vec::new();
    Optimizer::new(config).unwrap().run(|&[x]| {
        asked.push(x);
        (x - 0.5).powi(2)
    });
    asked.sort_by(f64::total_cmp);
    asked.dedup();
    assert!(asked.windows(2).all(|pair| pair[1] - pair[0] > 0.05), "{asked:?}");
}
