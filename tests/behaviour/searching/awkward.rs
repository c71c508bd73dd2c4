//! Rigs that read exactly, but whose start, step or range is awkward.

use crate::in_f32::*;

#[test]
fn a_saddle_at_the_start_is_left() {
    let cost = |&[x, y, ..]: &Point| (x * y - 1.0).powi(2);
    assert_passes(99, |seed| {
        let run = run(config(&[FREE; 2]), seed, 400, |point, _| cost(point));
        require!(cost(&answer(&run)) < 1e-4, run.solution(), run.status());
        Ok(())
    });
}

#[test]
fn a_wide_range_is_crossed_without_diverging() {
    assert_passes(99, |seed| {
        let config = config(&[Param::new(0.0).bounds(0.0, 6e9)]);
        let run = run(config, seed, 400, |&[x, ..], _| (x / 2.4e9 - 1.0).powi(2));
        require!((answer(&run)[0] / 2.4e9 - 1.0).abs() <= 0.01, run.solution(), run.status());
        require!(run.status() != Status::Diverging);
        Ok(())
    });
}

#[test]
fn a_tiny_parameter_is_tuned_with_no_step_given() {
    assert_passes(99, |seed| {
        let config = config(&[Param::new(3e-15), Param::new(0.0)]);
        let cost = |&[x, y, ..]: &Point| (x / 1e-15 - 5.0).powi(2) + (y - 1.0).powi(2);
        let run = run(config, seed, 400, |point, _| cost(point));
        require!((answer(&run)[0] / 5e-15 - 1.0).abs() <= 0.01, run.solution(), run.status());
        Ok(())
    });
}

#[test]
fn a_step_finer_than_the_floats_grows() {
    assert_passes(95, |seed| {
        let cost = |&[x, y, ..]: &Point| (x - 4_000_010.0).powi(2) + (y + 2.0).powi(2);
        let run = run(stepping(0.001, [4e6, 0.0]), seed, 1000, |point, _| cost(point));
        let [x, y, ..] = answer(&run);
        require!((x - 4_000_010.0).abs() <= 1.0 && (y + 2.0).abs() <= 0.1, x, y, run.status());
        Ok(())
    });
}

#[track_caller]
fn assert_solves_rosenbrock(param: Param<f32>) {
    assert_passes(99, |seed| {
        let run = run(config(&[param; 2]), seed, 2000, |point, _| bent_valley(point));
        require!(
            bent_valley(&answer(&run)) < 1e-3,
            run.solution(),
            run.status(),
            run.evaluations()
        );
        Ok(())
    });
}

#[test]
fn a_default_step_far_too_long_is_shortened() {
    assert_solves_rosenbrock(Param::new(0.5).bounds(0.0, 1000.0));
}

#[test]
fn a_given_step_far_too_long_is_shortened() {
    assert_solves_rosenbrock(Param::new(0.5).step(1e5));
}

#[test]
fn restarts_cover_the_range() {
    let cost = |&[x, ..]: &Point| -(-(x - 3.0).powi(2)).exp() - 2.0 * (-(x - 17.0).powi(2)).exp();
    assert_passes(95, |seed| {
        let config = config(&[Param::new(2.0).step(0.5).bounds(0.0, 20.0)]);
        let run = run(config.on_stall(Stall::Restart), seed, 300, |point, _| cost(point));
        require!((answer(&run)[0] - 17.0).abs() <= 0.01, run.solution(), run.restarts());
        Ok(())
    });
}

#[test]
fn restarts_reach_a_peak_that_the_slope_leads_away_from() {
    let config = config(&[Param::new(50.0).bounds(0.0, 100.0)]).maximize().on_stall(Stall::Restart);
    assert_passes(95, |seed| {
        let resonance = |u: f32| u / (1.0 + u * u);
        let run = run(config, seed, 300, |&[x, ..], _| resonance((x - 93.0) / 4.0));
        require!((answer(&run)[0] - 97.0).abs() <= 0.1, run.solution(), run.restarts());
        Ok(())
    });
}

#[test]
fn a_start_that_fails_is_left() {
    let cost = |point: &Point| match &point[..4] {
        shares if shares.iter().sum::<f32>() > 1.0 => f32::NAN,
        shares => shares.iter().map(|x| (x - 0.1).powi(2)).sum(),
    };
    assert_passes(95, |seed| {
        let config = config(&[Param::new(0.6).step(0.1).bounds(0.0, 1.0); 4]);
        let run = run(config, seed, 600, |point, _| cost(point));
        require!(cost(&answer(&run)) < 1e-4, run.solution(), run.status(), run.evaluations());
        Ok(())
    });
}
