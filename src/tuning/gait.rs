//! The choice between sweeps, sprints and stencils.

/// Sweeps between sprints that paid: enough to form a momentum line.
pub const WAIT: u8 = 2;
/// After a round that gained this many σ, the noise is too small to spoil a sprint.
pub const OUTRUN: f32 = 20.0;
/// A run opens with a sweep if its value is above this many σ, since that sizes each step best.
pub const FIRST_SWEEP_ABOVE: f32 = 20.0;
/// Sweeps go on while the value is above this many σ: such noise usually shrinks with the cost, and
/// averaging it is then waste...
pub const SWEEP_ABOVE: f32 = 64.0;
/// ...unless this many rounds have gained nothing, which shows that the cost only has an offset.
pub const SWEEP_IDLE_ROUNDS: u8 = 32;
