//! The step response of a set of gains, and the figures that describe it.

use crate::motor::{LOAD_TICK, PERIOD, Trial};

/// The shaft has settled once it stays this close to its goal of 1 rad.
const SETTLED_RAD: f32 = 0.02;
pub const MS_PER_TICK: f32 = 1e3 * PERIOD;

pub struct Response {
    pub gains: [f32; 3],
    /// The angle at each tick.
    pub angles: Vec<f32>,
    pub cost: f32,
}

impl Response {
    pub fn record(gains: [f32; 3]) -> Self {
        let mut trial = Trial::new(gains);
        let mut angles = Vec::new();
        loop {
            angles.push(trial.angle);
            if let Some(cost) = trial.tick() {
                return Self { gains, angles, cost };
            }
        }
    }

    pub fn overshoot_percent(&self) -> f32 {
        self.unloaded().iter().map(|angle| 100.0 * (angle - 1.0)).fold(0.0, f32::max)
    }

    /// `None` if the shaft had not settled when the load came.
    pub fn settling_ms(&self) -> Option<f32> {
        let angles = self.unloaded();
        let ticks = angles.iter().rposition(|angle| (angle - 1.0).abs() > SETTLED_RAD)? + 1;
        (ticks < angles.len()).then_some(ticks as f32 * MS_PER_TICK)
    }

    fn unloaded(&self) -> &[f32] {
        &self.angles[..self.angles.len().min(LOAD_TICK)]
    }
}
