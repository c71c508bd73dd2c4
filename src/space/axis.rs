//! One parameter: its scale, bounds, grid and move cap.

use super::Lengths;
use crate::math::float::Float;
use crate::snapshot::word;
use crate::tuning::space::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis<T> {
    pub(super) start: T,
    /// One step: a difference of values, or of their logarithms on a log scale. 0 if it is fixed.
    pub(super) unit: T,
    /// The bounds, finite and on the grid.
    pub(super) lower: T,
    pub(super) upper: T,
    /// Zero for a continuous parameter.
    pub(super) resolution: T,
    /// Infinite for none: even `HUGE` is less than a whole range.
    pub(super) max_move: T,
    /// The bounds in coordinates; infinite where none was declared.
    pub(super) low: T,
    pub(super) high: T,
    pub(super) index: u16,
    pub(super) log_scale: bool,
}

word!(Axis<T> {
    index: u16,
    log_scale: bool,
    start: T,
    unit: T,
    lower: T,
    upper: T,
    resolution: T,
    max_move: T,
    low: T,
    high: T,
});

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
#[inline(never)]
pub fn is_on_grid<T: Float>(value: T, resolution: T) -> bool {
    (snap(value, resolution) - value).abs() <= value.abs() * T::EPSILON.times(GRID_ROUNDINGS)
}

/// The change of a coordinate that is this many `roundings` of it.
pub fn rounding_floor<T: Float>(coordinate: T, least_size: T, roundings: f32) -> T {
    (coordinate.abs() + least_size) * T::EPSILON.times(roundings)
}

impl<T: Float> Axis<T> {
    pub(super) const EMPTY: Self = Self {
        start: T::ZERO,
        unit: T::ZERO,
        lower: T::ZERO,
        upper: T::ZERO,
        resolution: T::ZERO,
        max_move: T::ZERO,
        low: T::ZERO,
        high: T::ZERO,
        index: 0,
        log_scale: false,
    };

    pub fn index(&self) -> usize {
        self.index.into()
    }

    pub fn is_free(&self) -> bool {
        self.unit > T::ZERO
    }

    /// Linear, continuous and free to jump. That is usual, and has short cuts.
    pub fn is_plain(&self) -> bool {
        !self.log_scale && self.resolution == T::ZERO && self.max_move == T::INFINITY
    }

    /// The bounds as coordinates. They lie a few roundings out, so that they give the very bound.
    pub fn range(&self) -> (T, T) {
        (self.low, self.high)
    }

    /// The bounds in units of `unit`, as they are, and whether or not they were declared.
    pub fn ends_in(&self, unit: T) -> (T, T) {
        (self.scaled(self.lower) / unit, self.scaled(self.upper) / unit)
    }

    pub fn unit(&self) -> T {
        self.unit
    }

    #[inline(never)]
    pub(super) fn set_unit(&mut self, unit: T) {
        self.unit = unit;
        let least_size = self.least_size(T::ZERO);
        let (low, high) = self.ends_in(unit);
        for (end, exact, outward) in [(&mut self.low, low, -T::ONE), (&mut self.high, high, T::ONE)]
        {
            if end.is_finite() {
                let margin = rounding_floor(exact, least_size, BOUND_ROUNDINGS).at_most(T::HUGE);
                *end = (exact + outward * margin).capped(T::HUGE);
            }
        }
    }

    #[inline(never)]
    pub fn value_at(&self, coordinate: T) -> T {
        let scaled = coordinate * self.unit;
        self.admissible(if self.log_scale { scaled.exp() } else { scaled })
    }

    #[inline(never)]
    pub fn coordinate_of(&self, value: T) -> T {
        let coordinate = match value {
            _ if value <= self.lower && self.low.is_finite() => self.low,
            _ if value >= self.upper && self.high.is_finite() => self.high,
            _ => self.scaled(value) / self.unit,
        };
        coordinate.capped(far())
    }

