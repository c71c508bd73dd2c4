//! The default method, and then `save` and `restore`: what its flash has over `adaptive` is theirs.
#![no_std]
#![no_main]

use core::hint::black_box;

use contenders::library::{Library, config};
use contenders::{Contender, N, Objective};
use vmrp::Optimizer;
use vmrp::method::Adaptive;

const SIZE: usize = Optimizer::<f32, N>::SNAPSHOT_SIZE;

struct Saving(Library<Adaptive>, [u8; SIZE]);

impl Contender for Saving {
    const IS_RANDOM: bool = true;

    fn prepare(&mut self, seed: u64) {
        self.0.prepare(seed);
    }

    fn minimize(&mut self, objective: &mut Objective) {
        let Self(library, bytes) = self;
        library.minimize(objective);
        // The errors are kept, so that the code which tells them apart is counted.
        let saved = black_box(library.optimizer.save(black_box(&mut bytes[..])));
        let restored = black_box(library.optimizer.restore(black_box(&bytes[..])));
        if saved.is_err() || restored.is_err() {
            board::exit(1);
        }
    }

    fn state(&self) -> usize {
        self.0.state()
    }
}

contenders::library_program!(Adaptive, config(), |library| Saving(library, [0; SIZE]));
