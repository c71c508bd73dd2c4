//! A slanted plane through a landscape's optimum, and a slope that presses the cost against it.
//!
//! So the best point within the limit is known, and still costs 0.

use crate::landscape::Landscape;

/// The deviation of the gauge's noise, where the start's excess is −1.
pub const NOISE: f64 = 0.01;
/// The slope's share of the start's cost.
const PRESSURE: f64 = 0.25;

/// False if the start is the optimum, since it would then lie on the limit.
pub fn has_room(land: &Landscape) -> bool {
    land.start != land.optimum
}

/// From −1 at the start to 0 on the limit.
pub fn excess(land: &Landscape, point: &[f64]) -> f64 {
    let [here, start, optimum] = [point, &land.start, &land.optimum].map(|x| x.iter().sum::<f64>());
    (here - optimum) / (optimum - start)
}

pub fn pressed_cost(land: &Landscape, point: &[f64]) -> f64 {
    (1.0 - PRESSURE) * land.cost(point) - PRESSURE * excess(land, point)
}
