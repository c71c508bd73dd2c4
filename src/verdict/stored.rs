//! The verdict's part of a snapshot's two sections.

use super::sensor::{Habits, Noise};
use super::task::{Cause, Clock, Task};
use super::visit::Visit;
use super::{Ledger, Sensor, Verdict};
use crate::api::settings::Stall;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::math::random::Random;
use crate::snapshot::{Extent, Reader, Stored, Word, Writer, is_size};
use crate::space::Space;

/// The statuses that a verdict can have, each at the index that stands for it.
const STATUSES: [Status; 7] = [
    Status::Running,
    Status::Converged,
    Status::Flat,
    Status::Diverging,
    Status::NothingMeasured,
    Status::TargetReached,
    Status::LimitsNotMet,
];

pub fn read_status(reader: &mut Reader<'_>, status: &mut Status) {
    match STATUSES.get(usize::from(reader.take::<u8>())) {
        Some(&stored) => reader.store(status, stored),
        None => reader.require(false),
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Verdict<T, N, R, L> {
    pub const LASTING_SIZE: usize = u8::SIZE
        + Stall::SIZE
        + bool::SIZE
        + <Option<T>>::SIZE
        + u64::SIZE
        + T::SIZE
        + Ledger::<T, N, R, L>::STORED_SIZE
        + Noise::<T, L>::STORED_SIZE;

    pub const WORK_SIZE: usize = Random::STORED_SIZE
        + Task::<T>::SIZE
        + N * T::SIZE
        + Visit::<T, R, L>::STORED_SIZE
        + Clock::<T>::SIZE
        + N * bool::SIZE
        + Habits::<T, L>::STORED_SIZE;

    pub fn write_lasting(&self, writer: &mut Writer<'_>) {
        writer.put(STATUSES.iter().position(|&status| status == self.status).unwrap_or(0) as u8);
        self.policy.write(writer);
        self.is_tracking.write(writer);
        self.target.write(writer);
        self.restarts.write(writer);
        self.tolerance.write(writer);
        self.ledger.write(writer);
        self.sensor.noise.write(writer);
    }

    /// The fields with which format 2 begins too.
    pub fn read_aims(&mut self, reader: &mut Reader<'_>) {
        read_status(reader, &mut self.status);
        self.policy.read(reader);
        self.is_tracking.read(reader);
        self.target.read(reader);
        self.restarts.read(reader);
    }

    pub fn read_lasting(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        self.read_aims(reader);
        reader.checked(&mut self.tolerance, is_size);
        self.ledger.read(reader, space);
        self.sensor.noise.read(reader);
    }

    pub fn write_work(&self, writer: &mut Writer<'_>) {
        self.random.write(writer);
        self.task.write(writer);
        self.goal.write(writer);
        self.visit.write(writer);
        self.clock.write(writer);
        self.is_idle.write(writer);
        self.sensor.habits.write(writer);
    }

    pub fn read_work(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        self.random.read(reader);
        self.task.read(reader);
        space.read_point(reader, &mut self.goal);
        self.visit.read(reader);
        self.clock.read(reader);
        reader.array(Extent::N, &mut self.is_idle);
        self.sensor.habits.read(reader);
    }

    /// In place of a work section that cannot be read, after this many `evaluations`.
    pub fn clear_work(&mut self, evaluations: u64) {
        (self.clock, self.random) = (Clock::EMPTY, Random::new(evaluations));
        (self.clock.experiments, self.clock.checked) = (evaluations as u32, evaluations as u32);
        (self.clock.looked, self.is_idle) = (evaluations as u32, [false; N]);
        (self.sensor.habits, self.ledger.standing.is_inherited) = (Sensor::EMPTY.habits, false);
        self.visit_answer(Cause::Home);
    }

    pub fn stop_tracking(&mut self) {
        self.is_tracking = false;
    }
}
