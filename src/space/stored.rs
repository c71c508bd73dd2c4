//! The declarations in a snapshot.

use super::{Axis, Space};
use crate::api::error::SnapshotError;
use crate::math::float::Float;
use crate::snapshot::{Reader, stored};
use crate::tuning::space::far;

stored!(Space<T; N> { fingerprints: [u32; N], axes: [Axis<T>; N] });

impl<T: Float, const N: usize> Space<T, N> {
    /// Reads declarations that must be these. Only the steps may differ, since a run lengthens them.
    pub fn read_same(&mut self, reader: &mut Reader<'_>) {
        self.read_fingerprints(reader);
        for axis in &mut self.axes {
            let (stored, mut expected): (Axis<T>, _) = (reader.take(), *axis);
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

    pub fn read_fingerprints(&self, reader: &mut Reader<'_>) {
        for (index, &fingerprint) in self.fingerprints.iter().enumerate() {
            if reader.take::<u32>() != fingerprint {
                reader.refuse(SnapshotError::ParamChanged { index });
            }
        }
    }

    /// Reads any declarations. They serve only to tell what has changed, so little is asked of them.
    pub fn read_any(reader: &mut Reader<'_>) -> Self {
        let mut space = reader.take_over(Self::EMPTY);
        space.summarize();
        let is_listed = |index| space.axes.iter().any(|axis| axis.index() == index);
        reader.require((0..N).all(is_listed));
        space
    }

    /// Reads a point, which must be in bounds and on the grid.
    #[inline(never)]
    pub fn read_point(&self, reader: &mut Reader<'_>, point: &mut [T; N]) {
        reader.checked(point, |point| self.check(point).is_ok());
    }
}
