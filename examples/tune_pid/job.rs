//! The tuning job, which the host and the firmware share: what to tune, and how to measure it.

use vmrp::{Config, Param};

use crate::motor::Trial;

/// Kp in V/rad, Ki in V/(rad·s) and Kd in V·s/rad, from a rough first guess.
pub const PARAMS: [Param<f32>; 3] = [
    Param::new(2.0).step(5.0).bounds(0.0, 200.0),
    Param::new(20.0).step(50.0).bounds(0.0, 2000.0),
    Param::new(0.1).step(0.2).bounds(0.0, 5.0),
];
pub const CONFIG: Config<f32, 3> = config(PARAMS);

/// Adds the job's settings to any parameters.
pub const fn config<const N: usize>(params: [Param<f32>; N]) -> Config<f32, N> {
    Config::new(params).seed(1).budget(150)
}

/// A run must end below this cost. The lowest known is 6.16.
pub const GOOD_COST: f32 = 7.0;

/// Runs a whole trial. NaN means that the drive tripped.
pub fn measure(gains: &[f32; 3]) -> f32 {
    let mut trial = Trial::new(*gains);
    loop {
        if let Some(cost) = trial.tick() {
            return cost;
        }
    }
}
