//! Tracking keeps the optimum.

use std::f64::consts::PI;

use vmrp::method::{Adaptive, Lean, Method};
use vmrp::{Config, Optimizer, Param, Stall};

use crate::support::{at_most, bowl, boxed, inside, rounded};

/// The optimum may jump at the 600th experiment.
fn track_with_a_rounding_sensor<M: Method>(step: f64, noise: f64, jumps: bool) {
    at_most(0, 10, |seed, dice| {
        let mut optimum = inside::<4>(dice);
        let config = boxed(seed).on_stall(Stall::Track).method::<M>();
        let mut optimizer = Optimizer::new(config).unwrap();
        for time in 0..3000 {
            if jumps && time == 600 {
                optimum = inside(dice);
            }
            let cost = bowl(optimizer.ask().point(), &optimum);
            optimizer.tell(rounded(cost + noise * dice.normal(), step));
        }
        let (cost, start) =
            (bowl(optimizer.solution().point(), &optimum), bowl(&[0.0; 4], &optimum));
        (cost > 0.1).then(|| format!("the answer costs {cost:.2}, and the start {start:.2}"))
    });
}

#[test]
fn tracking_with_a_rounding_sensor_stays_at_the_optimum_of_a_steady_plant() {
    track_with_a_rounding_sensor::<Adaptive>(0.01, 0.002, false);
}

/// A solar panel gives nothing at night, and nothing by day above its open-circuit voltage.
#[test]
fn capped_tracking_by_lean_comes_back_from_a_flat_stretch() {
    const DAY: u32 = 6000;
    let power = |volts: f64, sun: f64, celsius: f64| {
        let open_circuit = 38.0 - 0.12 * (celsius - 25.0) + 1.7 * sun.max(1e-9).ln();
        (volts * 9.0 * sun * (1.0 - ((volts - open_circuit) / 2.2).exp()).max(0.0)).max(0.0)
    };
    at_most(1, 40, |seed, dice| {
        let volts = Param::new(29.0).bounds(15.0, 40.0).step(0.5).max_move(0.5);
        let config = Config::new([volts]).maximize().on_stall(Stall::Track).seed(seed);
        let mut optimizer = Optimizer::new(config.method::<Lean>()).unwrap();
        let (mut celsius, mut taken, mut offered) = (45.0, 0.0, 0.0);
        for time in 0..3 * DAY {
            let sun = (0.9 * (PI * f64::from(time) / f64::from(DAY)).sin()).max(0.0);
            celsius += (20.0 + 35.0 * sun - celsius) / 3000.0;
            let [volts] = *optimizer.ask().point();
            let watts = power(volts, sun, celsius);
            optimizer.tell(volts * rounded(watts / volts + 0.01 * dice.normal(), 0.0025).max(0.0));
            if time > 2 * DAY {
                taken += watts;
                offered += (25..33)
                    .map(|volts| power(f64::from(volts), sun, celsius))
                    .fold(watts, f64::max);
            }
        }
        (taken < 0.9 * offered)
            .then(|| format!("{:.0}% of the second day's energy", 100.0 * taken / offered))
    });
}
