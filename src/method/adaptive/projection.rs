//! The point nearest to a wish within the bounds and limits, by the dual method of Goldfarb and
//! Idnani. Reflections of the columns keep the active rows triangular, so it needs no second
//! matrix, and each row added costs O(N²).

use heapless::Vec;

use super::basis::Basis;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::space::Space;
use crate::tuning::projection::*;

/// How far each row may move.
pub struct Room<'a, T, const N: usize, const L: usize> {
    pub space: &'a Space<T, N>,
    pub position: &'a [T; N],
    /// What each limit may rise by.
    pub of_limits: [T; L],
}

impl<T: Float, const N: usize, const L: usize> Room<'_, T, N, L> {
    /// The rows that can be in the way.
    pub fn rows(&self) -> impl Iterator<Item = usize> + use<T, N, L> {
        let bounded = if self.space.has_bounds() { self.space.dimension() } else { 0 };
        (0..bounded + L).map(move |turn| if turn < bounded { turn } else { turn - bounded + N })
    }

    /// What `row` may fall by, and rise by.
    pub fn of(&self, row: usize) -> (T, T) {
        match (self.space.free().get(row), self.position.get(row)) {
            (Some(axis), Some(&coordinate)) => {
                (coordinate - axis.range().0, axis.range().1 - coordinate)
            }
            _ => (T::INFINITY, self.of_limits.get(row.wrapping_sub(N)).copied().unwrap_or(T::HUGE)),
        }
    }
}

pub struct Projection<T, const N: usize, const L: usize> {
    /// Along the columns as they are now.
    pub step: [T; N],
    /// The Lagrange multiplier of each limit, over c₀.
    pub prices: [T; L],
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

impl<T: Float, const N: usize, const L: usize> Basis<'_, T, N, L> {
    /// Projects the riders' wish, which turns with the columns. `None` if the rows leave no room.
    #[inline(never)]
    pub fn project(&mut self, room: &Room<'_, T, N, L>) -> Option<Projection<T, N, L>> {
        let mut active: Vec<Wall<T>, N> = Vec::new();
        let mut step = self.riders.wish;
        for _ in 0..PASSES * (self.dimension + 1) {
            let Some((wall, excess)) = self.first_crossed(&step, room, &active) else {
                let mut prices = [T::ZERO; L];
                for wall in &active {
                    if let Some(price) = prices.get_mut(wall.row.wrapping_sub(N)) {
                        *price = wall.multiplier * wall.weight;
                    }
                }
                return Some(Projection { step, prices });
            };
            let unchanged = self.activate(wall, excess, &mut active)?;
            let solved = core::mem::replace(&mut step, self.riders.wish);
            for (column, wall) in (0..N).zip(&active) {
                step[column] = solved[column];
                if column >= unchanged {
                    let row = self.row(wall.row);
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
        room: &Room<'_, T, N, L>,
        active: &[Wall<T>],
    ) -> Option<(Wall<T>, T)> {
        let least = vector::largest(step) * T::EPSILON.times(CROSSING_ROUNDINGS);
        room.rows().filter(|&row| active.iter().all(|wall| wall.row != row)).find_map(|row| {
            let (normal, (below, above)) = (self.row(row), room.of(row));
            let rise = dot(&normal, step);
            let (sign, room) = if rise > above { (T::ONE, above) } else { (-T::ONE, below) };
            (sign * rise > room).then_some(())?;
            // A row that no column moves cannot be mended, and is left out.
            let size = vector::largest(&normal);
            let excess = (sign * rise - room) / size;
            let wall = Wall { row, weight: sign / size, end: sign * room, multiplier: T::ZERO };
            (excess > least && size.is_positive_normal()).then_some((wall, excess))
        })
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
            let (mut rest, mut rates) = (self.row(wall.row), [T::ZERO; N]);
            vector::scale(&mut rest, wall.weight);
            let (mut until, mut released) = (T::INFINITY, 0);
            for (column, other) in (0..N).zip(active.iter()).rev() {
                if rest[column] != T::ZERO {
                    let row = self.row(other.row);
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
