//! Counts executed instructions. Under QEMU's `-icount shift=S`, each takes 2^S ns of the board's
//! time, so a timer counts them exactly.

pub use self::timer::{now, start};

/// The instructions between two readings of [`now`], up to about a billion.
pub fn instructions(from: u32, to: u32) -> u64 {
    let (instructions, ticks) = timer::INSTRUCTIONS_TO_TICKS;
    (u64::from(to.wrapping_sub(from)) * instructions + ticks / 2) / ticks
}

/// The MPS2's first CMSDK timer.
#[cfg(target_abi = "eabihf")]
mod timer {
    const CONTROL: *mut u32 = 0x4000_0000 as _;
    const VALUE: *mut u32 = 0x4000_0004 as _;
    const RELOAD: *mut u32 = 0x4000_0008 as _;
    /// 40 ns for a tick, 128 ns for an instruction.
    pub const INSTRUCTIONS_TO_TICKS: (u64, u64) = (40, 128);

    pub fn start() {
        // SAFETY: these are the timer's registers, and nothing else uses it.
        unsafe {
            RELOAD.write_volatile(u32::MAX);
            VALUE.write_volatile(u32::MAX);
            CONTROL.write_volatile(1);
        }
    }

    #[inline(always)]
    pub fn now() -> u32 {
        // SAFETY: as in `start`. The timer counts down.
        !unsafe { VALUE.read_volatile() }
    }
}

/// The micro:bit's nRF51 TIMER0.
#[cfg(target_abi = "eabi")]
mod timer {
    const START: *mut u32 = 0x4000_8000 as _;
    const CAPTURE: *mut u32 = 0x4000_8040 as _;
    const BIT_MODE: *mut u32 = 0x4000_8508 as _;
    const PRESCALER: *mut u32 = 0x4000_8510 as _;
    const CAPTURED: *mut u32 = 0x4000_8540 as _;
    const THIRTY_TWO_BITS: u32 = 3;
    /// 62.5 ns for a tick, 128 ns for an instruction.
    pub const INSTRUCTIONS_TO_TICKS: (u64, u64) = (125, 256);

    pub fn start() {
        // SAFETY: these are the timer's registers, and nothing else uses it.
        unsafe {
            BIT_MODE.write_volatile(THIRTY_TWO_BITS);
            PRESCALER.write_volatile(0);
            START.write_volatile(1);
        }
    }

    #[inline(always)]
    pub fn now() -> u32 {
        // SAFETY: as in `start`.
        unsafe {
            CAPTURE.write_volatile(1);
            CAPTURED.read_volatile()
        }
    }
}

/// The `minstret` register, which always runs.
#[cfg(target_arch = "riscv32")]
mod timer {
    pub const INSTRUCTIONS_TO_TICKS: (u64, u64) = (1, 1);

    pub fn start() {}

    #[inline(always)]
    pub fn now() -> u32 {
        let count;
        // SAFETY: it only reads a counter.
        unsafe { core::arch::asm!("csrr {}, minstret", out(reg) count, options(nostack)) };
        count
    }
}
