//! Saving and restoring a run.

use super::Optimizer;
use crate::api::error::SnapshotError;
use crate::api::status::Status;
use crate::driver::Driver;
use crate::math::float::Float;
use crate::method::Method;
use crate::snapshot::{Envelope, Layout, Reader, Stored, Word, is_size};
use crate::space::Space;

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    /// The length of a snapshot in bytes. A later release may need more, so size buffers by this
    /// constant, and leave room in flash.
    pub const SNAPSHOT_SIZE: usize = Envelope::SIZE
        + 2 * u32::SIZE
        + Space::<T, N>::STORED_SIZE
        + bool::SIZE
        + T::SIZE
        + 4 * u64::SIZE
        + Driver::<T, N, M, R, L>::LASTING_SIZE
        + Driver::<T, N, M, R, L>::WORK_SIZE;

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
            [R as u32, L as u32].write(writer);
            self.space.write(writer);
            self.maximize.write(writer);
            self.noise_hint.write(writer);
            [self.budget, self.evaluations, self.failures, self.id.0].write(writer);
            self.driver.write(writer);
        });
        Ok(Self::SNAPSHOT_SIZE)
    }

    /// Goes on with the run that `bytes` begin with, bit for bit, in place. Any bytes after the
    /// snapshot are ignored.
    ///
    /// This optimizer must have the same parameters and goal. The seed, budget, target and stall
    /// policy come from the snapshot. Every later release opens it too, and may then begin the
    /// round in progress again. For other parameters, see [`carry_over`](Self::carry_over).
    ///
    /// # Errors
    /// If the snapshot is damaged or is of another optimizer, which then changes nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        match self.open(bytes)? {
            (body, Layout::Format1) => self.migrate(body),
            (body, layout) => self.read_twice(body, layout, None),
        }
    }

    /// [`restore`](Self::restore) without the code that opens snapshots of format 1, which saves
    /// flash in firmware that never wrote one. It opens all that this release and later ones write.
    ///
    /// # Errors
    /// As for `restore`, and [`OlderVersion`](SnapshotError::OlderVersion) for format 1.
    pub fn restore_current(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        match self.open(bytes)? {
            (_, Layout::Format1) => Err(SnapshotError::OlderVersion),
            (body, layout) => self.read_twice(body, layout, None),
        }
    }

    pub(super) fn open<'a>(&self, bytes: &'a [u8]) -> Result<(&'a [u8], Layout), SnapshotError> {
        self.require_configured()?;
        Self::ENVELOPE.open(bytes)
    }

    /// Takes the run in `body`. It must have this optimizer's declarations and goal, unless those
    /// that it was saved with are given as `other`.
    #[inline(never)]
    pub(super) fn read_twice(
        &mut self,
        body: &[u8],
        layout: Layout,
        other: Option<&Space<T, N>>,
    ) -> Result<(), SnapshotError> {
        for storing in [false, true] {
            let mut reader = Reader::new(body, storing);
            self.read(&mut reader, layout, other);
            reader.finish()?;
        }
        if layout == Layout::ForeignWork {
            self.driver.clear_work();
        }
        Ok(())
    }

    fn read(&mut self, reader: &mut Reader<'_>, layout: Layout, other: Option<&Space<T, N>>) {
        Self::read_counts(reader);
        if other.is_some() {
            reader.padded(Space::<T, N>::STORED_SIZE, |_| ());
            self.maximize.read(reader);
        } else {
            self.space.read_same(reader);
            self.read_same_goal(reader);
        }
        reader.checked(&mut self.noise_hint, is_size);
        self.read_counters(reader);
        let space = other.unwrap_or(&self.space);
        self.driver.read_lasting(reader, space);
        if layout == Layout::Current {
            self.driver.read_work(reader, space);
            reader.require(reader.is_at_end());
        }
    }

    pub(super) fn read_counts(reader: &mut Reader<'_>) {
        if reader.take_over([0; 2]) != [R as u32, L as u32] {
            reader.refuse(SnapshotError::OtherReadings);
        }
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
            (self.budget, self.evaluations, self.failures, self.id.0) =
                (budget, evaluations, failures, id);
        }
    }

    fn require_configured(&self) -> Result<(), SnapshotError> {
        match self.driver.status {
            Status::NotConfigured => Err(SnapshotError::NotConfigured),
            _ => Ok(()),
        }
    }
}
