//! The board's first UART. Semihosting would halt the core, and fault without a debugger.

use core::fmt::{self, Write};

const DATA: *mut u32 = 0x4000_4000 as _;
const STATE: *mut u32 = 0x4000_4004 as _;
const CONTROL: *mut u32 = 0x4000_4008 as _;
const DIVIDER: *mut u32 = 0x4000_4010 as _;
const TRANSMITTER_FULL: u32 = 1;
const TRANSMITTER_ON: u32 = 1;

pub fn start() {
    // SAFETY: these are the UART's registers, which only this module uses.
    unsafe {
        DIVIDER.write_volatile(25_000_000 / 115_200);
        CONTROL.write_volatile(TRANSMITTER_ON);
    }
}

/// It waits for the port with interrupts on, so use it from a task of low priority.
pub struct Serial;

impl Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            // SAFETY: as in `start`.
            unsafe {
                while STATE.read_volatile() & TRANSMITTER_FULL != 0 {}
                DATA.write_volatile(byte.into());
            }
        }
        Ok(())
    }
}

macro_rules! println {
    ($($argument:tt)*) => {{
        use core::fmt::Write;
        writeln!($crate::serial::Serial, $($argument)*).ok();
    }};
}
pub(crate) use println;
