//! Noticing noise, lag, drift and a frozen sensor.

/// Values of one point that differ by fewer ε|f| than this are the same.
pub const SAME_ROUNDINGS: f32 = 4.0;
/// A repeat further off than this many σ is not ordinary noise, and a third value decides.
pub const DISAGREEMENT: f32 = 5.0;
/// Of the two gaps between three noisy values, the wider is rarely this many times the other.
pub const GAP_RATIO: f32 = 8.0;
/// A coarse sensor's reading that is off by up to this many of its steps is noise, and not wild.
pub const COARSE_GRAINS: f32 = 2.5;
/// Its noise is at least this share of a step, as for any rounding: 1/√12.
pub const DEVIATION_OF_GRAIN: f32 = 0.29;
/// σ for each unit of mean absolute difference between two samples: √π/2.
pub const DEVIATION_OF_DIFFERENCE: f32 = 0.886;
/// After a fall of this many σ, the noise may be another...
pub const LONG_FALL: f32 = 30.0;
/// ...so σ then rests on this many repeats...
pub const SHORTEST_MEMORY: u8 = 2;
/// ...and otherwise on up to this many, or a σ that is low by chance makes luck look real.
pub const LONGEST_MEMORY: u8 = 32;
/// A repeat is calm if it shows at most this share of σ, as one in six does by chance.
pub const CALM_SHARE: f32 = 0.25;
/// After this many calm repeats running, σ is out of date, or came from outliers.
pub const CALM_REPEATS: u8 = 5;
/// A change of this many σ is real.
pub const SIGNIFICANT: f32 = 4.0;
/// The differences between visits are averaged over this many, so that a warm-up is forgotten.
pub const REVISIT_MEMORY: u8 = 8;
/// This many show roughly how much of the noise is slow.
pub const REVISITS_TO_KNOW: u8 = 4;
/// Their variance exceeds that of readings in a row by up to this/m by chance, for m of them.
pub const CHANCE_WANDER: f32 = 8.0;
/// The plant drifts if they are this many times σ.
pub const DRIFT_RATIO: f32 = 4.0;
/// A first reading lags if it keeps this share of a significant change, and of the one from the reading
/// before...
pub const LAG_OF_DOUBT: f32 = 0.65;
pub const LEAST_LAG: f32 = 0.05;
/// ...and the sensor does once that has happened this many times more often than not.
pub const LAGS: u8 = 2;
/// It has frozen if moves change nothing for this many times as long as they ever did.
pub const FROZEN_TIES: u16 = 2;
