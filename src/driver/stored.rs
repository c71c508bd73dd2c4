//! The driver's part of a snapshot's two sections.

use super::{Driver, Ledger, Phase, Progress};
use crate::api::settings::Stall;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::{Method, Searcher};
use crate::sampler::Sampler;
use crate::snapshot::{Reader, Stored, Word, Writer};
use crate::space::Space;

/// The statuses that a driver can have, each at the index that stands for it.
const STATUSES: [Status; 7] = [
    Status::Running,
    Status::Converged,
    Status::Flat,
    Status::Diverging,
    Status::NothingMeasured,
    Status::TargetReached,
    Status::LimitsNotMet,
];

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Driver<T, N, M, R, L> {
    pub const LASTING_SIZE: usize = u8::SIZE
        + Stall::SIZE
        + bool::SIZE
        + <Option<T>>::SIZE
        + u64::SIZE
        + Ledger::<T, N, R, L>::STORED_SIZE
        + Sampler::<T, N, R, L>::LASTING_SIZE
        + Searcher::<T, N, M, R, L>::LASTING_SIZE;

    pub const WORK_SIZE: usize = Phase::<T>::SIZE
        + Progress::<T, L>::STORED_SIZE
        + Sampler::<T, N, R, L>::WORK_SIZE
        + Searcher::<T, N, M, R, L>::WORK_SIZE;

    pub fn write(&self, writer: &mut Writer<'_>) {
        writer.put(STATUSES.iter().position(|&status| status == self.status).unwrap_or(0) as u8);
        self.policy.write(writer);
        self.is_tracking.write(writer);
        self.target.write(writer);
        self.restarts.write(writer);
        self.ledger.write(writer);
        self.sampler.write_lasting(writer);
        self.searcher.write_lasting(writer);

        self.phase.write(writer);
        self.progress.write(writer);
        self.sampler.write_work(writer);
        self.searcher.write_work(writer);
    }

    pub fn read_status(&mut self, reader: &mut Reader<'_>) {
        match STATUSES.get(usize::from(reader.take::<u8>())) {
            Some(&status) => reader.store(&mut self.status, status),
            None => reader.require(false),
        }
    }

    pub fn read_lasting(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        self.read_status(reader);
        self.policy.read(reader);
        self.is_tracking.read(reader);
        self.target.read(reader);
        self.restarts.read(reader);
        self.ledger.read(reader, space);
        self.sampler.read_lasting(reader, space);
        self.searcher.read_lasting(reader);
    }

    pub fn read_work(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        self.phase.read(reader);
        self.progress.read(reader);
        self.sampler.read_work(reader, space);
        self.searcher.read_work(reader);
    }

    /// In place of a work section that cannot be read.
    pub fn clear_work(&mut self) {
        self.sampler.forget_work();
        self.searcher.clear_work();
        self.progress = Progress::EMPTY;
        // The solution must not change by being opened, so the trust in it stays as it is.
        if self.ledger.inherited_value().is_some() {
            self.ledger.bequeath();
        }
        self.ledger.keep_best();
        self.check_answer();
    }

    pub fn stop_tracking(&mut self) {
        self.is_tracking = false;
    }
}
