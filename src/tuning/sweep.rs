//! Sweeps.

/// In the first sweep a step may be off by any factor whose square still fits a float.
pub const FIRST_CURVATURE_RANGE: f32 = 1e30;
/// It leaves no column longer than this many steps, however short another has become.
pub const LONGEST_COLUMN: f32 = 32.0;
/// A line that bounds have pushed aside speaks for its column only if it has this much of it.
pub const OWN_SHARE: f32 = 0.7;
/// Curvatures within this factor of c₀ say less than the steps do: they were measured far away.
pub const TRUSTED_RATIO: f32 = 1.5;
/// A column along which nothing could be measured shrinks by this much.
pub const BLOCKED_SHRINK: f32 = 0.5;
/// The factor is rescaled when its longest column is further than this from 1, so that h stays
/// roughly in steps and nothing overflows.
pub const SCALE_RANGE: f32 = 4.0;
/// Noise is ignored while c₀h² is above this many σ: it then hardly moves a vertex.
pub const FAINT_NOISE: f32 = 300.0;
/// A probe of fewer roundings than this gives no curvature to 1%, and the metric does not learn it.
pub const LEARNING_ROUNDINGS: f32 = 100.0;
/// Under noise no probe moves a parameter by more than this many steps, which make a difference...
pub const WIDEST: f32 = 1.5;
/// ...or this share of the way come so far, which shows that they were too short.
pub const WIDEST_OF_TRAVEL: f32 = 0.25;
/// A direction that is too wide shrinks to no less than this share in a round...
pub const FASTEST_NARROWING: f32 = 0.5;
/// ...and meanwhile may be this many times too wide, so that the others need not narrow with it.
pub const OVERWIDTH: f32 = 1.5;
