//! Rounds of the methods that have no memory.

/// A value is measured again if it rises by this many times the recent differences...
pub const WILD_RISE: f32 = 1000.0;
/// ...or falls by this many: a false low does more harm, and true ones are rarer.
pub const WILD_FALL: f32 = 10.0;
/// The cost counts as stairs for this many rounds after two points gave the same value.
pub const TIE_ROUNDS: u8 = 4;
/// The rounds have stalled after this many quiet ones running; one or two can be bad luck.
pub const QUIET_ROUNDS: u8 = 3;
/// On a kink or a stair the probes never fall quiet, so this many gainless rounds count too.
pub const GAINLESS_ROUNDS: u8 = 25;
/// Under noise they stall after this many without progress. By then the averaging has left a gain
/// of about Nσ/1000.
pub const NOISY_ROUNDS: u8 = 100;
/// The share of a move that is kept is 1/(1 + this·idle rounds). It falls slower than a mean's, in
/// case c₀ is too high.
pub const GAIN_FALL: f32 = 0.5;
