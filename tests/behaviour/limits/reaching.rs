//! The answer is the best point that meets the limits, and few experiments break them.

use super::{ON_DISC, assert_converges, between, disc, guarded, inside};
use crate::in_f32::*;

#[test]
fn from_a_start_inside() {
    assert_converges(inside, &ON_DISC, |point| [disc(point)]);
}

#[test]
fn from_a_start_outside() {
    assert_converges(|seed| between(-6.0, 6.0, seed), &ON_DISC, |point| [disc(point)]);
}

#[test]
fn from_a_start_outside_where_the_cost_is_least() {
    assert_converges(|_| config(&[from(1.0); 2]), &ON_DISC, |point| [disc(point)]);
}

#[test]
fn around_a_region_that_is_shut_out() {
    let hole = |&[x, y, ..]: &Point| [1.0 - (x - 1.3).powi(2) - (y - 1.0).powi(2)];
    assert_converges(|seed| between(-2.0, 0.0, seed), &[0.3, 1.0], hole);
}

#[test]
fn where_the_limit_is_not_in_the_way() {
    assert_converges(inside, &[1.0; 2], |point| [disc(point) - 3.0]);
}

#[test]
fn four_digits_take_ten_rounds() {
    let least = bowl(&ON_DISC);
    let digits = median((0..100).map(|seed| {
        let excess =
            |length| bowl(&answer(&guarded(inside(seed), seed, length, |x| [disc(x)]))) - least;
        (excess(0) / excess(30).max(1e-9)).log10()
    }));
    println!("a disc: {digits:.1} digits in 10(n + 1) experiments");
    assert!(digits >= 4.3, "{digits}");
}

#[test]
fn at_most_one_experiment_in_four_breaks_a_limit() {
    let (mut broken, mut all) = (0, 0);
    for seed in seeds(100) {
        run_readings(inside(seed).limits::<LIMITS>(), seed, 150, |point, _| {
            (broken, all) = (broken + u32::from(disc(point) > 0.0), all + 1);
            reply(bowl(point), &[], &[disc(point)])
        });
    }
    println!("a disc: {broken} of {all} experiments break the limit");
    assert!(4 * broken <= all, "{broken} of {all}");
}
