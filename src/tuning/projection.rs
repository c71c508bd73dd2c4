//! The projection within bounds and limits.

/// It gives up after adding this many rows for each column, since rounding could cycle.
pub const PASSES: usize = 3;
/// A row that is crossed by fewer roundings of the step than this is met.
pub const CROSSING_ROUNDINGS: f32 = 8.0;
/// A row within this many roundings of the span of the active ones depends on them.
pub const DEPENDENT_ROUNDINGS: f32 = 30.0;
/// A limit gets a column of its own only if this share of it is outside the rows before.
pub const APART: f32 = 0.05;
/// A limit leaves a probe this share of its length, since a shorter one would teach nothing.
pub const LEAST_ROOM: f32 = 0.25;
