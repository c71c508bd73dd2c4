//! Format 1 holds coordinates on the whole real line, folded into each range: linear inside, with
//! a parabolic turn at each end, and mirrored beyond.

use crate::math::float::Float;

/// A turn reaches this far into the range, in steps, and its vertex lies as far outside.
const TURN: f32 = 0.5;

/// Where `coordinate` lies between `low` and `high`, which may be infinite, and whether it runs the
/// other way there.
pub fn fold<T: Float>(coordinate: T, (low, high): (T, T)) -> (T, bool) {
    let turn = T::of(TURN);
    let (first, last) = (low - turn, high + turn);
    let (mirrored, is_reversed) = mirror(coordinate, first, last);
    let rise = |from_vertex: T| from_vertex.squared().times(0.25 / TURN);
    let folded = if mirrored < low + turn {
        low + rise(mirrored - first)
    } else if mirrored > high - turn {
        high - rise(last - mirrored)
    } else {
        mirrored
    };
    (folded, is_reversed)
}

/// The image of `coordinate` between the vertices, and whether it is reversed.
fn mirror<T: Float>(coordinate: T, first: T, last: T) -> (T, bool) {
    let (vertex, mut beyond) = match coordinate {
        _ if coordinate < first => (first, first - coordinate),
        _ if coordinate > last => (last, coordinate - last),
        _ => return (coordinate, false),
    };
    let (span, mut is_reversed) = (last - first, true);
    if beyond > span {
        let period = span + span;
        beyond -= period * (beyond / period).floor();
        if beyond > span {
            (beyond, is_reversed) = (period - beyond, false);
        }
    }
    (vertex + beyond.with_sign_of(vertex - coordinate), is_reversed)
}
