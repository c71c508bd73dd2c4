//! One free parameter: its scale, bounds, grid and move cap.

use super::fold::{Fold, Folded};
use super::{Limits, Span};
use crate::math::float::Float;
use crate::tuning::space::*;

#[derive(Clone, Copy, Debug)]
pub struct Axis<T> {
    /// One step: a difference of values, or of their logarithms on a log scale.
    pub(super) unit: T,
    /// The bounds, in coordinates.
    pub(super) fold: Fold<T>,
    /// The bounds, finite and on the grid.
    pub(super) lower: T,
    pub(super) upper: T,
    /// Zero for a continuous parameter.
    pub(super) resolution: T,
    /// Infinite for none: even `HUGE` is less than a whole range.
    pub(super) max_move: T,
    pub(super) index: u16,
    pub(super) log_scale: bool,
    /// Linear, continuous and free to jump. That is usual, and has short cuts.
    pub(super) is_plain: bool,
}

/// The multiple of `resolution` nearest to `value`; `value` itself where the grid is too fine to matter.
#[inline(never)]
pub fn snap<T: Float>(value: T, resolution: T) -> T {
    if value.abs() * T::EPSILON < resolution {
        (value / resolution + T::of(0.5)).floor() * resolution
    } else {
        value
    }
}

/// Whether `value` is a multiple of `resolution`, to within rounding.
pub fn is_on_grid<T: Float>(value: T, resolution: T) -> bool {
    (snap(value, resolution) - value).abs() <= value.abs() * T::EPSILON.times(GRID_ROUNDINGS)
}

/// The change of a coordinate that is this many `roundings` of it.
pub fn rounding_floor<T: Float>(coordinate: T, least_size: T, roundings: f32) -> T {
    (coordinate.abs() + least_size) * T::EPSILON.times(roundings)
}

impl<T: Float> Axis<T> {
    pub fn index(&self) -> usize {
        self.index.into()
    }

    pub fn unit(&self) -> T {
        self.unit
    }

    pub fn with_unit(mut self, unit: T) -> Self {
        self.unit = unit;
        self.fold = Fold { low: self.in_steps(self.lower), high: self.in_steps(self.upper) };
        self
    }

    #[inline]
    pub fn value_at(&self, coordinate: T) -> T {
        let value = coordinate * self.unit;
        let is_clear_of_turns = value - self.lower > self.unit && self.upper - value > self.unit;
        if self.is_plain && is_clear_of_turns { value } else { self.folded_value_at(coordinate) }
    }

    /// `value_at` without the short cut.
    #[inline(never)]
    fn folded_value_at(&self, coordinate: T) -> T {
        let (base, steps) = match self.fold.apply(coordinate) {
            Folded::Inside(steps) if self.log_scale => (T::ONE, steps),
            Folded::Inside(steps) => (T::ZERO, steps),
            Folded::AboveLow(steps) => (self.lower, steps),
            Folded::BelowHigh(steps) => (self.upper, -steps),
        };
        let offset = steps * self.unit;
        self.admissible(if self.log_scale { base * offset.exp() } else { base + offset })
    }

    pub fn coordinate_of(&self, value: T) -> T {
        let far = far::<T>();
        self.fold.invert(self.in_steps(value)).within(-far, far)
    }

    /// The change of value for one step at `coordinate`, leaving the turns aside.
    pub fn rate(&self, coordinate: T) -> T {
        let rate =
            if self.log_scale { self.unit * self.folded_value_at(coordinate) } else { self.unit };
        let (_, reversed) = self.fold.mirror(coordinate);
        if reversed { -rate } else { rate }
    }

    /// The middle of the cell that holds `coordinate`, on the same side of the folds.
    pub fn centre(&self, coordinate: T) -> T {
        if self.resolution == T::ZERO {
            return coordinate;
        }
        let (mirrored, reversed) = self.fold.mirror(coordinate);
        let value = self.folded_value_at(coordinate);
        let offset = self.coordinate_of(value) - mirrored;
        let centre = if reversed { coordinate - offset } else { coordinate + offset };
        // Where cells are only a few roundings wide, the way back may miss.
        let is_same = self.folded_value_at(centre) == value && centre.abs() <= far();
        if is_same { centre } else { coordinate }
    }

    pub fn approach(&self, from: T, goal: T) -> T {
        if self.max_move == T::INFINITY {
            return goal;
        }
        // Less the rounding of the sum below, so that the cap holds exactly.
        let reach = self.max_move - (from.abs() * T::EPSILON + self.max_move * T::EPSILON);
        if (goal - from).abs() <= reach {
            goal
        } else {
            self.admissible(from + reach.at_least(T::ZERO).with_sign_of(goal - from))
        }
    }

    /// Moves `value` by about `steps`, but at least one cell, and returns how many steps that is.
    pub fn shift(&self, value: &mut T, steps: T, upward: bool) -> T {
        let rate = if self.log_scale { self.unit * *value } else { self.unit };
        let length = (steps * rate).at_least(self.resolution);
        *value = self.admissible(if upward { *value + length } else { *value - length });
        (length / rate).at_least(steps)
    }

    /// The shortest and longest useful change of the coordinate.
    #[inline]
    pub fn limits(&self, coordinate: T, span: Span) -> Limits<T> {
        let range = self.fold.high - self.fold.low;
        let least_size = if self.log_scale { T::ONE / self.unit } else { T::of(NEAR_ZERO) };
        let mut limits = Limits {
            shortest: rounding_floor(coordinate, least_size, span.roundings),
            longest: coordinate
                .abs()
                .times(LONGEST_SHARE)
                .at_least(T::of(LONGEST_STEPS))
                .at_most(range),
        };
        if self.resolution > T::ZERO || self.max_move < T::INFINITY {
            let rate = self.rate(coordinate).abs();
            let cells = (self.resolution.times(span.cells) / rate).at_most(range.half());
            let cells = self.fold.length_for(coordinate, cells);
            limits.shortest = cells.at_least(limits.shortest);
            // Half, since a line probes both sides in turn.
            limits.longest = (self.max_move.half() / rate).within(limits.shortest, limits.longest);
        }
        limits
    }

    pub fn has_run_off(&self, coordinate: T) -> bool {
        let near_overflow = T::HUGE.times(NEAR_OVERFLOW);
        let size = coordinate.abs();
        size >= far::<T>().half()
            || if self.log_scale {
                let value = self.folded_value_at(coordinate);
                (self.upper == T::HUGE && value > near_overflow)
                    || (self.lower == T::TINY && value.times(NEAR_OVERFLOW) < T::TINY)
            } else {
                size * self.unit > near_overflow
                    && self.folded_value_at(coordinate).abs() == T::HUGE
            }
    }

    pub fn admits(&self, value: T) -> bool {
        value >= self.lower && value <= self.upper && is_on_grid(value, self.resolution)
    }

    fn in_steps(&self, value: T) -> T {
        (if self.log_scale { value.ln() } else { value }) / self.unit
    }

    /// The last gate: whatever comes in, NaN too, leaves finite, in bounds and on the grid.
    fn admissible(&self, value: T) -> T {
        let value = if self.resolution > T::ZERO { snap(value, self.resolution) } else { value };
        value.within(self.lower, self.upper)
    }
}
