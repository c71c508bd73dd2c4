//! Between the user's points and the search's coordinates.
//!
//! Coordinates are measured in steps, keep within their bounds, and hold only the free parameters,
//! packed at the front of each vector.

mod axis;
mod change;
mod declare;
mod matrix;
mod offset;
mod reach;
mod stored;

pub use self::axis::Axis;
pub use self::reach::Lengths;
use crate::api::error::{ConfigError, PointError};
use crate::api::param::Param;
use crate::math::float::Float;
use crate::tuning::space::NEAR_ZERO;

#[derive(Clone, Debug)]
pub struct Space<T, const N: usize> {
    /// The free parameters in order, and then the fixed ones.
    axes: [Axis<T>; N],
    fingerprints: [u32; N],
    // The rest follows from the axes, and is asked for several times in each query.
    /// Rounding is reckoned as if no coordinate were nearer to zero than this.
    near_zero: T,
    dimension: u16,
    is_plain: bool,
    has_bounds: bool,
}

impl<T: Float, const N: usize> Space<T, N> {
    pub const EMPTY: Self = Self {
        axes: [Axis::EMPTY; N],
        fingerprints: [0; N],
        near_zero: T::ZERO,
        dimension: 0,
        is_plain: false,
        has_bounds: false,
    };

    /// An error changes nothing.
    pub fn reset(&mut self, params: &[Param<T>; N]) -> Result<(), ConfigError> {
        for (index, param) in params.iter().enumerate() {
            declare::check(param).map_err(|problem| ConfigError::Param { index, problem })?;
        }
        let (mut free, mut fixed) = (0, N);
        for (index, (param, fingerprint)) in params.iter().zip(&mut self.fingerprints).enumerate() {
            *fingerprint = param.fingerprint();
            let axis = declare::axis(param, index as u16);
            let slot = if axis.is_free() {
                free += 1;
                free - 1
            } else {
                fixed -= 1;
                fixed
            };
            self.axes[slot.min(N - 1)] = axis;
        }
        self.summarize();
        Ok(())
    }

    #[inline(never)]
    fn summarize(&mut self) {
        (self.dimension, self.is_plain, self.has_bounds) = (0, true, false);
        self.near_zero = T::of(NEAR_ZERO);
        for axis in self.axes.iter().take_while(|axis| axis.is_free()) {
            self.dimension += 1;
            self.is_plain &= axis.is_plain();
            self.has_bounds |= axis.low.is_finite() || axis.high.is_finite();
            // A start far below its step shows how finely the parameter may need to be placed.
            let size = if axis.start == T::ZERO { T::ONE } else { axis.start.abs() };
            if !axis.log_scale {
                self.near_zero = (size / axis.unit).within(T::TINY / T::EPSILON, self.near_zero);
            }
        }
    }

    /// The number of free parameters.
    pub fn dimension(&self) -> usize {
        usize::from(self.dimension).min(N)
    }

    pub fn free(&self) -> &[Axis<T>] {
        &self.axes[..self.dimension()]
    }

    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    pub fn has_bounds(&self) -> bool {
        self.has_bounds
    }

    /// Whether every bound is finite.
    #[inline(never)]
    pub fn is_closed(&self) -> bool {
        self.free().iter().all(|axis| axis.low.is_finite() && axis.high.is_finite())
    }

    #[inline(never)]
    pub fn start(&self) -> [T; N] {
        let mut start = [T::ZERO; N];
        self.axes.iter().for_each(|axis| start[axis.index().min(N - 1)] = axis.start);
        start
    }

    /// Writes the free parameters of `point`, and leaves the fixed ones.
    #[inline(never)]
    pub fn place(&self, position: &[T; N], point: &mut [T; N]) {
        for (axis, &coordinate) in self.free().iter().zip(position) {
            let value = coordinate * axis.unit;
            let is_final = self.is_plain && value > axis.lower && value < axis.upper;
            point[axis.index().min(N - 1)] =
                if is_final { value } else { axis.value_at(coordinate) };
        }
    }

    /// The inverse of `place`, up to rounding.
    #[inline(never)]
    pub fn locate(&self, point: &[T; N]) -> [T; N] {
        let mut position = [T::ZERO; N];
        for (axis, coordinate) in self.free().iter().zip(&mut position) {
            *coordinate = axis.coordinate_of(point[axis.index().min(N - 1)]);
        }
        position
    }

    /// Moves `position` to the middle of its cell on each grid, which leaves the point as it is.
    pub fn centre(&self, position: &mut [T; N]) {
        for (axis, coordinate) in self.free().iter().zip(position) {
            if axis.resolution > T::ZERO {
                let value = axis.value_at(*coordinate);
                let centre = axis.coordinate_of(value);
                // Where cells are only a few roundings wide, the way back may miss.
                if axis.value_at(centre) == value {
                    *coordinate = centre;
                }
            }
        }
    }

    /// Moves `goal` back to where the move caps let it be reached `from`.
    pub fn approach(&self, from: &[T; N], goal: &mut [T; N]) {
        // A parameter that is fixed by a narrow range may have been elsewhere in it when it was free.
        for axis in self.axes.iter().skip(if self.is_plain { self.dimension() } else { 0 }) {
            let index = axis.index().min(N - 1);
            goal[index] = axis.approach(from[index], goal[index]);
        }
    }

    /// Moves one free parameter of `point`: side 2i is the i-th up, and 2i + 1 down. Returns
    /// `steps`, lengthened to one cell of the grid.
    #[inline(never)]
    pub fn shift(&self, point: &mut [T; N], side: usize, steps: T) -> T {
        let axis = &self.axes[(side / 2).min(N - 1)];
        axis.shift(&mut point[axis.index().min(N - 1)], steps, side.is_multiple_of(2))
    }

    /// Whether `point` is in bounds and on the grid.
    #[inline(never)]
    pub fn check(&self, point: &[T; N]) -> Result<(), PointError> {
        self.axes.iter().try_for_each(|axis| {
            let index = axis.index();
            match point[index.min(N - 1)] {
                value if !value.is_finite() => Err(PointError::NotFinite { index }),
                value if !axis.holds(value) => Err(PointError::OutOfBounds { index }),
                value if !axis.is_on_grid(value) => Err(PointError::OffGrid { index }),
                _ => Ok(()),
            }
        })
    }
}
