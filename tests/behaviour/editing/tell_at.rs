//! Experiments that were not asked for.

use vmrp::PointError;

use super::{assert_ends_at, converged};
use crate::in_f32::*;

const FAR: Point = [40.5, 1.5, 1.0, 1.0, 1.0];

/// The deeper well is at (40, 1), and cannot be seen from the start.
fn two_wells(&[x, y, ..]: &Point) -> f32 {
    bowl(&[x, y]).min(bowl(&[x - 39.0, y]) - 2.0)
}

#[test]
fn a_better_point_becomes_the_centre_at_any_moment() {
    for length in 0..80 {
        let mut optimizer = run(config(&[FREE; 2]), 0, length, |point, _| two_wells(point));
        optimizer.tell_at(&FAR, two_wells(&FAR)).unwrap();
        assert_ends_at(&mut optimizer, &[40.0, 1.0], two_wells);
    }
}

#[test]
fn a_better_point_becomes_the_centre_under_noise() {
    assert_passes(95, |seed| {
        let mut chance = Chance::new(seed);
        let mut noisy = |point: &Point| two_wells(point) + 0.05 * chance.normal();
        let mut optimizer = run(config(&[FREE; 2]), seed, seed as usize, |point, _| noisy(point));
        optimizer.tell_at(&FAR, noisy(&FAR)).unwrap();
        drive(&mut optimizer, 200, noisy);
        require!(two_wells(&answer(&optimizer)) < -1.9, optimizer.solution());
        Ok(())
    });
}

#[test]
fn a_better_point_is_reached_within_the_move_cap() {
    let mut optimizer = Tuner::new(config(&[FREE.max_move(2.0); 2])).unwrap();
    let mut last = *drive(&mut optimizer, 10, two_wells).last().unwrap();
    // The rig goes there and back, so the cap counts from the last query either way.
    optimizer.tell_at(&FAR, two_wells(&FAR)).unwrap();
    optimizer.tell_at(&last, two_wells(&last)).unwrap();
    assert_ends_at(&mut optimizer, &[40.0, 1.0], |point| {
        assert!(gap(point, &last) <= 2.0, "from {last:?} to {point:?}");
        last = *point;
        two_wells(point)
    });
}

#[test]
fn a_false_claim_is_not_confirmed_and_reaches_no_target() {
    for length in 0..80 {
        let mut optimizer = run(config(&[FREE; 2]).target(-1.0), 0, length, |point, _| bowl(point));
        assert_ne!(optimizer.tell_at(&FAR, -5.0), Ok(Status::TargetReached));
        assert_ends_at(&mut optimizer, &[1.0, 1.0], bowl);
        assert!(optimizer.solution().value() >= Some(0.0), "after {length}");
    }
}

#[test]
fn a_worse_or_failed_point_is_counted_and_changes_no_query() {
    for noise in [0.0, 0.01] {
        let mut chance = Chance::new(0);
        let mut plain = run(config(&[from(-1.0); 2]), 0, 1, |point, _| bent_valley(point));
        let mut edited = plain.clone();
        for count in 1..100 {
            edited.tell_at(&FAR, bent_valley(&FAR)).unwrap();
            edited.tell_at(&FAR, f32::NAN).unwrap();
            assert_eq!((edited.ask(), edited.solution()), (plain.ask(), plain.solution()));
            assert_eq!(edited.evaluations(), plain.evaluations() + 2 * count);
            assert_eq!(edited.failures(), count);
            let value = bent_valley(plain.ask().point()) + noise * chance.normal();
            assert_eq!(edited.tell(value), plain.tell(value));
        }
    }
}

#[test]
fn a_worse_point_leaves_a_finished_run_finished() {
    assert_eq!(converged(config(&[FREE; 2])).tell_at(&FAR, bowl(&FAR)), Ok(Status::Converged));
}

#[test]
fn a_point_that_is_not_admissible_is_refused_and_changes_nothing() {
    let params = [FREE.bounds(0.0, 2.0), from(1.0).log_scale(), FREE.resolution(0.5)];
    let mut optimizer = run(config(&params), 0, 9, |point, _| bowl(point));
    let before = format!("{optimizer:?}");
    let mut refusal = |index: usize, value| {
        let mut point = [1.0; N];
        point[index] = value;
        optimizer.tell_at(&point, -1.0).unwrap_err()
    };
    assert!(matches!(refusal(0, f32::NAN), PointError::NotFinite { index: 0, .. }));
    assert!(matches!(refusal(2, f32::INFINITY), PointError::NotFinite { index: 2, .. }));
    assert!(matches!(refusal(0, 2.0_f32.next_up()), PointError::OutOfBounds { index: 0, .. }));
    assert!(matches!(refusal(1, 0.0), PointError::OutOfBounds { index: 1, .. }));
    assert!(matches!(refusal(4, 1.5), PointError::OutOfBounds { index: 4, .. }));
    assert!(matches!(refusal(2, 0.7), PointError::OffGrid { index: 2, .. }));
    assert_eq!(format!("{optimizer:?}"), before);
    assert_eq!(Tuner::empty().tell_at(&[0.0; N], 0.0), Err(PointError::NotConfigured));
}

#[test]
fn with_readings_a_lower_point_leads_only_if_it_meets_the_limits() {
    for (most, end) in [(50.0, 40.0), (20.0, 1.0)] {
        let measure = |point: &Point| reply::<0, LIMITS>(two_wells(point), &[], &[point[0] - most]);
        let mut optimizer = run_readings(config(&[FREE; 2]).limits(), 0, 20, |x, _| measure(x));
        let (cost, residuals, limits) = measure(&FAR);
        optimizer.tell_readings_at(&FAR, cost, &residuals, &limits).unwrap();
        drive_readings(&mut optimizer, 1000, measure);
        assert!(gap(&answer(&optimizer), &[end, 1.0]) < 0.01, "{:?}", optimizer.solution());
    }
}
