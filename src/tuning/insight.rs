//! Error bars, predictions and findings.

/// The model predicts up to this many times as far as its furthest point.
pub const SIGHT: f32 = 2.0;
/// Error bars are given once the gain left is below this many σ, or this share of an exact fit's total.
pub const NEAR_GAIN: f32 = 10.0;
pub const NEAR_SHARE: f32 = 0.01;
/// They are scaled by this: the centre averages more points than are remembered, and a fit has more
/// variances that may be off.
pub const ALLOWANCE: f32 = 0.8;
pub const ALLOWANCE_IN_A_FIT: f32 = 1.1;
/// The priors' floors allow for far more than a smooth cost does, so their doubt counts for this share.
pub const PRIOR_SHARE: f32 = 0.1;
/// A leave-one-out error widens them by no more than this many variances: beyond, it is an outlier.
pub const WILDEST: f32 = 9.0;
/// A curvature counts as low by this many of its errors, down to this share of itself and this many
/// roundings of the largest.
pub const BEND_ERRORS: f32 = 0.5;
pub const SOFTEST: f32 = 0.01;
pub const LEAST_BEND_ROUNDINGS: f32 = 10.0;
/// Without noise, one below this many of those errors is too coarse for a bar.
pub const RESOLVED: f32 = 10.0;
/// A direction is held by a wall if it has less than this share of its give.
pub const HELD_SHARE: f32 = 0.3;
/// The slope of a cost beside residuals counts as this share as uncertain as theirs.
pub const COST_SHARE: f32 = 0.01;
/// A parameter has no effect if a step changes the cost by less than this share of what the most
/// telling one does, and by less than this many σ.
pub const NO_EFFECT_SHARE: f32 = 0.05;
pub const NO_EFFECT_NOISE: f32 = 2.0;
/// Its error bar is at least this many steps.
pub const IDLE_BAR: f32 = 2.0;
/// The sensor has frozen after this many moves that changed nothing, and many more than before.
pub const FROZEN_MOVES: u16 = 8;
/// A target is out of reach if it is further than this many times the gain that is left.
pub const OUT_OF_REACH: f32 = 100.0;
