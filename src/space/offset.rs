//! Offsets between points, in steps. They keep the digits that coordinates lose far from zero.

use super::Space;
use crate::math::float::Float;
use crate::tuning::space::NEAR_ZERO;

impl<T: Float, const N: usize> Space<T, N> {
    /// From `centre` to `point`, for each free parameter.
    #[inline(never)]
    pub fn offset(&self, centre: &[T; N], point: &[T; N]) -> [T; N] {
        let mut offset = [T::ZERO; N];
        for (axis, entry) in self.free().iter().zip(&mut offset) {
            let index = axis.index().min(N - 1);
            *entry = axis.offset(centre[index], point[index]);
        }
        offset
    }

    /// The admissible point nearest to `offset` from `centre`.
    #[inline(never)]
    pub fn displace(&self, centre: &[T; N], offset: &[T; N]) -> [T; N] {
        let mut point = *centre;
        for (axis, &steps) in self.free().iter().zip(offset) {
            let value = &mut point[axis.index().min(N - 1)];
            // What is aimed at a bound may miss it by the rounding of the whole move, or of the value.
            let slack = crate::math::vector::largest(offset) * T::EPSILON.sqrt().times(NEAR_ZERO)
                + value.abs() / axis.rate(*value) * T::EPSILON;
            *value = match steps * axis.unit {
                _ if steps == T::ZERO || !steps.is_finite() => *value,
                _ if steps - slack <= axis.offset(*value, axis.lower) => axis.lower,
                _ if steps + slack >= axis.offset(*value, axis.upper) => axis.upper,
                change if axis.log_scale => axis.admissible(*value * change.exp()),
                change => axis.admissible(*value + change),
            };
        }
        point
    }

    /// The steps that each free parameter may fall by from `centre`, and rise by.
    pub fn rooms(&self, centre: &[T; N]) -> [[T; 2]; N] {
        let mut rooms = [[T::INFINITY; 2]; N];
        for (axis, room) in self.free().iter().zip(&mut rooms) {
            let value = centre[axis.index().min(N - 1)];
            let to = |bound, end: T| {
                if end.is_finite() { axis.offset(value, bound).abs() } else { T::INFINITY }
            };
            *room = [to(axis.lower, axis.low), to(axis.upper, axis.high)];
        }
        rooms
    }

    /// For each free parameter at `centre`, the steps of one cell of its grid; 0 if it has none.
    pub fn cells(&self, centre: &[T; N]) -> [T; N] {
        let mut cells = [T::ZERO; N];
        for (axis, cell) in self.free().iter().zip(&mut cells) {
            *cell = axis.resolution / axis.rate(centre[axis.index().min(N - 1)]);
        }
        cells
    }

    /// For each free parameter at `centre`, the steps of one rounding.
    pub fn roundings(&self, centre: &[T; N]) -> [T; N] {
        let mut roundings = [T::ZERO; N];
        for (axis, rounding) in self.free().iter().zip(&mut roundings) {
            let value = centre[axis.index().min(N - 1)];
            *rounding = (value.abs() / axis.rate(value) + self.near_zero) * T::EPSILON;
        }
        roundings
    }

    pub fn has_move_caps(&self) -> bool {
        self.axes.iter().any(|axis| axis.max_move < T::INFINITY)
    }

    /// Whether the parameter of this `index` is free, and on a bound at `point`.
    pub fn is_on_bound(&self, point: &[T; N], index: usize) -> bool {
        let is_on =
            |axis: &super::Axis<T>| [axis.lower, axis.upper].contains(&point[index.min(N - 1)]);
        self.free().iter().any(|axis| axis.index() == index && is_on(axis))
    }
}
