//! What a device reports for a cost, where the start's is 1 and the optimum's 0.

use kit::dice::Dice;

pub const SENSORS: [(&str, Sensor); 10] = [
    ("faint", Sensor::Additive(0.001)),
    ("plain", Sensor::Additive(0.03)),
    ("loud", Sensor::Additive(0.3)),
    ("2%", Sensor::Relative(0.02)),
    ("50%", Sensor::Relative(0.5)),
    ("heavy-tail", Sensor::HeavyTail),
    ("dropouts", Sensor::Dropouts),
    ("outage", Sensor::Outage),
    ("coarse-adc", Sensor::CoarseAdc),
    ("coin", Sensor::Coin),
];

/// Not among [`SENSORS`], which are noisy.
pub const EXACT: (&str, Sensor) = ("exact", Sensor::Additive(0.0));

#[derive(Clone, Copy)]
pub enum Sensor {
    /// Gaussian noise of this deviation.
    Additive(f64),
    /// Gaussian noise of this share of the reading.
    Relative(f64),
    /// Student's t with two degrees of freedom.
    HeavyTail,
    /// One reading in fifty is far too good.
    Dropouts,
    /// Every experiment fails for a while.
    Outage,
    /// Most repeats agree exactly.
    CoarseAdc,
    /// One match, lost or won.
    Coin,
}

pub struct Reading {
    pub value: f64,
    /// How far one ordinary reading strays.
    pub spread: f64,
}

impl Sensor {
    /// What an honest report of a point of this cost would say.
    pub fn typical(self, cost: f64) -> f64 {
        match self {
            Self::Coin => 0.95 - 0.85 * (-cost).exp(),
            // The offset keeps relative noise alive at the optimum.
            _ => cost + 0.1,
        }
    }

    /// `turn` counts the evaluations so far for each parameter.
    pub fn read(self, cost: f64, turn: f64, dice: &mut Dice) -> Reading {
        let (normal, uniform) = (dice.normal(), dice.uniform());
        let level = self.typical(cost);
        let reading = |value, spread| Reading { value, spread };
        let gaussian = |spread| reading(level + spread * normal, spread);
        match self {
            _ if cost.is_nan() => reading(f64::NAN, 0.0),
            Self::Additive(spread) => gaussian(spread),
            Self::Relative(share) => gaussian(share * level),
            Self::HeavyTail => reading(level + 0.03 * normal / (-uniform.ln()).sqrt(), 0.06),
            Self::Dropouts if uniform < 0.02 => reading(-1.0, 0.01),
            Self::Outage if (22.0..37.0).contains(&turn) => reading(f64::NAN, 0.01),
            Self::Dropouts | Self::Outage => gaussian(0.01),
            Self::CoarseAdc => reading(((level + 0.01 * normal) / 0.05).round() * 0.05, 0.03),
            Self::Coin => reading(f64::from(uniform < level), 0.5),
        }
    }
}
