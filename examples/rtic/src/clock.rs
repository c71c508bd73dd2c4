//! The board's first timer, which counts cycles whatever the interrupts do. QEMU has no DWT.

const CONTROL: *mut u32 = 0x4000_0000 as _;
const VALUE: *mut u32 = 0x4000_0004 as _;
const RELOAD: *mut u32 = 0x4000_0008 as _;
const RUNNING: u32 = 1;

pub fn start() {
    // SAFETY: these are the timer's registers, which only this module uses.
    unsafe {
        RELOAD.write_volatile(u32::MAX);
        VALUE.write_volatile(u32::MAX);
        CONTROL.write_volatile(RUNNING);
    }
}

/// Cycles since `start`. It wraps.
pub fn now() -> u32 {
    // SAFETY: as in `start`. The timer counts down.
    !unsafe { VALUE.read_volatile() }
}
