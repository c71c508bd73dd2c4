//! What real rigs do besides adding fresh noise to each reading.

use crate::sensor::Sensor;

pub const FLAWS: [(&str, Flaw); 5] = [
    ("lag", Flaw::Lag(0.7)),
    ("backlash", Flaw::Backlash(0.02)),
    ("slow-noise", Flaw::SlowNoise { deviation: 0.03, correlation: 0.95 }),
    ("clipped", Flaw::Limit(|excess| excess.max(0.0))),
    ("pass-fail", Flaw::Limit(f64::signum)),
];

/// Reads the cost of every flawed rig.
pub const SENSOR: Sensor = Sensor::Additive(0.01);

#[derive(Clone, Copy)]
pub enum Flaw {
    /// This share of each reading is that of the last experiment that did not fail.
    Lag(f64),
    /// An actuator moves only once its setting is this many steps away.
    Backlash(f64),
    /// More noise, correlated from each reading to the next: AR(1).
    SlowNoise { deviation: f64, correlation: f64 },
    /// A [limit](crate::limit) is in the way, and the gauge shows this of its noisy excess.
    Limit(fn(f64) -> f64),
}
