//! Restarts.

/// A hop moves each parameter up to this many steps: one rarely leaves the basin.
pub const HOP_STEPS: f32 = 2.0;
/// Restarts for each unit of a survey's patience, so that hops get about half of the evaluations.
pub const HOPS: u8 = 8;
/// With few parameters hops are quick, so up to this many come before the first survey.
pub const FIRST_HOPS: u64 = 3;
/// One hop in this many stays near the solution in a parameter that has a range. The others
/// may land anywhere in it.
pub const NEAR_HOP_PERIOD: u64 = 4;
/// A survey's first probes move each parameter by about this many steps, which spans the ripples.
pub const SURVEY_WIDTH: f32 = 0.45;
/// A restart's pace is taken after this many times n + 1 experiments.
pub const PACE_ROUNDS: usize = 2;
/// It lags if it has closed less than this share of its gap to the solution...
pub const LAGGING_SHARE: f32 = 0.03;
/// ...and is given up after this many such paces running: polishing a worse minimum is waste.
pub const LAGGING_PACES: u8 = 3;
/// With few parameters, single readings find a better basin sooner than searches do, so a far hop takes
/// up to this many over n² first.
pub const SCAN: usize = 32;
