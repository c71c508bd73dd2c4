//! Surveys. A line's tilt and bend are the odd and even parts of its two rises. The lean is the RMS
//! tilt over the mean bend.

use super::space::Span;

/// On a grid the next cell will do, since both sides are probed.
pub const PAIR_SPAN: Span = Span { roundings: 4.0, cells: 1.0 };
/// A side with less than this share of the probe's room tells too little, and both go on the other.
pub const SHORTEST_SIDE: f32 = 0.3;
/// A failed probe counts as this many times the other side's rise, which steers away but not far.
pub const FAILURE_RISE: f32 = 3.0;
/// h shrinks by this share in a round, over the patience: slowly enough to average the ripples.
pub const NARROWING: f32 = 0.05;
/// The bend counts as at least this many times the spread of the rises. Among ripples it is
/// mostly chance, and a small one would throw the point far.
pub const BEND_OF_SPREAD: f32 = 1.5;
/// A column shrinks by this share of its excess bend: about five rounds outvote a ripple.
pub const LEARNING_RATE: f32 = 0.2;
/// Below this lean the point is well centred at this width...
pub const CALM_LEAN: f32 = 0.5;
/// ...so h also shrinks by this power of the shortfall.
pub const HASTE: f32 = 0.05;
/// Below this lean no ripples are left, and sweeps and sprints finish sooner.
pub const SMOOTH_LEAN: f32 = 0.03;
/// A round with no rise above this many σ saw only noise.
pub const LEAST_SIGNAL: f32 = 4.0;
