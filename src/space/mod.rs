//! Between the user's points and the search's coordinates.
//!
//! Coordinates are unbounded, measured in steps, and hold only the free parameters, packed at the
//! front of each vector.

mod axis;
mod declare;
mod fold;
mod matrix;

use heapless::Vec;

use self::axis::{Axis, rounding_floor};
use crate::api::error::{ConfigError, SnapshotError};
use crate::api::param::Param;
use crate::math::float::Float;
use crate::math::vector::dot;
use crate::snapshot::{Reader, Word, Writer};
use crate::tuning::space::NEAR_ZERO;

/// The least that a probe must move some coordinate, in rounding errors and in cells of a grid.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub roundings: f32,
    pub cells: f32,
}

/// The probe lengths that make sense along one direction.
#[derive(Clone, Copy, Debug)]
pub struct Limits<T> {
    /// Anything shorter is lost to rounding or to the grid.
    pub shortest: T,
    /// Anything longer overshoots a range or a move cap.
    pub longest: T,
}

#[derive(Clone, Debug)]
pub struct Space<T, const N: usize> {
    free: Vec<Axis<T>, N, u16>,
    fingerprints: [u32; N],
    /// Whether every axis is. It is asked several times for each query.
    is_plain: bool,
}

impl<T: Float, const N: usize> Space<T, N> {
    pub const fn empty() -> Self {
        Self { free: Vec::new(), fingerprints: [0; N], is_plain: false }
    }

    /// An error changes nothing.
    pub fn reset(&mut self, params: &[Param<T>; N]) -> Result<(), ConfigError> {
        for (index, param) in params.iter().enumerate() {
            declare::check(param).map_err(|problem| ConfigError::Param { index, problem })?;
        }
        self.free.clear();
        self.is_plain = true;
        for (index, (param, fingerprint)) in params.iter().zip(&mut self.fingerprints).enumerate() {
            *fingerprint = param.fingerprint();
            if let Some(axis) = declare::axis(param, index as u16) {
                self.is_plain &= axis.is_plain;
                // There is room: at most one axis for each parameter.
                let _ = self.free.push(axis);
            }
        }
        Ok(())
    }

    /// The number of free parameters.
    pub fn dimension(&self) -> usize {
        self.free.len().min(N)
    }

    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Writes the free parameters of `point`, and leaves the fixed ones.
    #[inline(never)]
    pub fn place(&self, position: &[T; N], point: &mut [T; N]) {
        for (axis, &coordinate) in self.free.iter().zip(position) {
            if let Some(value) = point.get_mut(axis.index()) {
                *value = axis.value_at(coordinate);
            }
        }
    }

    /// The inverse of `place`, up to rounding.
    pub fn locate(&self, point: &[T; N], position: &mut [T; N]) {
        for (axis, coordinate) in self.free.iter().zip(position) {
            if let Some(&value) = point.get(axis.index()) {
                *coordinate = axis.coordinate_of(value);
            }
        }
    }

    /// Moves `position` to the middle of its cell on each grid, which leaves the point as it is.
    pub fn centre(&self, position: &mut [T; N]) {
        for (axis, coordinate) in self.free.iter().zip(position) {
            *coordinate = axis.centre(*coordinate);
        }
    }

    /// Moves `point` as far toward `goal` as the move caps allow; true if it got there.
    pub fn approach(&self, point: &mut [T; N], goal: &[T; N]) -> bool {
        if self.is_plain() {
            point.copy_from_slice(goal);
            return true;
        }
        let mut arrived = true;
        for axis in &self.free {
            if let (Some(value), Some(&goal)) =
                (point.get_mut(axis.index()), goal.get(axis.index()))
            {
                *value = axis.approach(*value, goal);
                arrived &= *value == goal;
            }
        }
        arrived
    }

    /// Moves one free parameter of `point`: side 2i is the i-th up, and 2i + 1 down. Returns
    /// `steps`, lengthened to one cell of the grid.
    pub fn shift(&self, point: &mut [T; N], side: usize, steps: T) -> T {
        let mut shift = || {
            let axis = self.free.get(side / 2)?;
            Some(axis.shift(point.get_mut(axis.index())?, steps, side.is_multiple_of(2)))
        };
        shift().unwrap_or(steps)
    }

    /// Some coordinate must move by `span`.
    /// The longest is worked out only if it could be less than `wanted`.
    pub fn limits(
        &self,
        position: &[T; N],
        direction: &[T; N],
        wanted: T,
        span: Span,
    ) -> Limits<T> {
        let (mut fine, mut coarse) = (T::TINY, T::TINY);
        // Every range is at least two steps wide, so a move of one overshoots none.
        if self.is_plain() && dot(direction, direction) * wanted.squared() < T::ONE {
            for (&coordinate, rate) in position.iter().zip(direction) {
                let shortest = rounding_floor(coordinate, T::of(NEAR_ZERO), span.roundings);
                fine = (rate.abs() / shortest).at_least(fine);
            }
            return Limits { shortest: T::ONE / fine, longest: T::HUGE };
        }
        for ((axis, &coordinate), rate) in self.free.iter().zip(position).zip(direction) {
            let limits = axis.limits(coordinate, span);
            fine = (rate.abs() / limits.shortest).at_least(fine);
            coarse = (rate.abs() / limits.longest).at_least(coarse);
        }
        Limits { shortest: T::ONE / fine, longest: T::ONE / coarse }
    }

    pub fn has_run_off(&self, position: &[T; N]) -> bool {
        self.free.iter().zip(position).any(|(axis, &coordinate)| axis.has_run_off(coordinate))
    }

    /// Whether `point` is in bounds and on the grid, with the fixed parameters of `reference`.
    fn admits(&self, point: &[T; N], reference: &[T; N]) -> bool {
        let mut free = self.free.iter().peekable();
        point.iter().zip(reference).enumerate().all(|(index, (&value, fixed))| {
            match free.next_if(|axis| axis.index() == index) {
                Some(axis) => axis.admits(value),
                None => value.bits() == fixed.bits(),
            }
        })
    }

    /// Reads a point over `point`, which supplies the fixed parameters.
    pub fn read_point(&self, reader: &mut Reader<'_>, point: &mut [T; N]) {
        let stored = reader.take();
        reader.require(self.admits(&stored, point));
        reader.store(point, stored);
    }

    pub const STORED_SIZE: usize = N * (u32::SIZE + T::SIZE);

    pub fn write(&self, writer: &mut Writer<'_>) {
        writer.put(self.fingerprints);
        for slot in 0..N {
            writer.put(self.free.get(slot).map_or(T::ZERO, Axis::unit));
        }
    }

    /// The units come from the snapshot, since its coordinates are measured in them.
    pub fn read(&mut self, reader: &mut Reader<'_>) {
        for (index, &fingerprint) in self.fingerprints.iter().enumerate() {
            if reader.take::<u32>() != fingerprint {
                reader.refuse(SnapshotError::ParamChanged { index });
            }
        }
        for slot in 0..N {
            let unit: T = reader.take();
            if let Some(axis) = self.free.get_mut(slot) {
                reader.require(unit.is_positive_normal());
                reader.store(axis, axis.with_unit(unit));
            } else {
                reader.require(unit == T::ZERO);
            }
        }
    }
}
