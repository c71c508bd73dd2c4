//! Fits whose sizes are drawn over several decades.

use std::array::from_fn;

use nalgebra::{SMatrix, SVector};

use crate::{in_f32, in_f64};

const SAMPLES: usize = 20;

fn decades(chance: &mut in_f64::Chance, low: f64, high: f64) -> f64 {
    chance.between(low.ln(), high.ln()).exp()
}

/// The textbook's bars, from the slopes of each residual and the least sum of squares.
fn true_bars<const K: usize>(slopes: impl Fn(usize) -> [f64; K], squares: f64) -> [f64; K] {
    let rows = (0..SAMPLES).map(|i| SVector::from(slopes(i)));
    let normal: SMatrix<f64, K, K> = rows.map(|row| row * row.transpose()).sum();
    let covariance = normal.try_inverse().unwrap() * squares / (SAMPLES - K) as f64;
    from_fn(|i| covariance[(i, i)].sqrt())
}

fn is_near(found: f64, right: f64) -> bool {
    (0.67..1.5).contains(&(found / right))
}

#[test]
fn a_line_over_timestamps_is_fitted_with_true_bars() {
    use in_f64::*;
    assert_passes(95, |seed| {
        let mut chance = Chance::new(!seed);
        let (first, period) = (decades(&mut chance, 1e9, 2e12), decades(&mut chance, 1e-8, 1e-4));
        let (level, rise) = (decades(&mut chance, 1.0, 1e3), decades(&mut chance, 0.1, 10.0));
        let data: [f64; SAMPLES] = from_fn(|i| level + rise * (i as f64 + 0.4 * chance.normal()));
        let run = fit(config(&[0.0, 1.0].map(Param::new)), seed, 2000, |&[a, b, ..], _| {
            samples(|i| a + b * first * (1.0 + period * i) - data[i as usize])
        });
        // About the middle of the times, the level and the slope are independent.
        let times = samples(|i| (i - 9.5) * first * period);
        let (mean, slope) = (data.iter().sum::<f64>() / 20.0, dot(&times, &data) / squares(&times));
        let least = squares(&minus(&times.map(|time| mean + slope * time), &data));
        let [_, bar] = true_bars(|i| [1.0, times[i]], least);
        let (found, bars) = (answer(&run)[1], run.uncertainty());
        require!(run.status() == Status::Converged, run.status(), found, slope);
        require!((found - slope).abs() <= 0.1 * bar, found, slope, bar);
        require!(bars.is_some_and(|bars| is_near(bars[1], bar)), bars, bar);
        Ok(())
    });
}

/// A Lorentzian of this height, centre and width.
fn peak([height, centre, width]: [f64; 3], at: f64) -> f64 {
    height / (1.0 + ((at - centre) / width).powi(2))
}

/// Fits a noisy peak in `f32` with default steps, from a rough guess.
fn fit_peak(seed: u64, truth @ [height, centre, width]: [f64; 3]) -> in_f32::Verdict {
    let mut chance = in_f64::Chance::new(seed);
    let places = in_f64::samples(|i| centre + 0.4 * width * (i - 9.5));
    let data = places.map(|at| peak(truth, at) + 0.01 * height * chance.normal());
    let misses = |x: [f64; 3]| in_f64::minus(&places.map(|at| peak(x, at)), &data);
    let widen = |x: &in_f32::Point| -> [f64; 3] { from_fn(|i| x[i].into()) };
    let guess = [0.75 * height, centre - 0.3 * width, 1.5 * width];
    let config = in_f32::config(&guess.map(|start| in_f32::Param::new(start as f32)));
    let run = in_f32::fit(config, seed, 2000, |x, _| misses(widen(x)).map(|miss| miss as f32));

    let (mut found, bars) = (widen(&in_f32::answer(&run)), run.uncertainty());
    found[2] = found[2].abs();
    let least = in_f64::squares(&misses(found));
    require!(least <= in_f64::squares(&misses(truth)), found, truth, run.status());
    let slopes = |i: usize| {
        let [height, centre, width] = found;
        let (away, shape) = ((places[i] - centre) / width, peak(found, places[i]) / height);
        let flank = 2.0 * height * shape * shape * away / width;
        [shape, flank, flank * away]
    };
    let right = true_bars(slopes, least);
    let are_true = |bars| (0..3).all(|i| is_near(widen(&bars)[i], right[i]));
    require!(bars.is_some_and(are_true), bars, right);
    Ok(())
}

#[test]
fn a_narrow_peak_far_from_zero_has_true_bars() {
    in_f32::assert_passes(95, |seed| {
        let mut chance = in_f64::Chance::new(!seed);
        let centre = decades(&mut chance, 10.0, 1e6);
        let width = centre * decades(&mut chance, 2e-4, 1e-2);
        fit_peak(seed, [decades(&mut chance, 0.1, 1e3), centre, width])
    });
}

#[test]
fn a_very_low_peak_is_fitted_with_default_steps() {
    in_f32::assert_passes(95, |seed| {
        let mut chance = in_f64::Chance::new(!seed);
        let (height, width) = (decades(&mut chance, 1e-8, 1e-3), decades(&mut chance, 0.1, 3.0));
        fit_peak(seed, [height, chance.between(-3.0, 3.0), width])
    });
}
