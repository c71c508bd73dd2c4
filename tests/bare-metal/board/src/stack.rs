//! Measures the stack by painting it and finding the deepest word that changed.

use core::arch::asm;

const PAINT: u32 = 0xC5AC_CE55;
/// 512 KiB, which leaves the rest of the boards' RAM to statics.
const PAINTED_WORDS: usize = 128 * 1024;

/// The most bytes of stack that `work` uses.
#[inline(never)]
pub fn peak(work: &mut dyn FnMut()) -> usize {
    // Opaque, or `work` could be inlined into this frame, above the paint.
    let work = core::hint::black_box(work);
    let top = pointer();
    // SAFETY: the words below the stack pointer are RAM that nothing uses: there are no interrupts.
    // Plain loops, because a call would put its frame among them.
    unsafe {
        let bottom = top.sub(PAINTED_WORDS);
        let mut word = bottom;
        while word < top {
            word.write_volatile(PAINT);
            word = word.add(1);
        }
        work();
        word = bottom;
        while word < top && word.read_volatile() == PAINT {
            word = word.add(1);
        }
        assert!(word != bottom, "the stack is deeper than the paint");
        top.addr() - word.addr()
    }
}

#[inline(always)]
fn pointer() -> *mut u32 {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) pointer, options(nomem, nostack));
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) pointer, options(nomem, nostack));
    }
    pointer
}
