//! The `bobyqa` crate, a port of PRIMA. It computes in f64, which is software on both boards.
#![no_std]
#![no_main]

use core::alloc::{GlobalAlloc, Layout};
use core::cell::{Cell, UnsafeCell};
use core::mem::MaybeUninit;
use core::ptr;

use bobyqa::{Bobyqa, Config};
use contenders::{MODEL_BUDGET, N, STEP, TARGET};

/// Small enough that the target, not the trust region, ends the run.
const FINAL_RADIUS: f64 = 1e-8;
const HEAP_SIZE: usize = 384 * 1024;

/// The crate allocates only when it is set up, so the smallest allocator serves: one that never frees.
struct Heap {
    bytes: UnsafeCell<MaybeUninit<[u8; HEAP_SIZE]>>,
    used: Cell<usize>,
}

// SAFETY: there is one thread, and no interrupt.
unsafe impl Sync for Heap {}

// SAFETY: blocks are aligned, inside `bytes`, and never handed out twice.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let free = self.bytes.get().cast::<u8>().wrapping_add(self.used.get());
        let padding = free.align_offset(layout.align());
        self.used.set(self.used.get() + padding + layout.size());
        if self.used.get() <= HEAP_SIZE { free.wrapping_add(padding) } else { ptr::null_mut() }
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static HEAP: Heap = Heap { bytes: UnsafeCell::new(MaybeUninit::uninit()), used: Cell::new(0) };

board::program!({
    let mut config = Config::new(N);
    (config.rho_begin, config.rho_end) = (STEP.into(), FINAL_RADIUS);
    (config.f_target, config.max_fun) = (TARGET.into(), MODEL_BUDGET as usize);
    let Ok(mut search) = Bobyqa::new(N, config) else { board::exit(1) };
    contenders::peer(|cost| {
        let cost = |point: &[f64]| point.try_into().map_or(f64::NAN, &mut *cost);
        search.minimize(cost, &mut [0.0; N], &[f64::NEG_INFINITY; N], &[f64::INFINITY; N]);
        size_of::<Bobyqa>() + HEAP.used.get()
    });
});
