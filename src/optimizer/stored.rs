//! Saving and restoring a run.

use super::Optimizer;
use crate::api::error::SnapshotError;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::search::{Asker, Open, Queue, Search, Ticket};
use crate::method::{Adaptive, Kind, Lean, Method};
use crate::snapshot::{Envelope, Layout, Opened, Reader, Stored, Word, are_finite, is_size};
use crate::space::Space;
use crate::verdict::Verdict;

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    /// The length of a snapshot in bytes. A later release may need more, so size buffers by this
    /// constant, and leave room in flash.
    pub const SNAPSHOT_SIZE: usize = Envelope::SIZE + Self::BODY_SIZE;

    const BODY_SIZE: usize = 5 * u32::SIZE
        + Space::<T, N>::STORED_SIZE
        + bool::SIZE
        + T::SIZE
        + 4 * u64::SIZE
        + N * T::SIZE
        + u8::SIZE
        + <M::Queue<T, N>>::CAPACITY * (u64::SIZE + N * T::SIZE + Ticket::<T>::SIZE)
        + Verdict::<T, N, R, L>::LASTING_SIZE
        + Verdict::<T, N, R, L>::WORK_SIZE
        + <M::Search<T, N, R, L>>::LASTING_SIZE
        + <M::Search<T, N, R, L>>::WORK_SIZE;

    const ENVELOPE: Envelope =
        Envelope { float_size: T::SIZE as u8, method: M::ID, parameters: N as u16 };

    /// Writes the whole run to the start of `bytes`, at any moment, and returns the length written.
    ///
    /// ```
    /// use vmrp::{Config, Optimizer, Param};
    ///
    /// type Tuner = Optimizer<f32, 2>;
    /// let config = Config::new([Param::new(1.0), Param::new(2.0)]);
    /// let mut before = Tuner::new(config)?;
    /// before.tell(5.0);
    /// let mut bytes = [0; Tuner::SNAPSHOT_SIZE];
    /// before.save(&mut bytes)?;
    ///
    /// let mut after = Tuner::new(config)?;
    /// after.restore(&bytes)?;
    /// assert_eq!(after.ask(), before.ask());
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `bytes` is shorter than [`SNAPSHOT_SIZE`](Self::SNAPSHOT_SIZE), or the optimizer is
    /// [empty](Self::empty).
    pub fn save(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError> {
        self.require_configured()?;
        let bytes = bytes.get_mut(..Self::SNAPSHOT_SIZE).ok_or(SnapshotError::BufferTooSmall)?;
        Self::ENVELOPE.seal(bytes, |writer| {
            writer.padded(Self::BODY_SIZE, |writer| {
                [R as u32, L as u32, self.live[0], self.live[1], M::MEMORY as u32].write(writer);
                self.space.write(writer);
                self.maximize.write(writer);
                self.noise_hint.write(writer);
                [self.budget, self.evaluations, self.failures, self.next_id.0].write(writer);
                self.last.write(writer);
                self.open_count.write(writer);
                for open in self.open() {
                    open.id.0.write(writer);
                    open.point.write(writer);
                }
                self.verdict.write_lasting(writer);
                self.search.write_lasting(writer);

                self.open().iter().for_each(|open| open.ticket.write(writer));
                self.verdict.write_work(writer);
                self.search.write_work(writer);
            });
        });
        Ok(Self::SNAPSHOT_SIZE)
    }

    /// Goes on with the run that `bytes` begin with, bit for bit, in place. Any bytes after the
    /// snapshot are ignored.
    ///
    /// This optimizer must have the same parameters, readings and goal, but for padding: fixed
    /// parameters, residuals of 0 and limits of −1 at the end. The seed, budget, target and stall
    /// policy come from the snapshot. Every later release opens it too, and may then begin the
    /// round in progress again. For other parameters, see [`carry_over`](Self::carry_over).
    ///
    /// # Errors
    /// If the snapshot is damaged or is of another optimizer, which then changes nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.take(self.unseal(bytes)?, None)
    }

    /// [`restore`](Self::restore) without the code that opens snapshots of earlier formats, which
    /// saves flash in firmware that never wrote one.
    ///
    /// # Errors
    /// As for `restore`, and [`OlderVersion`](SnapshotError::OlderVersion) for an earlier format.
    pub fn restore_current(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        match self.unseal(bytes)? {
            Opened { layout: Layout::Format1 | Layout::Format2, .. } => {
                Err(SnapshotError::OlderVersion)
            }
            opened => self.take_current(opened, None),
        }
    }

    pub(super) fn unseal<'a>(&self, bytes: &'a [u8]) -> Result<Opened<'a>, SnapshotError> {
        self.require_configured()?;
        let opened = Self::ENVELOPE.open(bytes)?;
        // The default method of the earlier formats became both of these.
        let is_earlier = matches!(opened.layout, Layout::Format1 | Layout::Format2);
        let is_heir = is_earlier && opened.method == <Adaptive>::ID && M::ID == Lean::ID;
        if opened.method != M::ID && !is_heir {
            Err(SnapshotError::OtherMethod)
        } else if opened.parameters != N && is_earlier {
            Err(SnapshotError::OtherDimension)
        } else {
            Ok(opened)
        }
    }

    /// Takes a run of any format. It must have this optimizer's declarations and goal, unless those
    /// that it was saved with are given as `other`.
    pub(super) fn take(
        &mut self,
        opened: Opened<'_>,
        other: Option<&Space<T, N>>,
    ) -> Result<(), SnapshotError> {
        match opened.layout {
            Layout::Format1 => self.take_format_1(opened, true),
            Layout::Format2 => self.take_format_2(opened, other),
            _ => self.take_current(opened, other),
        }
    }

    /// Reads once to check the snapshot, and once to store it.
    #[inline(never)]
    pub(super) fn read_twice(
        &mut self,
        opened: Opened<'_>,
        read: &dyn Fn(&mut Self, &mut Reader<'_>),
    ) -> Result<(), SnapshotError> {
        for storing in [false, true] {
            let mut reader = Reader::new(opened.body, storing);
            reader.counts = [opened.parameters, R, L];
            read(self, &mut reader);
            reader.finish()?;
        }
        Ok(())
    }

    fn take_current(
        &mut self,
        opened: Opened<'_>,
        other: Option<&Space<T, N>>,
    ) -> Result<(), SnapshotError> {
        self.read_twice(opened, &|own, reader| own.read(reader, opened.layout, other))?;
        if opened.layout == Layout::ForeignWork {
            self.clear_work(other);
        }
        Ok(())
    }

    /// In place of a work section that cannot be read.
    pub(super) fn clear_work(&mut self, other: Option<&Space<T, N>>) {
        self.open_mut()
            .iter_mut()
            .for_each(|open| open.ticket = Ticket { asker: Asker::Nobody, ..Ticket::EMPTY });
        self.verdict.clear_work(self.evaluations);
        self.search.clear_work(other.unwrap_or(&self.space));
    }

    fn read(&mut self, reader: &mut Reader<'_>, layout: Layout, other: Option<&Space<T, N>>) {
        let live = Self::read_counts(reader);
        reader.store(&mut self.live, live);
        self.read_run(reader, other);
        let space = other.unwrap_or(&self.space);
        let last = space.take_point(reader);
        reader.require(are_finite(&last));
        reader.store(&mut self.last, last);
        let (count, queue) = (reader.take::<u8>(), self.queue.as_mut());
        reader.require(usize::from(count) <= queue.len());
        reader.store(&mut self.open_count, count);
        let queue = queue.get_mut(..count.into()).unwrap_or_default();
        for Open { id, point, .. } in &mut *queue {
            id.0.read(reader);
            space.read_point(reader, point);
        }
        // The status comes next. Only a run that has ended by itself has no query open.
        reader.require((reader.clone().take::<u8>() == 0) == (count > 0));
        self.verdict.read_lasting(reader, space);
        self.search.read_lasting(reader, space);
        if layout == Layout::Current {
            queue.iter_mut().for_each(|open| open.ticket.read(reader));
            self.verdict.read_work(reader, space);
            self.search.read_work(reader, space);
        }
    }

    /// Returns how many of the residuals and of the limits are not padding.
    pub(super) fn read_counts(reader: &mut Reader<'_>) -> [u32; 2] {
        let [residuals, limits, live_residuals, live_limits, memory] =
            reader.take_over([0_u32; 5]).map(|count| count as usize);
        if memory != M::MEMORY {
            reader.refuse(SnapshotError::OtherMethod);
        } else if live_residuals > R || live_limits > L {
            reader.refuse(SnapshotError::OtherReadings);
        }
        reader.require(live_residuals <= residuals && live_limits <= limits);
        (reader.counts[1], reader.counts[2]) = (residuals, limits);
        [live_residuals as u32, live_limits as u32]
    }

    /// The declarations, the goal and the counters, which format 2 has too.
    pub(super) fn read_run(&mut self, reader: &mut Reader<'_>, other: Option<&Space<T, N>>) {
        if other.is_some() {
            reader.skip(Space::<T, 1>::STORED_SIZE * reader.counts[0]);
            self.maximize.read(reader);
        } else {
            self.space.read_same(reader);
            self.read_same_goal(reader);
        }
        reader.checked(&mut self.noise_hint, is_size);
        self.read_counters(reader);
    }

    pub(super) fn read_same_goal(&self, reader: &mut Reader<'_>) {
        if reader.take::<bool>() != self.maximize {
            reader.refuse(SnapshotError::OtherGoal);
        }
    }

    pub(super) fn read_counters(&mut self, reader: &mut Reader<'_>) {
        let [budget, evaluations, failures, id] = reader.take_over([0_u64; 4]);
        reader.require(failures <= evaluations);
        if reader.is_storing() {
            (self.budget, self.evaluations, self.failures, self.next_id.0) =
                (budget, evaluations, failures, id);
        }
    }

    fn require_configured(&self) -> Result<(), SnapshotError> {
        match self.verdict.status {
            Status::NotConfigured => Err(SnapshotError::NotConfigured),
            _ => Ok(()),
        }
    }
}
