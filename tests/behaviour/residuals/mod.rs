//! Experiments that give residuals.

in_both_floats!(magnitudes);

mod accidents;
mod accuracy;
mod bell;
mod error_bars;
mod hard;
mod model;
mod options;
mod scales;
mod speed;
mod stopping;

use std::array::from_fn;

use crate::in_f32::*;

const TRUTH: [f32; 3] = [2.0, 1.5, 0.5];
const START: [Param<f32>; 3] = [Param::new(1.0).step(0.5); 3];

/// The errors of a decay's height, rate and offset at each sample of a trace.
fn decay(&[height, rate, offset, ..]: &Point) -> [f32; RESIDUALS] {
    let trace = |[height, rate, offset]: [f32; 3], t: f32| height * (-rate * t).exp() + offset;
    from_fn(|i| 0.125 * i as f32).map(|t| trace([height, rate, offset], t) - trace(TRUTH, t))
}

/// Within a factor of two of the truth. From further off, a slope leads away to negative rates.
fn scattered(seed: u64) -> Config<f32, N> {
    let mut chance = Chance::new(!seed);
    config(&TRUTH.map(|truth| Param::new(truth * chance.between(0.5, 2.0)).step(0.5)))
}
