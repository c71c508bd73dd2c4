//! The tuning job, which the host and the firmware share: the fastest response within the limits.

use vmrp::method::Adaptive;
use vmrp::{Config, Optimizer, Param};

use crate::motor::Figures;

/// Three gains, no residuals and two limits.
pub type Tuner = Optimizer<f32, 3, Adaptive, 0, 2>;

pub const MAX_OVERSHOOT_PERCENT: f32 = 2.0;
pub const MAX_AMPS: f32 = 2.0;

/// Kp in V/rad, Ki in V/(rad·s) and Kd in V·s/rad, from a cautious first guess.
pub const PARAMS: [Param<f32>; 3] = [
    Param::new(3.0).step(2.0).bounds(0.0, 50.0),
    Param::new(10.0).step(20.0).bounds(0.0, 500.0),
    Param::new(0.2).step(0.05).bounds(0.0, 1.0),
];
pub const CONFIG: Config<f32, 3, Adaptive, 0, 2> = config(PARAMS).limits::<2>();

/// Adds the job's settings to any parameters. The noise is left for the optimizer to find.
pub const fn config<const N: usize>(params: [Param<f32>; N]) -> Config<f32, N> {
    Config::new(params).seed(1).budget(200)
}

/// A limit is met at 0 or below, and each keeps its own unit.
pub fn limits(figures: &Figures) -> [f32; 2] {
    [figures.overshoot_percent - MAX_OVERSHOOT_PERCENT, figures.peak_amps - MAX_AMPS]
}
