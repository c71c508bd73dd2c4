//! A price is how much better the cost could be for each unit by which a limit were eased.

use super::{disc, guarded, inside};
use crate::in_f32::*;

/// √2 − 1, from the slopes of the bowl and of the disc where they touch.
const OF_DISC: f32 = 0.414_213_57;

/// Each price is within a tenth of the one expected, and so exactly 0 if that is.
#[track_caller]
fn assert_prices<const K: usize>(expected: [f32; K], limits: impl Fn(&Point) -> [f32; K]) {
    assert_passes(95, |seed| {
        let prices = guarded(inside(seed), seed, 1000, &limits).prices();
        let is_near = |(found, expected): (&f32, f32)| (found - expected).abs() <= 0.1 * expected;
        require!(prices.is_some_and(|prices| prices.iter().zip(expected).all(is_near)), prices);
        Ok(())
    });
}

#[test]
fn only_a_limit_in_the_way_has_one() {
    assert_prices([0.0, OF_DISC], |point| [point[0] - 0.9, disc(point)]);
}

#[test]
fn noise_leaves_it_within_a_third() {
    assert_passes(90, |seed| {
        let run = run_readings(inside(seed).limits::<LIMITS>(), seed, 200, |point, e| {
            reply(bowl(point) + 0.01 * e.normal(), &[], &[disc(point) + 0.01 * e.normal()])
        });
        let prices = run.prices();
        require!(prices.is_some_and(|all| (all[0] / OF_DISC - 1.0).abs() < 1.0 / 3.0), prices);
        Ok(())
    });
}

#[test]
fn at_a_corner_each_has_its_own_in_its_own_unit() {
    assert_prices([1.0, 1.5e-3], |&[x, y, ..]| [x - 0.5, 1e3 * (y - 0.25)]);
}

#[test]
fn duplicates_share_one() {
    assert_passes(95, |seed| {
        let prices = guarded(inside(seed), seed, 1000, |point| [disc(point); 3]).prices();
        require!(
            prices.is_some_and(|all| (all.iter().sum::<f32>() / OF_DISC - 1.0).abs() < 0.1),
            prices
        );
        Ok(())
    });
}

#[test]
fn it_is_positive_when_maximizing_too() {
    let config = inside(0).maximize().limits::<LIMITS>();
    let run = run_readings(config, 0, 1000, |point, _| reply(-bowl(point), &[], &[disc(point)]));
    assert!((run.prices().unwrap()[0] / OF_DISC - 1.0).abs() < 0.1, "{:?}", run.prices());
}

#[test]
fn there_is_none_before_a_measurement() {
    let run = guarded(inside(0), 0, 0, |point| [disc(point)]);
    assert_eq!((run.prices(), run.limits()), (None, None));
}
