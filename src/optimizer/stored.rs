//! Saving and restoring a run.

use super::Optimizer;
use crate::api::error::SnapshotError;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::Method;
use crate::search::Search;
use crate::snapshot::{Envelope, Reader, Stored, Word, Work};
use crate::space::Space;

impl<T: Float, const N: usize, M: Method> Optimizer<T, N, M> {
    /// The length of a snapshot in bytes. A later release may need more, so size buffers by this
    /// constant, and leave room in flash.
    pub const SNAPSHOT_SIZE: usize = Envelope::SIZE
        + Space::<T, N>::STORED_SIZE
        + bool::SIZE
        + <Option<T>>::SIZE
        + 4 * u64::SIZE
        + N * T::SIZE
        + Search::<T, N, M::Strategy<T, N>>::LASTING_SIZE
        + bool::SIZE
        + Search::<T, N, M::Strategy<T, N>>::WORK_SIZE;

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
            self.space.write(writer);
            writer.put(self.maximize);
            writer.put(self.target.is_finite().then_some(self.target));
            writer.put([self.budget, self.evaluations, self.failures, self.query.id.0]);
            writer.put(self.query.point);
            self.search.write_lasting(writer);
            writer.put(self.walking);
            self.search.write_work(writer);
        });
        Ok(Self::SNAPSHOT_SIZE)
    }

    /// Goes on with the run that `bytes` begin with, bit for bit, in place. Any bytes after the
    /// snapshot are ignored.
    ///
    /// This optimizer must have the same parameters and goal. The seed, budget, target and stall
    /// policy come from the snapshot. Every later release opens it too, and may then begin the
    /// round in progress again.
    ///
    /// # Errors
    /// If the snapshot is damaged or is of another optimizer, which then changes nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.require_configured()?;
        let (body, work) = Self::ENVELOPE.open(bytes)?;
        for storing in [false, true] {
            let mut reader = Reader::new(body, self.space.dimension(), storing);
            self.read(&mut reader, work);
            reader.finish()?;
        }
        if work == Work::Foreign {
            self.search.begin_work_again();
            self.walking = true;
        }
        Ok(())
    }

    fn read(&mut self, reader: &mut Reader<'_>, work: Work) {
        self.space.read(reader);
        if reader.take::<bool>() != self.maximize {
            reader.refuse(SnapshotError::OtherGoal);
        }
        let target: Option<T> = reader.take();
        reader.require(target.is_none_or(T::is_finite));
        reader.store(&mut self.target, target.unwrap_or(-T::INFINITY));
        self.budget.read(reader);
        let [evaluations, failures]: [u64; 2] = reader.take();
        reader.require(failures <= evaluations);
        reader.store(&mut self.evaluations, evaluations);
        reader.store(&mut self.failures, failures);
        self.query.id.0.read(reader);
        self.space.read_point(reader, &mut self.query.point);
        self.search.read_lasting(reader, &self.space);
        if work == Work::Usable {
            self.walking.read(reader);
            self.search.read_work(reader);
            reader.require(reader.is_at_end());
        }
    }

    fn require_configured(&self) -> Result<(), SnapshotError> {
        match self.search.status {
            Status::NotConfigured => Err(SnapshotError::NotConfigured),
            _ => Ok(()),
        }
    }
}
