//! The search's part of a snapshot's two sections.

use super::{Average, Ledger, Noise, Phase, Progress, Search};
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::Strategy;
use crate::method::walker::{Aim, Cursor};
use crate::optimizer::config::Stall;
use crate::snapshot::{Reader, Stored, Word, Writer, stored_enum};
use crate::space::Space;

stored_enum!(Stall, size 1, else Self::Stop, { 0 => Stop, 1 => Restart, 2 => Track });

/// The statuses that a search can have, each at the index that stands for it.
const STATUSES: [Status; 5] =
    [Status::Running, Status::Converged, Status::Flat, Status::Diverging, Status::NothingMeasured];

impl<T: Float, const N: usize, S: Strategy<T, N>> Search<T, N, S> {
    pub const LASTING_SIZE: usize = u8::SIZE
        + Stall::SIZE
        + u64::SIZE
        + Ledger::<T, N>::STORED_SIZE
        + Cursor::<T, N>::STORED_SIZE
        + Noise::<T>::STORED_SIZE
        + Average::<T, N>::STORED_SIZE
        + S::Learned::STORED_SIZE;

    pub const WORK_SIZE: usize = Phase::<T>::SIZE
        + Aim::<T, N>::STORED_SIZE
        + Progress::<T>::STORED_SIZE
        + S::Work::STORED_SIZE;

    pub fn write_lasting(&self, writer: &mut Writer<'_>) {
        writer.put(STATUSES.iter().position(|&status| status == self.status).unwrap_or(0) as u8);
        writer.put(self.policy);
        writer.put(self.restarts);
        self.ledger.write(writer);
        self.cursor.write(writer);
        self.noise.write(writer);
        self.average.write(writer);
        self.strategy.parts().0.write(writer);
    }

    pub fn read_lasting(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        match STATUSES.get(usize::from(reader.take::<u8>())) {
            Some(&status) => reader.store(&mut self.status, status),
            None => reader.require(false),
        }
        self.policy.read(reader);
        self.restarts.read(reader);
        self.ledger.read(reader, space);
        self.cursor.read(reader);
        self.noise.read(reader);
        self.average.read(reader);
        self.strategy.parts_mut().0.read(reader);
    }

    pub fn write_work(&self, writer: &mut Writer<'_>) {
        writer.put(self.phase);
        self.cursor.aim.write(writer);
        self.progress.write(writer);
        self.strategy.parts().1.write(writer);
    }

    pub fn read_work(&mut self, reader: &mut Reader<'_>) {
        reader.field(&mut self.phase, Phase::is_valid);
        self.cursor.aim.read(reader);
        self.progress.read(reader);
        self.strategy.parts_mut().1.read(reader);
    }

    /// In place of a work section that cannot be read: measures the current point, and goes on.
    pub fn begin_work_again(&mut self) {
        self.strategy.forget_work();
        (self.cursor.aim, self.progress) = (Aim::EMPTY, Progress::new(self.cursor.value));
        // A start would drop the average. Without one, the current value may not be measured yet.
        self.phase = if self.average.rounds() > 0 { Phase::REPEAT } else { Phase::START };
    }
}
