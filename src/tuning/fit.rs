//! Fits to residuals. The blur is their noise over their curvature, and the haze is twice the
//! deviation of the total. A slope's doubt is given as the length over which it would change so much.

use super::space::Span;

// The planes

/// A slope is taken to change by this share of itself in a step, as it does if steps are well chosen.
pub const BEND: f32 = 0.3;
/// An axis whose probes all failed counts as probed this many steps away, so that it is probed again.
pub const UNKNOWN_PROBE: f32 = 10.0;
/// The blur counts as no more than this, so that level planes overflow nothing.
pub const MOST_BLUR: f32 = 100.0;
/// A miss of this many times the expected one is a glitch: noise alone never gets so far.
pub const SURPRISE: f32 = 6.0;
/// Each glitch counts 2 and each other reading −1. Beyond this, the planes themselves hold one.
pub const SURPRISES: u8 = 4;
/// Kalman's update may lose this many roundings of a variance.
pub const DOUBT_ROUNDINGS: f32 = 8.0;
/// A probe needs only a rough direction.
pub const POWER_ITERATIONS: usize = 4;
/// The noise follows each repeat by this share: one of many residuals is nearly enough...
pub const NOISE_RATE: f32 = 0.3;
/// ...and is at most this many times the last, since it may shrink with them.
pub const NOISE_EXCESS: f32 = 3.0;

// Probes

/// The first probes, in steps: short enough for a plane to hold...
pub const FIRST_PROBE: f32 = 0.1;
/// ...or, under noise, long enough to rise above it.
pub const NOISY_FIRST_PROBE: f32 = 1.5;
/// A later probe is this share of the step, so that its own bend hardly enters.
pub const PROBE_OF_STEP: f32 = 0.1;
/// It is at least this many √ε of the point, since residuals are rounded more coarsely than that...
pub const PROBE_ROUNDINGS: f32 = 10.0;
/// ...and this many times the root of the blur, where the errors of noise and of bending balance...
pub const PROBE_OF_BLUR: f32 = 3.0;
/// ...but noise lengthens it to no more than this many steps.
pub const LONGEST_NOISY_PROBE: f32 = 2.0;
/// The downhill side is probed if it has this share of the other's room: it may gain as well.
pub const ROOMY_SIDE: f32 = 0.7;
/// A first probe that fails is tried on the other side, at this share of its length...
pub const RETRY: f32 = 0.3;
/// ...down to this share, which takes five experiments.
pub const SHORTEST_RETRY: f32 = 0.01;

// Steps

/// Any move that changes the point is worth its experiment.
pub const FIT_SPAN: Span = Span { roundings: 1.0, cells: 0.5 };
/// The first step moves each parameter by up to about this many steps.
pub const FIRST_REACH: f32 = 2.0;
/// Slopes below this many ε of the steepest are rounding.
pub const LEAST_DAMPING: f32 = 10.0;
/// Under noise, this share of a slope's variance damps the step.
pub const NOISE_DAMPING: f32 = 0.1;
/// The damping is sought in this many passes, which bounds the call's time...
pub const PASSES: usize = 6;
/// ...and grows by this much after one in which the projection failed.
pub const DAMPING_GROWTH: f32 = 100.0;
/// A step within this many times the reach is near enough: the reach is itself a guess.
pub const REACH_SLACK: f32 = 1.1;
/// Under a move cap a step is at most this many probes long, since the way there teaches nothing.
pub const LONGEST_WALK: f32 = 4.0;
/// A step that gains this share of its promise lets the next be this many times as long...
pub const GOOD_SHARE: f32 = 0.7;
pub const GROWTH: f32 = 1.5;
/// ...and one that gains less than this share cuts the next to this. As in any trust region,
/// but with slower growth, since an overshoot costs an experiment and spoils the planes.
pub const POOR_SHARE: f32 = 0.1;
pub const AFTER_POOR: f32 = 0.5;
/// A step that multiplies the squares by this much has left the planes, and they do not learn it...
pub const WILD: f32 = 2.25;
/// ...and the next is cut to this share, as after a failure.
pub const AFTER_WILD: f32 = 0.25;
/// A poor step is blamed on the slopes if their doubt is above this share of its length...
pub const STALE: f32 = 1.0;
/// ...and this share of the shortest probe, or a probe would not lessen it.
pub const STALE_OF_PROBE: f32 = 1.5 * BEND;
/// A gain of this many hazes is no luck...
pub const FORESEEN_HAZES: f32 = 3.0;
/// ...and one within this many times its promise is no glitch.
pub const FORESEEN_EXCESS: f32 = 2.0;
/// A step that promises less than this share of the total's rounding could not be judged.
pub const SETTLED_ROUNDING: f32 = 0.2;

// Handing over

/// Lowering the squares by this share is progress...
pub const PROGRESS: f32 = 0.01;
/// ...and this many times N + 2 experiments without any would have paid for several other rounds.
pub const PATIENCE: usize = 8;
/// Noise of this many hazes in the total comes from the cost, which the planes cannot average.
pub const FOREIGN_NOISE: f32 = 2.0;
/// The other gaits begin with this many times the last move, which had been cut short.
pub const HANDOVER_STRIDES: f32 = 4.0;
/// The fit returns once they have taken this share off the total: it is then somewhere else.
pub const RETURN_SHARE: f32 = 0.5;

// What the user reads

/// A slope is unseen if its square is within this many times its variance...
pub const UNSEEN_SLOPE: f32 = 3.0;
/// ...or, without noise, if it is within this many ε of the steepest.
pub const UNSEEN_ROUNDINGS: f32 = 300.0;
/// Its parameter then has an error of this many steps, which is three default ranges.
pub const UNSEEN_ERROR: f32 = 15.0;
/// No curvature of the metric is below this many Nε of the largest, so that it can be inverted.
pub const FLATTEST_DIRECTION: f32 = 8.0;
