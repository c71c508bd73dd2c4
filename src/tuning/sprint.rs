//! Sprints.

use super::space::Span;

/// A slope probe is this share of the stride: short, so that a wrong c₀ hardly biases it.
pub const PROBE_OF_STRIDE: f32 = 1e-4;
/// A slope probe moves some coordinate this far, for a slope good to 1%, or 10% on a grid.
pub const SLOPE_SPAN: Span = Span { roundings: 100.0, cells: 8.0 };
/// c₀h² of a slope probe stays above this many σ: a longer one would be biased by more.
pub const SLOPE_SIGNAL: f32 = 5.0;
/// c₀ falls to this many times the curvature along a step. A margin keeps it still in a curved
/// valley, where the curvature comes and goes.
pub const STIFFNESS: f32 = 2.0;
/// It falls to no less than this share in one step: a lower curvature is an inflection.
pub const FLATTEST: f32 = 0.05;
/// Powell's damping: the curvature learned along a step is at least this share of c₀.
pub const DAMPING: f32 = 0.5;
/// A larger change of slope than this many strides is an outlier or a cliff, not a curvature.
pub const LARGEST_BEND: f32 = 1e5;
/// A line starts at most this many strides out.
pub const LONGEST_STRIDE: f32 = 2.0;
/// A line is poor if it gains less than this share of what the slopes promised.
pub const POOR_SHARE: f32 = 0.1;
/// This many poor lines running show that the slopes mislead.
pub const POOR_STEPS: u8 = 5;
/// A sprint with fewer good lines did not pay, and the wait for the next one doubles.
pub const GOOD_STEPS: u8 = 4;
/// A move shorter than this share of the probes changes the slopes by less than their error.
pub const SECANT_PROBES: f32 = 0.5;
