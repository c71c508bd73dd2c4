//! Tracking along a limit.

use crate::in_f64::*;

#[test]
fn follows_an_optimum_that_slides_by_a_step_in_a_thousand_experiments() {
    assert_mostly("worst lag in steps", 0.5, |seed| {
        let plant = SkewedBowl::<2>::new(seed);
        let config = config(&[FREE; 2]).seed(seed).on_stall(Stall::Track);
        let mut run = Optimizer::new(config.limits::<LIMITS>()).unwrap();
        let lags = (1..=3000).map(|time| {
            let shift = [plant.normal[1], -plant.normal[0]].map(|x| x * 0.001 * f64::from(time));
            drive_readings(&mut run, 1, |x| {
                reply(plant.cost(&minus(x, &shift)), &[], &[plant.excess(x)])
            });
            distance(&minus(&answer(&run), &shift), &plant.corner)
        });
        lags.collect::<Vec<_>>()[500..].iter().copied().fold(0.0, f64::max)
    });
}
