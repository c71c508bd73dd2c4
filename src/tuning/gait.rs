//! The choice between sweeps and sprints.

/// Sweeps between sprints that paid: enough to form a momentum line.
pub const WAIT: u8 = 2;
/// After a round that gained this many σ, the noise is too small to spoil a sprint.
pub const OUTRUN: f32 = 20.0;
