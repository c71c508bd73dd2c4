//! How far the search may go along a direction.

use super::Space;
use super::axis::rounding_floor;
use crate::math::float::Float;
use crate::math::vector::{add_scaled, difference, dot, largest};
use crate::tuning::space::*;

/// The probe lengths that make sense along one direction.
#[derive(Clone, Copy, Debug)]
pub struct Lengths<T> {
    /// Anything shorter is lost to rounding or to the grid.
    pub shortest: T,
    /// Anything longer overshoots a range, a move cap or the horizon.
    pub longest: T,
}

impl<T: Float, const N: usize> Space<T, N> {
    /// Some coordinate must move by `span`, and none by more than `horizon`, which is at least a
    /// step. The longest is worked out only if it could be less than `wanted`.
    pub fn lengths(
        &self,
        position: &[T; N],
        direction: &[T; N],
        (wanted, horizon): (T, T),
        span: Span,
    ) -> Lengths<T> {
        let (mut fine, mut coarse) = (T::TINY, T::TINY);
        // Every range is at least two steps wide, so a move of one overshoots none.
        if self.is_plain && dot(direction, direction) * wanted.squared() < T::ONE {
            for (&coordinate, rate) in position.iter().zip(direction) {
                let shortest = rounding_floor(coordinate, self.near_zero, span.roundings);
                fine = (rate.abs() / shortest).at_least(fine);
            }
            return Lengths { shortest: T::ONE / fine, longest: T::HUGE };
        }
        for ((axis, &coordinate), rate) in self.free().iter().zip(position).zip(direction) {
            let lengths = axis.lengths(coordinate, self.near_zero, span);
            fine = (rate.abs() / lengths.shortest).at_least(fine);
            coarse = (rate.abs() / lengths.longest.at_most(horizon)).at_least(coarse);
        }
        Lengths { shortest: T::ONE / fine, longest: T::ONE / coarse }
    }

    /// The steps along `direction` that keep within the bounds: at most 0, and at least 0.
    #[inline(never)]
    pub fn cut(&self, position: &[T; N], direction: &[T; N]) -> [T; 2] {
        let (mut back, mut ahead) = (-T::HUGE, T::HUGE);
        if self.has_bounds {
            for ((axis, &coordinate), &rate) in self.free().iter().zip(position).zip(direction) {
                if rate != T::ZERO {
                    let (a, b) = ((axis.low - coordinate) / rate, (axis.high - coordinate) / rate);
                    (back, ahead) = (a.at_most(b).at_least(back), a.at_least(b).at_most(ahead));
                }
            }
        }
        [back.at_most(T::ZERO), ahead.at_least(T::ZERO)]
    }

    /// Moves `position` along `direction`. A coordinate that ends within rounding of its bound, or
    /// beyond it, is put on it.
    #[inline(never)]
    pub fn advance(&self, position: &mut [T; N], step: T, direction: &[T; N]) {
        // A step that overflowed must not turn the zeros of a direction into NaN.
        let (mut moved, held) = (*position, step.at_most(T::HUGE).at_least(-T::HUGE));
        add_scaled(&mut moved, held, direction);
        // One comparison in place of many, for all but a run that diverges.
        if dot(&moved, &moved).at_most(T::HUGE) >= far::<T>().squared() {
            // A model that has overflowed would send every coordinate to the far end of its range.
            if step.is_nan() || !dot(direction, direction).is_finite() {
                return;
            }
            moved.iter_mut().for_each(|coordinate| *coordinate = coordinate.capped(far()));
        }
        *position = moved;
        if self.has_bounds {
            for ((axis, coordinate), &rate) in self.free().iter().zip(position).zip(direction) {
                let overshoot = (held * rate * T::EPSILON.times(LANDING_ROUNDINGS)).capped(T::ONE);
                if *coordinate + overshoot <= axis.low {
                    *coordinate = axis.low;
                } else if *coordinate + overshoot >= axis.high {
                    *coordinate = axis.high;
                }
            }
        }
    }

    /// One step; or the size of a `coordinate`, if it and some start are far smaller than that.
    pub fn scale_of(&self, position: &[T; N], coordinate: usize) -> T {
        let least = if self.near_zero < T::of(NEAR_ZERO) { self.near_zero } else { T::ONE };
        position[coordinate.min(N - 1)].abs().within(least, T::ONE)
    }

    /// The furthest that any coordinate of `position` is from its start.
    pub fn travel(&self, position: &[T; N]) -> T {
        let ways = self.free().iter().zip(position);
        ways.fold(T::ZERO, |most, (axis, &now)| axis.travel(now).at_least(most))
    }

    /// The most steps by which two points differ in any parameter.
    pub fn distance(&self, a: &[T; N], b: &[T; N]) -> T {
        largest(&difference(&self.locate(a), &self.locate(b)))
    }

    /// Whether a coordinate has run off toward a side that has no bound.
    pub fn has_run_off(&self, position: &[T; N]) -> bool {
        let mut axes = self.free().iter().zip(position);
        axes.any(|(axis, &coordinate)| axis.has_run_off(coordinate))
    }

    /// Lengthens the step of each parameter that has run off toward a bound, and so is still on its
    /// way. False if there is none.
    pub fn lengthen_steps(&mut self, position: &[T; N]) -> bool {
        let mut has_changed = false;
        for (axis, &coordinate) in self.axes.iter_mut().zip(position) {
            let is_far = axis.is_free() && coordinate.abs() >= far::<T>().half();
            if is_far && !axis.is_open_toward(coordinate) {
                axis.set_unit((axis.unit * coordinate.abs()).at_most(T::HUGE));
                has_changed = true;
            }
        }
        self.summarize();
        has_changed
    }
}
