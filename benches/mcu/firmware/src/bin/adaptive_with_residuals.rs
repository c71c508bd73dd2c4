//! A fit: the height and place of overlapping peaks, from 32 samples of their sum.
#![no_std]
#![no_main]

use contenders::problem::{Problem, Readings};
use contenders::{CASE_BUDGET, N, TARGET, library};
use vmrp::Config;

const R: usize = 32;

/// Each pair of parameters is how far a peak's height and place are from their nominal values.
fn spectrum(point: &[f32; N], sample: usize) -> f32 {
    let at = (sample * 2 * N) as f32 / R as f32;
    let peaks = point.chunks_exact(2).enumerate().map(|(index, peak)| {
        let distance = at - (2.0 + 4.0 * index as f32 + peak[1]);
        (2.0 + peak[0]) / (1.0 + 0.5 * distance * distance)
    });
    peaks.sum()
}

struct Peaks;

impl Problem<R, 0> for Peaks {
    const CONFIG: Config<f32, N, Adaptive, R> = library::config(CASE_BUDGET).residuals();
    const GOAL: f32 = TARGET;

    fn measure(point: &[f32; N], _: u64, readings: &mut Readings<R, 0>) -> f32 {
        let truth = core::array::from_fn(|index| [1.5, 0.9, -0.8, -1.2, 0.4][index % 5]);
        for (sample, residual) in readings.residuals.iter_mut().enumerate() {
            *residual = spectrum(point, sample) - spectrum(&truth, sample);
        }
        readings.residuals.iter().map(|residual| residual * residual).sum()
    }
}

contenders::problem_program!(Peaks, R, 0);
