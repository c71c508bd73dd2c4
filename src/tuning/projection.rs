//! The projection within bounds and limits.

/// It gives up after adding this many rows for each column, since rounding could cycle.
pub const PASSES: usize = 3;
/// A row that is crossed by fewer roundings of the step than this is met.
pub const CROSSING_ROUNDINGS: f32 = 8.0;
/// A row within this many roundings of the span of the active ones depends on them.
pub const DEPENDENT_ROUNDINGS: f32 = 30.0;
