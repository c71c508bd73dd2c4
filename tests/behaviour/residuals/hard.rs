//! Totals that planes describe poorly or only in part.

use std::array::from_fn;

use super::{decay, scattered};
use crate::in_f32::*;

#[test]
fn fewer_residuals_than_parameters_are_brought_to_zero_near_the_start() {
    let errors = |&[a, b, c, d, e]: &Point| [a + b - 1.0, c - d * d - 1.0, a + c + e - 2.0];
    assert_passes(99, |seed| {
        let config = config(&[FREE; N]).residuals::<FEW_RESIDUALS>().limits::<FEW_LIMITS>();
        let run = run_readings(config, seed, 60, |point, _| reply(0.0, &errors(point), &[]));
        require!(squares(&errors(&answer(&run))) < 1e-6, run.solution());
        require!(gap(&answer(&run), &[0.0; N]) < 5.0, run.solution());
        Ok(())
    });
}

/// The planes at the start know nothing of the wall, and aim far behind it.
#[test]
fn a_fit_closes_in_on_a_steep_wall() {
    assert_passes(95, |seed| {
        let wall = 0.4 + 0.004 * (seed % 100) as f32;
        let errors = |&[x, y, ..]: &Point| [x - 9.0, y - 1.0, 1e4 * (x - wall).max(0.0).sqrt()];
        let run = fit(config(&[FREE; 2]), seed, 24, |point, _| errors(point));
        require!(answer(&run)[0] > wall - 0.05, wall, run.solution());
        Ok(())
    });
}

/// The total is (x + y − 3)² + weight·(x² + y²).
#[track_caller]
fn assert_weighs(weight: f32) {
    assert_passes(99, |seed| {
        let config = config(&[from(4.0), from(-2.0)]).residuals::<RESIDUALS>();
        let cost = |&[x, y, ..]: &Point| weight * (x * x + y * y);
        let run = run_readings(config, seed, 300, |x, _| reply(cost(x), &[x[0] + x[1] - 3.0], &[]));
        let point = answer(&run);
        require!(gap(&point, &[3.0 / (2.0 + weight); 2]) < 0.01, point, run.status());
        let total = cost(&point) + squares(run.residuals().unwrap());
        require!(
            (run.solution().value().unwrap() / total - 1.0).abs() < 1e-5,
            total,
            run.solution()
        );
        Ok(())
    });
}

#[test]
fn a_regulariser_chooses_among_equal_fits() {
    assert_weighs(0.01);
}

#[test]
fn a_cost_may_be_most_of_the_total() {
    assert_weighs(100.0);
}

/// Up to a part in ten thousand of the total, and a millionth of the first one.
#[track_caller]
fn assert_ends_as_well_as_one_number(
    problem: impl Fn(u64) -> Config<f32, N>,
    residuals: impl Fn(&Point) -> [f32; RESIDUALS],
) {
    let total = |point: &Point| squares(&residuals(point));
    assert_passes(95, |seed| {
        let first = total(&answer(&Tuner::new(problem(seed)).unwrap()));
        let theirs = total(&answer(&run(problem(seed), seed, 2000, |point, _| total(point))));
        let run = fit(problem(seed), seed, 2000, |point, _| residuals(point));
        let ours = total(&answer(&run));
        require!(ours <= 1.0001 * theirs + 1e-6 * first, ours, theirs, run.evaluations());
        require!(run.status() == Status::Converged, run.status());
        Ok(())
    });
}

#[test]
fn large_residuals_end_as_well_as_one_number() {
    // Brown and Dennis's function, whose least total is far from 0.
    let errors = |&[a, b, c, d, _]: &Point| {
        let at = |t: f32| (a + t * b - t.exp()).powi(2) + (c + d * t.sin() - t.cos()).powi(2);
        from_fn(|i| at((i + 1) as f32 / 6.0))
    };
    assert_ends_as_well_as_one_number(|_| config(&[25.0, 5.0, -5.0, -1.0].map(Param::new)), errors);
}

#[test]
fn a_kink_at_the_optimum_ends_as_well_as_one_number() {
    let errors = |&[x, y, z, ..]: &Point| {
        let errors = [1.0 + (x - 1.0).abs(), 0.5 + (y - 2.0).abs(), z - x];
        reply::<RESIDUALS, 0>(0.0, &errors, &[]).1
    };
    assert_ends_as_well_as_one_number(scattered, errors);
}

#[test]
fn a_sensor_that_saturates_ends_as_well_as_one_number() {
    assert_ends_as_well_as_one_number(scattered, |point| decay(point).map(|r| r.clamp(-0.7, 0.7)));
}
