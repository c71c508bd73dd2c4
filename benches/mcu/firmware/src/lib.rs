//! The job, which is Rosenbrock's function from 0, and the meter.
#![no_std]

use core::hint::black_box;

use board::{counter, stack};
use workloads::{Number, rosenbrock};

pub const N: usize = board::parameters!();
pub const STEP: f32 = 0.5;
pub const TARGET: f32 = 1e-6;
pub const BUDGET: u64 = 600;
/// A whole run of a method with a model would take minutes to emulate without an FPU, or at a
/// larger size. This is about twice what fills its memory.
pub const MODEL_BUDGET: u64 =
    if N <= 8 && cfg!(target_abi = "eabihf") { BUDGET } else { 5 * N as u64 + 40 };

/// Counts the instructions between evaluations.
#[derive(Default)]
pub struct Meter {
    started_at: Option<u32>,
    calls: u64,
    instructions: u64,
    worst: u64,
}

impl Meter {
    /// Prints the figures of `run`, which returns the bytes that it kept between evaluations.
    pub fn report(mut run: impl FnMut(&mut Self) -> usize) {
        let (mut meter, mut state) = (Self::default(), 0);
        counter::start();
        let stack = stack::peak(&mut || state = run(&mut meter));
        board::report("state", state as u64);
        board::report("stack", stack as u64);
        board::report("mean", meter.instructions / meter.calls);
        board::report("worst", meter.worst);
        board::report("evaluations", meter.calls);
    }

    #[inline(always)]
    pub fn start(&mut self) {
        self.started_at = Some(counter::now());
    }

    #[inline(always)]
    pub fn stop(&mut self) {
        self.record(counter::now());
    }

    /// Apart, or its locals would count as the contender's stack.
    #[inline(never)]
    fn record(&mut self, now: u32) {
        let spent = self.started_at.map_or(0, |from| counter::instructions(from, now));
        self.calls += 1;
        self.instructions += spent;
        self.worst = self.worst.max(spent);
    }
}

/// Measures a peer that calls the cost itself. `minimize` returns the bytes that it kept.
#[inline(always)]
pub fn peer<T: Number>(mut minimize: impl FnMut(&mut dyn FnMut(&[T; N]) -> T) -> usize) {
    if cfg!(feature = "meter") {
        Meter::report(|meter| {
            minimize(&mut |point| {
                meter.stop();
                let cost = black_box(rosenbrock::total(black_box(point)));
                meter.start();
                cost
            })
        });
    } else {
        // No arithmetic, so that the peer pays for every floating-point routine that it needs.
        minimize(&mut |point| black_box(point)[0]);
    }
}
