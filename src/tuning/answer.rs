//! Which point is the answer, and how often that is checked. A round is n + 1 experiments.

/// A centre that is worse than the answer by this many standard errors is given up.
pub const REJECTION: f32 = 3.0;
/// The answer beats the start, or what a restart inherits, by this many.
pub const SURELY_BETTER: f32 = 2.0;
/// It gives way to the start again if its lead falls to this many.
pub const STILL_BETTER: f32 = 0.7;
/// A lead of this many is worth another reading.
pub const HOPEFUL_ERRORS: f32 = 1.5;
/// A step that may gain this many reaches a target sooner than repeats confirm it.
pub const WORTH_A_STEP: f32 = 3.0;
/// A target is met by this many, since luck has many tries...
pub const TARGET_ERRORS: f32 = 4.0;
/// ...and by this many before it is known how much of the noise is slow.
pub const EARLY_TARGET_ERRORS: f32 = 5.0;
/// After one visit, that noise counts as this many times what revisits have shown.
pub const HIDDEN_WANDER: f32 = 2.0;
/// Under noise the answer is inside each limit by this many...
pub const LIMIT_ERRORS: f32 = 3.0;
/// ...or has met them all this many times, and as many again for each breach.
pub const PASSES: u32 = 7;
/// An answer's value rests on at most this many readings, so that old ones fade.
pub const LONGEST_MEAN: u16 = 64;
/// One that is no clear gain needs a reading for this many rounds between two checks, up to this many.
pub const READING_ROUNDS: usize = 2;
pub const FIRM_READINGS: usize = 4;
/// A noisy run ends with this many, for a value good to a fifth of the noise.
pub const LAST_READINGS: u16 = 24;
/// Where noise hides every neighbour's rise, the answer and the start are compared by this many each.
pub const CONTRAST_READINGS: u16 = 32;
/// Those readings did not choose the answer, so this many errors show a gain.
pub const CONTRAST_ERRORS: f32 = 2.5;
/// Student's t at 95% is about 1 + this/m times the normal's, for a σ from m differences.
pub const STUDENT: f32 = 1.8;
/// A centre that has risen by this many σ shows a change of the plant, or an earlier false low.
pub const SHIFT: f32 = 8.0;
/// Repeats that must all reach the target, where a fault could have done so once.
pub const CONFIRMATIONS: u8 = 3;
/// The limits are sized by the first n readings and this many more, which reach along every axis.
pub const EARLY_READINGS: usize = 4;

/// Exact readings are first checked after this many rounds, which is when lag would begin to matter...
pub const FIRST_CHECK_ROUNDS: usize = 2;
/// ...and then when the run is this many times as long: each repeat that agrees makes lag less likely.
pub const CHECK_GROWTH: usize = 4;
/// Other readings are checked after a round and this many more experiments...
pub const CHECK_BASE: usize = 1;
/// ...but about this often in a run, whose gains slow down...
pub const CHECKS_IN_A_RUN: usize = 12;
/// ...and at least once in this many rounds, since the plant may change.
pub const LONGEST_CHECK_ROUNDS: usize = 8;
/// A centre is checked at once if it has gained this many times what is left: it will stay for a while.
pub const ARRIVAL: f32 = 10.0;
/// One check in this many returns to the answer, which shows drift and slow noise.
pub const REVISIT_PERIOD: u8 = 4;
/// A check that is undecided goes on for up to one in this many of the experiments since the last...
pub const QUOTA_SHARE: usize = 2;
/// ...but may take this many readings, and no more than this many.
pub const LEAST_QUOTA: usize = 4;
pub const LARGEST_QUOTA: usize = 32;
/// Points from outside are checked at most once in this many rounds, so that they starve no run.
pub const AUDIT_ROUNDS: usize = 4;