    /// The steps from one value to another.
    #[inline(always)]
    pub fn offset(&self, from: T, to: T) -> T {
        if self.log_scale { (to / from).ln() / self.unit } else { (to - from) / self.unit }
    }

    /// The change of value for one step, at `value`.
    pub fn rate(&self, value: T) -> T {
        if self.log_scale { self.unit * value } else { self.unit }
    }

    pub fn approach(&self, from: T, goal: T) -> T {
        // Less the rounding of the sum below, so that the cap holds exactly.
        let reach = self.max_move - (from.abs() * T::EPSILON + self.max_move * T::EPSILON);
        if self.max_move == T::INFINITY {
            goal
        } else if !(self.holds(from) && self.is_on_grid(from)) {
            // The declaration has changed. The shortest way in keeps to the cap if any does.
            self.admissible(from)
        } else if (goal - from).abs() <= reach {
            goal
        } else {
            self.admissible(from + reach.at_least(T::ZERO).with_sign_of(goal - from))
        }
    }

    /// Moves `value` by about `steps`, but at least one cell, and returns how many steps that is.
    pub fn shift(&self, value: &mut T, steps: T, upward: bool) -> T {
        let rate = self.rate(*value);
        let length = (steps * rate).at_least(self.resolution);
        *value = self.admissible(if upward { *value + length } else { *value - length });
        (length / rate).at_least(steps)
    }

    /// The shortest and longest useful change of the coordinate.
    #[inline]
    pub fn lengths(&self, coordinate: T, near_zero: T, span: Span) -> Lengths<T> {
        let range = self.high - self.low;
        let shortest = rounding_floor(coordinate, self.least_size(near_zero), span.roundings);
        let mut lengths = Lengths { shortest, longest: range };
        if self.resolution > T::ZERO || self.max_move < T::INFINITY {
            let rate = self.rate(self.value_at(coordinate));
            let cells = (self.resolution.times(span.cells) / rate).at_most(range.half());
            lengths.shortest = cells.at_least(shortest);
            // Half, since a line probes both sides in turn.
            lengths.longest = (self.max_move.half() / rate).within(lengths.shortest, range);
        }
        lengths
    }

    /// Whether `coordinate` is too large to work with, or its value is about to overflow.
    pub fn has_run_off(&self, coordinate: T) -> bool {
        let overflows = || {
            let value = self.value_at(coordinate);
            value > T::HUGE.times(NEAR_OVERFLOW) || value.times(NEAR_OVERFLOW) < T::TINY
        };
        let is_extreme =
            if self.log_scale { overflows() } else { (coordinate * self.unit).abs() >= T::HUGE };
        coordinate.abs() >= far::<T>().half() || (is_extreme && self.is_open_toward(coordinate))
    }

    /// How many steps `coordinate` is from the start.
    pub fn travel(&self, coordinate: T) -> T {
        (coordinate - self.scaled(self.start) / self.unit).abs()
    }

    pub fn is_open_toward(&self, coordinate: T) -> bool {
        !(if coordinate < T::ZERO { self.low } else { self.high }).is_finite()
    }

    pub fn holds(&self, value: T) -> bool {
        value >= self.lower && value <= self.upper
    }

    pub fn is_on_grid(&self, value: T) -> bool {
        is_on_grid(value, self.resolution)
    }

    /// The last gate: whatever comes in, NaN too, leaves finite, in bounds and on the grid.
    #[inline(never)]
    pub fn admissible(&self, value: T) -> T {
        snap(value, self.resolution).within(self.lower, self.upper)
    }

    /// A logarithm's rounding does not vanish where it is zero.
    fn least_size(&self, if_linear: T) -> T {
        if self.log_scale { T::ONE / self.unit } else { if_linear }
    }

    fn scaled(&self, value: T) -> T {
        if self.log_scale { value.ln() } else { value }
    }
}
