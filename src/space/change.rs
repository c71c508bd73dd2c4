//! From one declaration of the parameters to another.

use super::{Axis, Space};
use crate::math::factor::Lineage;
use crate::math::float::Float;
use crate::tuning::space::LIKE_STEPS;

impl<T: Float, const N: usize> Space<T, N> {
    /// The first parameter that `other` declares differently.
    pub fn first_change(&self, other: &Self) -> Option<usize> {
        self.fingerprints.iter().zip(&other.fingerprints).position(|(a, b)| a != b)
    }

    /// Moves `point` to the nearest setting, and returns whether it was there already.
    pub fn admit(&self, point: &mut [T; N]) -> bool {
        let mut was_there = true;
        for axis in &self.axes {
            let value = &mut point[axis.index().min(N - 1)];
            // Nearly a whole number will not do, since a cast would make it the one below.
            let nearest = axis.admissible(*value);
            if *value != nearest && *value != axis.start {
                *value = if axis.is_free() { nearest } else { axis.start };
                was_there = false;
            }
        }
        was_there
    }

    /// Whether only bounds, move caps and starts differ from those of `old`, and the steps a little.
    pub fn is_like(&self, old: &Self) -> bool {
        let is_like = |(new, old): (&Axis<T>, &Axis<T>)| {
            (new.index, new.log_scale, new.resolution) == (old.index, old.log_scale, old.resolution)
                && new.unit.at_least(old.unit) < new.unit.at_most(old.unit).times(LIKE_STEPS)
        };
        self.dimension == old.dimension && self.free().iter().zip(old.free()).all(is_like)
    }

    /// Whether a search that has ended in `old` might find more here.
    pub fn offers_more_than(&self, old: &Self) -> bool {
        let has_more_room = |new: &Axis<T>| {
            old.namesake(new).is_some_and(|(_, old)| {
                new.lower < old.lower || new.upper > old.upper || new.resolution != old.resolution
            })
        };
        self.looks_further_than(old) || self.free().iter().any(has_more_room)
    }

    /// Whether a parameter has been freed, or has a longer step or another scale.
    pub fn looks_further_than(&self, old: &Self) -> bool {
        self.free().iter().any(|new| {
            old.namesake(new)
                .is_none_or(|(_, old)| new.unit > old.unit || new.log_scale != old.log_scale)
        })
    }

    /// Whether a side that had no bound in `old` has one now.
    pub fn closes(&self, old: &Self) -> bool {
        let open_sides = |space: &Self| {
            let ends = space.free().iter().flat_map(|axis| [axis.low, axis.high]);
            ends.filter(|end| !end.is_finite()).count()
        };
        open_sides(self) < open_sides(old)
    }

    /// How the coordinates here follow from those of `old`, linearized at a point of each.
    pub fn lineage(&self, point: &[T; N], old: &Self, old_point: &[T; N]) -> Lineage<T, N> {
        core::array::from_fn(|coordinate| {
            let new = self.free().get(coordinate)?;
            let ((was, old), index) = (old.namesake(new)?, new.index().min(N - 1));
            Some((was, old.rate(old_point[index]) / new.rate(point[index])))
        })
    }

    /// The coordinate and the axis of the same parameter, if it is free here.
    fn namesake(&self, other: &Axis<T>) -> Option<(usize, &Axis<T>)> {
        self.free().iter().enumerate().find(|(_, axis)| axis.index == other.index)
    }
}
