//! Two standard errors either way cover the truth in 90 to 99% of runs.

use std::array::from_fn;

use crate::in_f32::*;

const NOISE: f32 = 0.05;

/// The value's claim, then those of three parameters whose optimum is at 1.
fn claims<const R: usize>(run: &Reader<R, 0>, truth: f32) -> [Claim; 4] {
    let solution = run.solution();
    let [a, b, c] = parameter_claims(run, &[1.0; 3]);
    [(solution.value().unwrap() - truth, solution.std_error()), a, b, c]
}

/// The errors of a parabola at points from −1 to 1.
fn parabola(&[a, b, c, ..]: &Point) -> [f32; RESIDUALS] {
    let at = |t: f32| (a - 1.0) + (b - 1.0) * t + (c - 1.0) * t * t;
    from_fn(|i| at(2.0 * i as f32 / (RESIDUALS - 1) as f32 - 1.0))
}

#[test]
fn in_a_round_bowl_in_mid_run() {
    assert_covers(|seed| {
        let run = run(config(&[FREE; 3]), seed, 200, |point, e| bowl(point) + NOISE * e.normal());
        claims(&run, bowl(&answer(&run)))
    });
}

#[test]
fn in_a_tilted_bowl_with_unlike_steps() {
    let valley = Ellipsoid::<3>::new(30.0, &mut Chance::new(0));
    let config = config(&[FREE.step(0.3), from(2.0).step(3.0), FREE.bounds(-5.0, 5.0)]);
    assert_covers_up_to(1.0, |seed| {
        let run =
            run(config, seed, 1000, |point, e| valley.cost(&head(point)) + NOISE * e.normal());
        claims(&run, valley.cost(&head(&answer(&run))))
    });
}

#[test]
fn in_a_fit_whose_every_experiment_is_noisy() {
    assert_covers_up_to(0.998, |seed| {
        let noisy = |point: &Point, e: &mut Chance| parabola(point).map(|r| r + NOISE * e.normal());
        let run = fit(config(&[FREE; 3]), seed, 100, noisy);
        // The noise adds its variance to the mean of each square.
        claims(&run, squares(&parabola(&answer(&run))) + RESIDUALS as f32 * NOISE * NOISE)
    });
}

#[test]
fn in_a_fit_to_data_that_were_measured_once() {
    assert_covers(|seed| {
        let run = fit(config(&[FREE; 3]), seed, 200, |point, _| {
            let mut same = Chance::new(seed);
            parabola(point).map(|residual| residual + NOISE * same.normal())
        });
        let [_, params @ ..] = claims(&run, 0.0);
        params
    });
}

/// The third parameter is ignored, and the fourth is fixed.
fn check_ignored(bars: Option<Point>) -> Result<(), String> {
    require!(bars.is_some_and(|[x, y, idle, ..]| idle >= 1.0 && idle > 10.0 * x.max(y)), bars);
    require!(bars.is_some_and(|bars| bars[3] == 0.0), bars);
    Ok(())
}

#[test]
fn a_parameter_that_the_cost_ignores_is_uncertain_by_a_step_or_more() {
    assert_passes(95, |seed| {
        let cost = |&[x, y, ..]: &Point, e: &mut Chance| bowl(&[x, y]) + NOISE * e.normal();
        check_ignored(run(config(&[FREE; 3]), seed, 500, cost).uncertainty())
    });
}

#[test]
fn a_parameter_that_the_residuals_ignore_is_uncertain_by_a_step_or_more() {
    // The rest have a trust region so small that noise hides every slope.
    assert_passes(95, |seed| {
        let run = fit(config(&[FREE; 3]), seed, 200, |&[a, b, ..], e| {
            parabola(&[a, b, 1.0, 1.0, 1.0]).map(|residual| residual + NOISE * e.normal())
        });
        check_ignored(run.uncertainty())
    });
}

#[test]
fn nothing_is_claimed_before_it_is_known() {
    for length in [0, 1] {
        let run = run(config(&[FREE; 3]), 0, length, |point, e| bowl(point) + NOISE * e.normal());
        assert_eq!((run.solution().std_error(), run.uncertainty()), (None, None));
    }
}

#[test]
fn an_exact_value_has_no_error() {
    let run = run(config(&[FREE; 3]), 0, 2000, |point, _| bowl(point));
    assert_eq!((run.status(), run.solution().std_error()), (Status::Converged, Some(0.0)));
}
