//! The calls that save a run, and open one.

use vmrp::SnapshotError;

use super::{History, Referee};
use crate::forgery::Forgery;
use crate::subject::{self, Opening, Subject};

impl Referee {
    pub(super) fn save_into(&self, length: usize) {
        let size = self.subject.snapshot_size();
        let expected = match self.setup {
            None => Err(SnapshotError::NotConfigured),
            Some(_) if length < size => Err(SnapshotError::BufferTooSmall),
            Some(_) => Ok(size),
        };
        assert_eq!(self.subject.save(&mut vec![0; length]), expected);
    }

    pub(super) fn open(&mut self, forgery: &Forgery) {
        let bytes = forgery.apply(self.subject.as_ref(), self.setup.as_ref(), self.shape);
        if self.attempt(|subject| subject.open(forgery.opening, &bytes)).is_ok() {
            (self.history, self.is_forged) = (History::default(), true);
            self.open.clear();
            self.has_forged_aims |= forgery.opening != Opening::CarryOver;
        }
    }

    /// The subject as it is after a loss of power. Every state that it can reach must be accepted.
    pub(super) fn restored(&self) -> Option<Box<dyn Subject>> {
        let (mut restored, bytes) = (subject::empty(self.shape), self.subject.snapshot());
        restored.reset(self.setup.as_ref()?).unwrap();
        restored.open(Opening::RestoreCurrent, &bytes).expect("its own snapshot was refused");
        assert!(restored.snapshot() == bytes, "save and restore changed the snapshot");
        Some(restored)
    }
}
