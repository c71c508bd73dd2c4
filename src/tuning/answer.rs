//! Which point is the answer.

/// A centre that is worse than the answer by this many standard errors is given up.
pub const REJECTION: f32 = 3.0;
/// Under noise the answer is inside each limit by this many standard errors.
pub const LIMIT_ERRORS: f32 = 2.0;
/// New readings make at least this share of the answer's value, so that old ones fade.
pub const LEAST_SHARE: f32 = 0.02;
/// A centre that has risen by this many σ shows a change of the plant, or an earlier false low.
pub const SHIFT: f32 = 8.0;
/// Repeats that must all reach the target, where noise or a fault could have done so once.
pub const CONFIRMATIONS: u8 = 3;
/// A centre may also be worse by this many times the drift seen in its round, which it outlasts.
pub const DRIFT_ALLOWANCE: f32 = 2.0;
/// The value's error bar is widened by this much, since σ itself is only estimated: Student's t
/// for a dozen repeats is about 1.1 times the normal's at 95%.
pub const VALUE_ERROR_ALLOWANCE: f32 = 1.1;
