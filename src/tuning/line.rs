//! The line search.

/// A parabola is trusted this many times as far as its points reach.
pub const EXTRAPOLATION: f32 = 10.0;
/// Points closer than this share of the probe would fit a curvature to rounding and ripples.
pub const SEPARATION: f32 = 0.3;
/// A vertex within this share of the probe from step 0 is no accident of a ripple or a kink.
pub const CENTRED: f32 = 1e-3;
/// A probe that gains this many σ shows which side is downhill.
pub const CLEAR_GAIN: f32 = 2.0;
/// Without a vertex to aim at, a good step is stretched by this much.
pub const EXPANSION: f32 = 3.0;
/// After a failure, the next try is this much shorter.
pub const RETREAT: f32 = 0.25;
/// A third evaluation that promises less than this share of the gain is better spent on a new line.
pub const WORTHWHILE_SHARE: f32 = 0.3;
/// A curvature counts as at least this many σ/h², twice its error: a chance low would aim far off.
pub const LEAST_BEND: f32 = 5.0;
/// Under noise the vertex pools three values, so it wins unless its own is worse by this many σ.
pub const VERTEX_BENEFIT: f32 = 3.0;
/// With a known slope, this share of the parabola's gain ends the line.
pub const SUFFICIENT_SHARE: f32 = 0.9;
/// With a known slope, each try stays within these multiples of the last, in case of a kink.
pub const SHORTEST_RETRY: f32 = 0.2;
pub const LONGEST_RETRY: f32 = 2.5;
/// A parabola is false if its vertex changed the cost by less than this share of its promise.
pub const FALSE_PARABOLA: f32 = 0.1;
