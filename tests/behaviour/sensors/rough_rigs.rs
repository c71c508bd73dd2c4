//! Rigs whose readings are noisy, wild or missing.

use crate::in_f32::*;

#[test]
fn noise_near_a_bound_does_not_move_the_answer_off_the_optimum() {
    assert_passes(95, |seed| {
        let config = config(&[Param::new(0.2).bounds(0.0, 1.0)]);
        let run = run(config, seed, 1000, |&[x, ..], e| (x - 0.2).powi(2) + 0.01 * e.normal());
        require!((answer(&run)[0] - 0.2).abs() <= 0.05, run.solution(), run.status());
        Ok(())
    });
}

#[test]
fn the_answer_in_a_bent_valley_is_good_and_has_the_value_reported() {
    let cost = |&[x, y, ..]: &Point| (x * y - 4.0).powi(2);
    assert_passes(99, |seed| {
        let config = config(&[Param::new(1.0).step(0.5).bounds(0.1, 10.0); 2]);
        let run = run(config, seed, 400, |point, e| cost(point) + 0.3 * e.normal());
        let (truth, value) = (cost(&answer(&run)), run.solution().value());
        require!(truth < 0.3, truth, run.status());
        require!(value.is_some_and(|value| (value - truth).abs() <= 0.6), value, truth);
        Ok(())
    });
}

#[test]
fn dropouts_never_reach_a_target() {
    assert_passes(99, |seed| {
        let mut count = 0;
        let run = run(config(&[FREE; 4]).target(0.5), seed, 400, |point, chance| {
            count += 1;
            if chance.strikes(0.02) || count == 1 + seed % 10 { 0.0 } else { 1.0 + bowl(point) }
        });
        require!(run.status() != Status::TargetReached, run.evaluations());
        Ok(())
    });
}

#[test]
fn noise_never_reaches_a_target() {
    assert_passes(99, |seed| {
        let config = config(&[FREE; 4]).target(0.7);
        let run = run(config, seed, 800, |point, e| 1.0 + bowl(point) + 0.3 * e.normal());
        require!(run.status() != Status::TargetReached, run.evaluations(), run.solution());
        Ok(())
    });
}

#[test]
fn a_noisy_grid_converges_on_the_best_cell() {
    assert_passes(95, |seed| {
        let config = config(&[Param::new(-4.0).bounds(-10.0, 10.0).resolution(1.0); 4]);
        let run = run(config, seed, 400, |point, e| bowl(point) + 0.01 * e.normal());
        require!(run.status() == Status::Converged, run.status(), run.solution());
        require!(answer(&run) == [1.0; N], run.solution());
        require!(run.solution().value().is_some_and(|value| value.abs() <= 0.04), run.solution());
        Ok(())
    });
}

#[test]
fn noise_that_grows_with_the_cost_is_overcome() {
    assert_passes(95, |seed| {
        let config = padded::<LARGE>(&[FREE; 8]);
        let run =
            run(config, seed, 1600, |point, e| (bowl(point) + 0.1) * (1.0 + 0.5 * e.normal()));
        require!(bowl(&answer(&run)) < 0.8, bowl(&answer(&run)), run.status(), run.evaluations());
        Ok(())
    });
}

#[test]
fn a_peak_on_a_noisy_plain_is_not_lost() {
    assert_passes(99, |seed| {
        let config = config(&[FREE.bounds(-5.0, 5.0); 2]).maximize();
        let run = run(config, seed, 1000, |point, e| (-bowl(point) / 4.0).exp() + 0.1 * e.normal());
        require!(bowl(&answer(&run)) < 0.5, run.solution(), run.status(), run.evaluations());
        Ok(())
    });
}

#[test]
fn an_outage_is_outlasted() {
    assert_passes(99, |seed| {
        let mut counts = 0..;
        let run = run(config(&[FREE; 2]).maximize(), seed, 200, |point, e| match counts.next() {
            Some(30..=69) => f32::NAN,
            _ => (-bowl(point) / 2.0).exp() + 0.01 * e.normal(),
        });
        require!(bowl(&answer(&run)) < 0.1, run.solution(), run.status(), run.evaluations());
        Ok(())
    });
}

#[test]
fn a_dead_rig_is_flat_and_keeps_the_start() {
    assert_passes(95, |seed| {
        let run = run(config(&[FREE; 3]), seed, 1500, |_, e| 5.0 + 0.01 * e.normal());
        require!(run.status() == Status::Flat, run.status(), run.evaluations());
        require!(answer(&run)[..3] == [0.0; 3], run.solution());
        Ok(())
    });
}

#[test]
fn a_steep_penalty_does_not_hold_the_search_up() {
    let cost = |&[x, y, ..]: &Point| {
        (x - 5.0).powi(2) + (y - 5.0).powi(2) + 1e6 * (x - y - 1.5).max(0.0).powi(2)
    };
    assert_passes(95, |seed| {
        let run = run(config(&[FREE; 2]), seed, 60, |point, e| cost(point) + 0.01 * e.normal());
        require!(cost(&answer(&run)) < 0.1, run.solution(), run.status());
        Ok(())
    });
}

#[test]
fn a_run_with_correlated_noise_stops_by_itself() {
    assert_passes(95, |seed| {
        let mut wander = 0.0;
        let run = run(config(&[FREE; 4]), seed, 8000, |point, e| {
            wander = 0.9 * wander + 0.01 * e.normal();
            100.0 + bowl(point) + wander
        });
        require!(run.status() == Status::Converged, run.status(), run.evaluations());
        require!(bowl(&answer(&run)) < 0.02, run.solution(), run.evaluations());
        Ok(())
    });
}
