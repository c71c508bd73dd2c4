//! The default method, and then a snapshot: what its flash has over `adaptive` is the snapshot's.

use core::hint::black_box;

use vmrp::Optimizer;
use vmrp::method::Adaptive;

use crate::library::Library;
use crate::{Contender, N, Objective};

const SIZE: usize = Optimizer::<f32, N>::SNAPSHOT_SIZE;

/// Opens the snapshot by `restore` if `ANY_FORMAT`, and otherwise by `restore_current`.
pub struct Saving<const ANY_FORMAT: bool>(Library<Adaptive>, [u8; SIZE]);

impl<const ANY_FORMAT: bool> Saving<ANY_FORMAT> {
    pub fn new(library: Library<Adaptive>) -> Self {
        Self(library, [0; SIZE])
    }
}

impl<const ANY_FORMAT: bool> Contender for Saving<ANY_FORMAT> {
    const IS_RANDOM: bool = true;

    fn prepare(&mut self, seed: u64) {
        self.0.prepare(seed);
    }

    fn minimize(&mut self, objective: &mut Objective) {
        let Self(library, bytes) = self;
        library.minimize(objective);
        let optimizer = &mut *library.optimizer;
        // The errors are kept, so that the code which tells them apart is counted.
        let saved = black_box(optimizer.save(black_box(&mut bytes[..])));
        let bytes = black_box(&bytes[..]);
        let restored =
            if ANY_FORMAT { optimizer.restore(bytes) } else { optimizer.restore_current(bytes) };
        if saved.is_err() || black_box(restored).is_err() {
            board::exit(1);
        }
    }

    fn state(&self) -> usize {
        self.0.state()
    }
}
