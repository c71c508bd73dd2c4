//! Limits with each kind of parameter, goal and policy, and with residuals.

use super::{ON_DISC, assert_converges, disc, guarded, inside};
use crate::in_f32::*;

#[test]
fn a_corner_of_a_bound_and_a_limit_is_reached() {
    let problem = |_| config(&[FREE.bounds(-1.0, 0.6), FREE]);
    assert_converges(problem, &[0.6, 0.8], |point| [disc(point)]);
}

#[test]
fn log_scales_reach_the_limit() {
    let problem = |_| config(&[Param::new(0.01).log_scale(), Param::new(30.0).log_scale()]);
    assert_converges(problem, &ON_DISC, |point| [disc(point)]);
}

#[test]
fn a_grid_ends_on_the_last_cell_inside() {
    let problem = |_| config(&[from(-2.0).resolution(0.25), FREE]);
    assert_converges(problem, &[0.5, 1.0], |&[x, ..]| [x - 0.7]);
}

#[test]
fn move_caps_reach_the_limit() {
    let problem = |_| config(&[from(-2.0).max_move(0.1), FREE.max_move(0.1)]);
    assert_converges(problem, &ON_DISC, |point| [disc(point)]);
}

#[test]
fn maximizing_turns_the_cost_over_and_not_the_limits() {
    assert_passes(95, |seed| {
        let config = inside(seed).maximize().limits::<LIMITS>();
        let run = run_readings(config, seed, 1000, |x, _| reply(x[0] + x[1], &[], &[disc(x)]));
        let point = answer(&run);
        require!(gap(&point, &ON_DISC) < 0.01 && disc(&point) <= 0.0, point, run.status());
        require!(run.solution().value() == Some(point[0] + point[1]), run.solution());
        Ok(())
    });
}

#[test]
fn a_target_counts_only_inside_the_limits() {
    for (target, status) in [(0.2, Status::TargetReached), (0.1, Status::Converged)] {
        let run = guarded(config(&[from(1.0); 2]).target(target), 0, 1000, |point| [disc(point)]);
        assert_eq!(run.status(), status);
        assert!(disc(&answer(&run)) <= 0.0 && bowl(&answer(&run)) <= 0.2);
    }
}

#[test]
fn restarts_find_the_better_side_of_a_region_that_is_shut_out() {
    assert_passes(95, |seed| {
        let config = config(&[from(-3.0).bounds(-4.0, 4.0)]).on_stall(Stall::Restart);
        let run = guarded(config, seed, 500, |&[x, ..]| [(x + 2.0) * (2.0 - x)]);
        require!((2.0..2.01).contains(&answer(&run)[0]), run.solution(), run.restarts());
        Ok(())
    });
}

#[test]
fn tracking_follows_a_limit_that_tightens() {
    // While the limit overtakes the centre, the answer is a probe that lies further inside.
    assert_passes(85, |seed| {
        let (config, mut most) = (inside(seed).on_stall(Stall::Track).limits::<LIMITS>(), 0.8);
        let run = run_readings(config, seed, 1000, |point, _| {
            most -= 5e-4;
            reply(bowl(point), &[], &[point[0] - most])
        });
        require!(gap(&answer(&run), &[most, 1.0]) < 0.1, run.solution(), most);
        Ok(())
    });
}

#[test]
fn a_fit_within_limits_takes_twenty_rounds() {
    assert_passes(95, |seed| {
        let config = inside(seed).residuals::<FEW_RESIDUALS>().limits::<FEW_LIMITS>();
        let run = run_readings(config, seed, 60, |point @ &[x, y, ..], _| {
            reply(0.0, &[x - 1.0, y - 1.0, 3.0 * (x - y)], &[disc(point)])
        });
        let point = answer(&run);
        require!(gap(&point, &ON_DISC) < 1e-3 && disc(&point) <= 0.0, point, run.status());
        Ok(())
    });
}
