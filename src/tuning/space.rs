//! Coordinates, steps, bounds and grids.

use crate::math::float::Float;

/// The least move that counts, in roundings of a coordinate and in cells of its grid.
#[derive(Clone, Copy)]
pub struct Span {
    pub roundings: f32,
    pub cells: f32,
}

/// A bound's coordinate lies this many roundings out, so that it gives the very bound.
pub const BOUND_ROUNDINGS: f32 = 2.0;
/// A move that ends within this many of its own roundings of a bound was aimed at it.
pub const LANDING_ROUNDINGS: f32 = 8.0;
/// While the cost responds, no probe is longer than this many steps...
pub const NEAREST_HORIZON: f32 = 4.0;
/// ...or this many times the way come so far, so that divergence shows soon.
pub const HORIZON_OF_TRAVEL: f32 = 2.0;
/// On stairs the next step down may lie further off, so a gainless search looks this many times as far.
pub const STAIR_HORIZONS: f32 = 4.0;

/// Five steps cross a bounded range, so that the first probes see its shape.
pub const DEFAULT_STEP_OF_RANGE: f32 = 0.2;
/// Without a range, the start's size is the only hint of scale.
pub const DEFAULT_STEP_OF_START: f32 = 0.5;
/// A range this many times the start's size means "no limit", not a scale.
pub const WIDEST_TELLING_RANGE: f32 = 1e6;
/// A step of fewer roundings than this could not be divided further.
pub const STEP_ROUNDINGS: f32 = 16.0;
/// A multiple of the resolution, typed or computed, is off by no more roundings than this.
pub const GRID_ROUNDINGS: f32 = 4.0;
/// Below two cells, the grid's staircase hides the slope.
pub const SHORTEST_CELLS: f32 = 2.0;
/// Rounding is reckoned as if no coordinate were nearer to zero than this many steps. Otherwise
/// an optimum at zero is polished down to the subnormals.
pub const NEAR_ZERO: f32 = 1.0 / 16.0;
/// A plateau is probed this many steps wide before it is called flat.
pub const LONGEST_STEPS: f32 = 1000.0;
/// A parameter or cost within this share of overflow has run off.
pub const NEAR_OVERFLOW: f32 = 1.0 / 1024.0;

/// A search goes on undisturbed if its steps change by less than this factor, as default ones do with
/// their bounds.
pub const LIKE_STEPS: f32 = 2.5;

/// No coordinate is larger. Here a rounding is a thousand steps, yet squares do not overflow.
pub fn far<T: Float>() -> T {
    T::of(1024.0) / T::EPSILON
}
