//! The step response of a set of gains, without noise.

use crate::motor::{Figures, Trial};

pub struct Response {
    pub gains: [f32; 3],
    /// At each tick.
    pub angles: Vec<f32>,
    pub currents: Vec<f32>,
    pub figures: Figures,
}

impl Response {
    pub fn record(gains: [f32; 3]) -> Self {
        let mut trial = Trial::new(gains);
        let (mut angles, mut currents) = (Vec::new(), Vec::new());
        loop {
            angles.push(trial.angle);
            currents.push(trial.current);
            if let Some(figures) = trial.tick() {
                return Self { gains, angles, currents, figures };
            }
        }
    }
}
