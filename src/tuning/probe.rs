//! The length of probes, in every method.

use super::space::Span;

/// h changes by at most these factors in a round, so that one odd round does no harm.
pub const FASTEST_SHRINK: f32 = 0.2;
pub const FASTEST_GROWTH: f32 = 4.0;
/// Differences under this many ε|f| are rounding. c₀h² stays above it.
pub const VALUE_ROUNDINGS: f32 = 30.0;
/// c₀h² stays above this many σ, so that a measured curvature means something.
pub const CURVATURE_SIGNAL: f32 = 10.0;
/// A probe moves some coordinate this far, so that it lands about where it was aimed.
pub const POINT_SPAN: Span = Span { roundings: 4.0, cells: super::space::SHORTEST_CELLS };
/// A measured curvature is believed up to this factor from c₀: outliers and kinks give any value.
pub const CURVATURE_RANGE: f32 = 16.0;
/// Lines slide along a bound that is within this share of a probe: they could hardly cross it.
pub const NEAR_ROW: f32 = 0.25;
