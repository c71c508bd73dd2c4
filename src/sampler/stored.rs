//! The sampler's part of a snapshot's two sections.

use super::{Noise, Phase, Readings, Sampler, Tally};
use crate::math::float::Float;
use crate::snapshot::{Reader, Stored, Word, Writer, are_finite, stored_enum};
use crate::space::Space;

stored_enum!(Phase, size 3, {
    0 => Trial,
    1 => Retrial,
    2 => First { attempts },
    3 => Second { attempts, is_fresh },
    4 => Third { attempts, is_fresh },
});

impl<T: Float, const N: usize, const R: usize, const L: usize> Sampler<T, N, R, L> {
    pub const LASTING_SIZE: usize = 2 * N * T::SIZE + Noise::<T, L>::STORED_SIZE;

    pub const WORK_SIZE: usize = N * T::SIZE
        + Noise::<T, L>::WORK_SIZE
        + Phase::SIZE
        + Tally::<T, L>::STORED_SIZE
        + Readings::<T, R, L>::STORED_SIZE
        + bool::SIZE;

    pub fn write_lasting(&self, writer: &mut Writer<'_>) {
        self.query.write(writer);
        self.last.write(writer);
        self.noise.write(writer);
    }

    pub fn read_lasting(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        space.read_point(reader, &mut self.query);
        reader.checked(&mut self.last, are_finite);
        self.noise.read(reader);
    }

    pub fn write_work(&self, writer: &mut Writer<'_>) {
        self.goal.write(writer);
        self.noise.write_work(writer);
        self.phase.write(writer);
        self.first.write(writer);
        self.held.write(writer);
        self.holds_last.write(writer);
    }

    pub fn read_work(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        space.read_point(reader, &mut self.goal);
        self.noise.read_work(reader);
        self.phase.read(reader);
        self.first.read(reader);
        self.held.read(reader);
        self.holds_last.read(reader);
    }

    /// In place of a work section that cannot be read. The caller sets the next goal.
    pub fn forget_work(&mut self) {
        self.noise.forget_work();
        (self.first, self.held) = (Tally::EMPTY, Readings::EMPTY);
        self.holds_last = false;
    }
}
