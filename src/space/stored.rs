//! The declarations in a snapshot.

use super::{Axis, Space};
use crate::api::error::SnapshotError;
use crate::math::float::Float;
use crate::snapshot::{Extent, Reader, Stored, Word, Writer};
use crate::tuning::space::far;

impl<T: Float, const N: usize> Space<T, N> {
    pub const STORED_SIZE: usize = N * (u32::SIZE + Axis::<T>::SIZE);

    pub fn write(&self, writer: &mut Writer<'_>) {
        self.fingerprints.write(writer);
        self.axes.write(writer);
    }

    /// Reads declarations that must be these, but for fixed parameters at the end of either. Only
    /// the steps may differ, since a run lengthens them.
    pub fn read_same(&mut self, reader: &mut Reader<'_>) {
        let count = reader.count(Extent::N);
        self.require_padding(reader.clone(), reader);
        self.read_fingerprints(reader);
        let mut shared = self.axes.iter_mut().filter(|axis| axis.index() < count);
        for _ in 0..count {
            let stored: Axis<T> = reader.take();
            if stored.index() >= N {
                continue;
            }
            let Some(axis) = shared.next() else { return reader.require(false) };
            let mut expected = *axis;
            if axis.is_free() && stored.unit.is_positive_normal() {
                expected.set_unit(stored.unit);
            }
            // The coordinates of the bounds are derived, and may round otherwise in a later release.
            let has_ends = !stored.low.is_nan() && !stored.high.is_nan();
            let stored = Axis { low: expected.low, high: expected.high, ..stored };
            let is_in_reach = expected.low <= far() && expected.high >= -far::<T>();
            reader.require(has_ends && stored == expected && (is_in_reach || !axis.is_free()));
            reader.store(axis, expected);
        }
        self.summarize();
    }

    /// Refuses a free parameter that only one side has. `ahead` is at the fingerprints.
    fn require_padding(&self, mut ahead: Reader<'_>, reader: &mut Reader<'_>) {
        let count = ahead.count(Extent::N);
        ahead.skip(count * u32::SIZE);
        let is_lost = |_| {
            Some(ahead.take::<Axis<T>>()).is_some_and(|axis| axis.is_free() && axis.index() >= N)
        };
        if count != N
            && ((0..count).any(is_lost) || self.free().iter().any(|axis| axis.index() >= count))
        {
            reader.refuse(SnapshotError::OtherDimension);
        }
    }

    pub fn read_fingerprints(&self, reader: &mut Reader<'_>) {
        for index in 0..reader.count(Extent::N) {
            let stored = reader.take::<u32>();
            if self.fingerprints.get(index).is_some_and(|&own| own != stored) {
                reader.refuse(SnapshotError::ParamChanged { index });
            }
        }
    }

    /// Reads any declarations, padded with fixed parameters where this one's start. They serve only to
    /// tell what has changed, so little is asked of them.
    pub fn read_any(&self, reader: &mut Reader<'_>) -> Self {
        let (mut space, count, start) = (Self::EMPTY, reader.count(Extent::N), self.start());
        for index in 0..count {
            let stored = reader.take();
            space.fingerprints.iter_mut().skip(index).take(1).for_each(|own| *own = stored);
        }
        let padding = (count..N).map(|index| {
            let start = start[index];
            Axis { start, lower: start, upper: start, index: index as u16, ..Axis::EMPTY }
        });
        let mut slots = space.axes.iter_mut();
        let stored = (0..count).map(|_| reader.take::<Axis<T>>()).filter(|axis| axis.index() < N);
        for axis in stored.chain(padding) {
            slots.next().into_iter().for_each(|slot| *slot = axis);
        }
        space.summarize();
        let is_listed = |index| space.axes.iter().any(|axis| axis.index() == index);
        reader.require((0..N).all(is_listed));
        space
    }

    /// Reads a point, which must be in bounds and on the grid.
    #[inline(never)]
    pub fn read_point(&self, reader: &mut Reader<'_>, point: &mut [T; N]) {
        let read = self.take_point(reader);
        reader.require(self.check(&read).is_ok());
        reader.store(point, read);
    }

    /// Reads any point. Parameters that the snapshot lacks are at their start.
    #[inline(never)]
    pub fn take_point(&self, reader: &mut Reader<'_>) -> [T; N] {
        let mut point = self.start();
        for index in 0..reader.count(Extent::N) {
            let stored = reader.take();
            point.iter_mut().skip(index).take(1).for_each(|value| *value = stored);
        }
        point
    }
}
