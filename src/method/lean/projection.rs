//! The point nearest to a wish within the bounds, by the dual method of Goldfarb and
//! Idnani. Reflections of the columns keep the active rows triangular, so it needs no second
//! matrix, and each row added costs O(N²).

use heapless::Vec;

use super::basis::Basis;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::space::Space;
use crate::tuning::projection::*;

/// What a coordinate may fall by, and rise by.
pub fn room_of<T: Float, const N: usize>(
    space: &Space<T, N>,
    position: &[T; N],
    row: usize,
) -> (T, T) {
    match space.free().get(row).zip(position.get(row)) {
        Some((axis, &coordinate)) => (coordinate - axis.range().0, axis.range().1 - coordinate),
        None => (T::INFINITY, T::INFINITY),
    }
}

/// The side of a row that the step must keep to: `weight`·(row·step − `end`) ≤ 0.
#[derive(Clone, Copy)]
struct Wall<T> {
    row: usize,
    /// It gives the row its sign, and a size of about 1 in any unit.
    weight: T,
    end: T,
    multiplier: T,
}

impl<T: Float, const N: usize> Basis<'_, T, N> {
    /// Projects the riders' wish, which turns with the columns. `None` if the rows leave no room.
    #[inline(never)]
    pub fn project(&mut self, space: &Space<T, N>, position: &[T; N]) -> Option<[T; N]> {
        let mut active: Vec<Wall<T>, N> = Vec::new();
        let mut step = self.riders.wish;
        for _ in 0..PASSES * (self.dimension + 1) {
            let Some((wall, excess)) = self.first_crossed(&step, space, position, &active) else {
                return Some(step);
            };
            let unchanged = self.activate(wall, excess, &mut active)?;
            let solved = core::mem::replace(&mut step, self.riders.wish);
            for (column, wall) in (0..N).zip(&active) {
                step[column] = solved[column];
                if column >= unchanged {
                    let row = self.factor.row(wall.row);
                    step[column] = T::ZERO;
                    step[column] = (wall.end - dot(&row, &step)) / row[column];
                }
            }
        }
        None
    }

    /// The first wall that `step` is beyond, and by how much. Any would do, and in this order the
    /// columns are mostly where the next round wants them.
    fn first_crossed(
        &self,
        step: &[T; N],
        space: &Space<T, N>,
        position: &[T; N],
        active: &[Wall<T>],
    ) -> Option<(Wall<T>, T)> {
        let least = vector::largest(step) * T::EPSILON.times(CROSSING_ROUNDINGS);
        (0..self.dimension).filter(|&row| active.iter().all(|wall| wall.row != row)).find_map(
            |row| {
                let (normal, (below, above)) =
                    (self.factor.row(row), room_of(space, position, row));
                let rise = dot(&normal, step);
                let (sign, room) = if rise > above { (T::ONE, above) } else { (-T::ONE, below) };
                (sign * rise > room).then_some(())?;
                // A row that no column moves cannot be mended, and is left out.
                let size = vector::largest(&normal);
                let excess = (sign * rise - room) / size;
                let wall = Wall { row, weight: sign / size, end: sign * room, multiplier: T::ZERO };
                (excess > least && size.is_positive_normal()).then_some((wall, excess))
            },
        )
    }

    /// Adds `wall`, and releases the active ones that it makes idle. Returns how many of the first
    /// columns are as they were.
    fn activate(
        &mut self,
        mut wall: Wall<T>,
        mut excess: T,
        active: &mut Vec<Wall<T>, N>,
    ) -> Option<usize> {
        let mut unchanged = active.len();
        for _ in 0..=N {
            // Of the new normal, `rest` is outside the span of the active ones, and `rates` in it.
            let (mut rest, mut rates) = (self.factor.row(wall.row), [T::ZERO; N]);
            vector::scale(&mut rest, wall.weight);
            let (mut until, mut released) = (T::INFINITY, 0);
            for (column, other) in (0..N).zip(active.iter()).rev() {
                if rest[column] != T::ZERO {
                    let row = self.factor.row(other.row);
                    let share = rest[column] / row[column];
                    add_scaled(&mut rest, -share, &row);
                    rates[column] = share / other.weight;
                }
                if rates[column] > T::ZERO && other.multiplier < until * rates[column] {
                    (until, released) = (other.multiplier / rates[column], column);
                }
                rest[column] = T::ZERO;
            }
            let freedom = dot(&rest, &rest);
            let is_independent = freedom > T::EPSILON.times(DEPENDENT_ROUNDINGS).squared();
            let full = if is_independent { excess / freedom } else { T::INFINITY };
            let length = full.at_most(until);
            length.is_finite().then_some(())?;
            for (other, rate) in active.iter_mut().zip(rates) {
                other.multiplier -= length * rate;
            }
            wall.multiplier += length;
            if length == full {
                self.isolate(wall.row, active.len());
                return active.push(wall).ok().map(|()| unchanged);
            }
            excess -= length * freedom;
            unchanged = unchanged.min(released);
            for column in released..N {
                if let Some(&next) = active.get(column + 1)
                    && let Some(slot) = active.get_mut(column)
                {
                    *slot = next;
                    self.isolate(next.row, column);
                }
            }
            active.pop();
        }
        None
    }
}
