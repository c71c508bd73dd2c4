//! A fit ends at its optimum, with no bias from noise or from wide probes.

use std::array::from_fn;

use super::bell::Bell;
use crate::in_f64::*;

const NOISE: f64 = 0.01;

#[test]
fn a_noisy_bell_is_not_biased() {
    assert_passes(95, |seed| {
        let bell = Bell::new(seed);
        let run = fit(Bell::config(300), seed, PATIENCE, |x, e| {
            bell.residuals(x).map(|r| r + NOISE * e.normal())
        });
        // A regression on just three of the 300 readings would average one variance.
        let variances = squares(&bell.residuals(&answer(&run))) / NOISE.powi(2);
        require!(variances <= 1.0, variances, run.status());
        Ok(())
    });
}

#[test]
fn a_noisy_bell_with_a_regularising_residual_is_not_biased() {
    assert_passes(95, |seed| {
        let bell = Bell::new(seed);
        let [exact, noisy] = [0.0, NOISE].map(|noise| {
            let run = fit(Bell::config(300), seed, PATIENCE, |x, e| -> [f64; 13] {
                let misses = bell.residuals(x);
                from_fn(|i| misses.get(i).map_or(0.1 * x[0], |miss| miss + noise * e.normal()))
            });
            squares(&bell.residuals(&answer(&run))) + (0.1 * answer(&run)[0]).powi(2)
        });
        let variances = (noisy - exact) / NOISE.powi(2);
        require!(variances <= 3.0, variances);
        Ok(())
    });
}

#[test]
fn an_exact_bell_stops_soon_after_its_total_has_nine_digits() {
    assert_passes(95, |seed| {
        let (bell, mut totals) = (Bell::new(seed), Vec::new());
        let run = fit(Bell::config(2000), seed, PATIENCE, |x, _| {
            let mut same = Chance::new(seed);
            let residuals = bell.residuals(x).map(|r| r + 0.001 * same.normal());
            totals.push(squares(&residuals));
            residuals
        });
        let best = run.solution().value().unwrap();
        let found = 1 + totals.iter().position(|&total| total <= best * (1.0 + 1e-9)).unwrap();
        require!(totals.len() <= found + 60, found, totals.len());
        Ok(())
    });
}

#[test]
fn clipped_residuals_converge_only_where_half_a_step_gains_nothing() {
    assert_passes(75, |seed| {
        let plant = SkewedBowl::<4>::new(seed);
        let residuals = |x: &Point| plant.residuals(x).map(|r| r.clamp(-0.5, 0.5));
        let run = fit(plant.config(2000), seed, PATIENCE, |x, _| residuals(x));
        let gains = (0..4).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]).map(|(axis, side)| {
            let mut probe = answer(&run);
            probe[axis] = (probe[axis] + side).clamp(-5.0, 5.0);
            squares(&residuals(&answer(&run))) - squares(&residuals(&probe))
        });
        near_best_if_converged(run.status(), gains.fold(0.0, f64::max), 0.01)
    });
}

#[test]
fn nearly_parallel_columns_give_the_slope_and_no_false_bar() {
    // A line through samples whose times are seconds since 1970.
    let errors = |&[a, b, ..]: &Point| {
        samples(|i| a + b * (1.7e9 + 60.0 * i) - (20.0 + 0.25 * i + 0.1 * scatter(i)))
    };
    assert_passes(95, |seed| {
        let run = fit(config(&[0.0, 1.0].map(Param::new)), seed, 5000, |x, _| errors(x));
        let (slope, bar) = (answer(&run)[1], run.uncertainty().map(|bars| bars[1]));
        require!((slope - 0.004_103_2).abs() <= 5e-5, slope, run.status());
        require!(bar.is_none_or(|bar| (2.5e-5..=1e-4).contains(&bar)), bar);
        Ok(())
    });
}
