//! Folds the whole real line into a range: linear inside, with a parabolic turn at each end, and
//! mirrored beyond. An optimum on a bound becomes a smooth minimum.

use crate::math::float::Float;

/// A turn reaches this far into the range, in steps, and its vertex lies as far outside.
/// Snapshots hold folded coordinates, so this is part of their format.
const TURN: f32 = 0.5;

pub enum Folded<T> {
    AboveLow(T),
    Inside(T),
    BelowHigh(T),
}

/// The ends are at least two turns apart, and may be infinite.
#[derive(Clone, Copy, Debug)]
pub struct Fold<T> {
    pub low: T,
    pub high: T,
}

impl<T: Float> Fold<T> {
    #[inline]
    pub fn apply(&self, coordinate: T) -> Folded<T> {
        let turn = T::of(TURN);
        if coordinate >= self.low + turn && coordinate <= self.high - turn {
            return Folded::Inside(coordinate);
        }
        let (coordinate, _) = self.mirror(coordinate);
        let rise = |from_vertex: T| from_vertex.squared().times(0.25 / TURN);
        if coordinate < self.low + turn {
            Folded::AboveLow(rise(coordinate - (self.low - turn)))
        } else if coordinate > self.high - turn {
            Folded::BelowHigh(rise(self.high + turn - coordinate))
        } else {
            Folded::Inside(coordinate)
        }
    }

    /// The coordinate between the vertices that `apply` takes to `folded`.
    pub fn invert(&self, folded: T) -> T {
        let turn = T::of(TURN);
        let from_vertex = |rise: T| rise.at_least(T::ZERO).times(4.0 * TURN).sqrt();
        if folded < self.low + turn {
            self.low - turn + from_vertex(folded - self.low)
        } else if folded > self.high - turn {
            self.high + turn - from_vertex(self.high - folded)
        } else {
            folded
        }
    }

    /// How far `coordinate` must move inward for its image to move by `change`: further in a turn.
    pub fn length_for(&self, coordinate: T, change: T) -> T {
        let (coordinate, _) = self.mirror(coordinate);
        let from_end = (coordinate - self.low).at_most(self.high - coordinate);
        let from_vertex = (from_end + T::of(TURN)).at_most(T::of(2.0 * TURN));
        let goal = (from_vertex.squared() + change.times(4.0 * TURN)).sqrt();
        (goal - from_vertex).at_least(change)
    }

    /// The image of `coordinate` between the vertices, and whether it is reversed.
    pub fn mirror(&self, coordinate: T) -> (T, bool) {
        let (first, last) = (self.low - T::of(TURN), self.high + T::of(TURN));
        let (vertex, mut beyond) = match coordinate {
            _ if coordinate < first => (first, first - coordinate),
            _ if coordinate > last => (last, coordinate - last),
            _ => return (coordinate, false),
        };
        let (span, mut reversed) = (last - first, true);
        if beyond > span {
            let period = span + span;
            beyond -= period * (beyond / period).floor();
            if beyond > span {
                (beyond, reversed) = (period - beyond, false);
            }
        }
        (vertex + beyond.with_sign_of(vertex - coordinate), reversed)
    }
}
