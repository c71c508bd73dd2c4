//! Limits need no care in how they are written.

use std::array::from_fn;

use super::{ON_DISC, assert_converges, disc, inside};
use crate::in_f32::*;

#[test]
fn constant_limits_that_are_met_do_not_matter() {
    assert_converges(inside, &ON_DISC, |point| [0.0, -1e30, disc(point), -1e-30]);
}

#[test]
fn duplicates_do_not_matter() {
    assert_converges(inside, &ON_DISC, |point| {
        [1.0, 1.0, 3.0, 0.01].map(|unit| unit * disc(point))
    });
}

#[test]
fn any_units_will_do() {
    for unit in [1e-20, 1e-6, 1e6, 1e20] {
        assert_converges(inside, &ON_DISC, |point| [unit * disc(point)]);
    }
}

#[test]
fn a_corner_of_limits_in_unlike_units_is_reached() {
    assert_converges(inside, &[0.25, 0.5], |&[x, y, ..]| [1e-9 * (x - 0.25), 1e9 * (x + y - 0.75)]);
}

#[test]
fn more_limits_than_parameters_may_meet_at_one_corner() {
    let fan = |&[x, y, ..]: &Point| -> [f32; LIMITS] {
        from_fn(|i| 0.3 * i as f32).map(|angle| angle.cos() * (x - 0.5) + angle.sin() * (y - 0.5))
    };
    assert_converges(inside, &[0.5; 2], fan);
}

#[test]
fn every_parameter_may_be_held_by_a_limit() {
    let limits = |point: &Point| -> [f32; LIMITS] {
        from_fn(|i| point.get(i).map_or(point.iter().sum::<f32>() - 3.0, |x| x - 0.5))
    };
    assert_converges(|_| config(&[FREE; N]), &[0.5; N], limits);
}

#[test]
fn a_limit_that_reads_the_same_wherever_it_is_well_met_is_kept() {
    // As an overshoot does, which is 0 for every slow response.
    assert_converges(inside, &ON_DISC, |point| [disc(point).max(-0.05)]);
}

#[test]
fn a_narrow_band_is_followed() {
    let band = |&[x, y, ..]: &Point| [x + y - 1.0, 0.99 - x - y];
    assert_converges(inside, &[0.5; 2], band);
}
