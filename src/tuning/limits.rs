//! Steps within measured limits.

/// Room is left for this many times the bend that a limit has shown, which varies with direction.
pub const SAFETY: f32 = 1.3;
/// The search aims this many σ inside a noisy limit, so that about one reading in 160 crosses it...
pub const MARGIN: f32 = 2.5;
/// ...and this share of the finest probe inside an exact one, which clears its rounding.
pub const EXACT_MARGIN: f32 = 0.01;
/// The shares of an excess that a step may leave, tried in turn: the planes may contradict each other.
pub const KEPT_SHARES: [f32; 4] = [0.0, 0.5, 0.9, 1.0];
/// A step that leaves no room for the bends is cut to this share...
pub const SHORTENING: f32 = 0.5;
/// ...up to this many times in one call, which bounds the call's time.
pub const HALVINGS: u8 = 8;
/// New slopes cost N experiments, so up to this many more steps are taken on the old ones...
pub const CHORDS: u8 = 3;
/// ...while each promises this share of what the round has gained.
pub const CHORD_SHARE: f32 = 0.3;
/// A gain or a loss within this many σ may be chance.
pub const DOUBT: f32 = 3.0;
/// After a failed experiment the step is cut to this share: it gave no parabola to go by.
pub const AFTER_FAILURE: f32 = 0.25;
/// After a step that held at once, the next may be this many times as long; half that, if it did not.
pub const GROWTH: f32 = 3.0;
/// A step is tried this many times before the slopes are blamed.
pub const TRIES: u8 = 6;
/// Each try is within these shares of the last, in case the parabola is false.
pub const SHORTEST_RETRY: f32 = 0.1;
pub const LONGEST_RETRY: f32 = 0.6;
/// A move tells a bend from the slopes' error only if c₀h² is above this many σ.
pub const MISS_SIGNAL: f32 = 20.0;
/// This many σ of a plane's miss are put down to noise, and only the rest to a bend.
pub const MISS_ERRORS: f32 = 2.0;
/// This share of an exact limit's bend outlasts a step, so that one sharp place does not slow the run.
pub const FADE: f32 = 0.3;
/// From outside, a step that leaves less than this share of the distance is as good as any gain.
pub const NEARER: f32 = 0.9;
