//! Format 1 holds coordinates on the whole real line, folded into each range: linear inside, with
//! a parabolic turn at each end, and mirrored beyond.

use crate::math::float::Float;

/// A turn reaches this far into the range, in steps, and its vertex lies as far outside.
const TURN: f32 = 0.5;

/// Whether `coordinate` runs the other way between `low` and `high`, which may be infinite.
pub fn is_mirrored<T: Float>(coordinate: T, (low, high): (T, T)) -> bool {
    let (first, last) = (low - T::of(TURN), high + T::of(TURN));
    let (beyond, span) = ((first - coordinate).at_least(coordinate - last), last - first);
    beyond > T::ZERO
        && (beyond <= span || beyond - (span + span) * (beyond / (span + span)).floor() <= span)
}
