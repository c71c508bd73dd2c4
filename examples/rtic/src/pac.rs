//! The little that RTIC needs to know about the chip. Use your chip's PAC in its place.

// A PAC also brings the start-up code.
use cortex_m_rt as _;

pub use Interrupt as interrupt;

pub const NVIC_PRIO_BITS: u8 = 3;

#[derive(Clone, Copy)]
pub enum Interrupt {
    Spare = 0,
}

// SAFETY: each variant is its own place in the vector table below.
unsafe impl cortex_m::interrupt::InterruptNumber for Interrupt {
    fn number(self) -> u16 {
        self as u16
    }
}

unsafe extern "C" {
    fn Spare();
}

#[unsafe(link_section = ".vector_table.interrupts")]
#[unsafe(no_mangle)]
static __INTERRUPTS: [unsafe extern "C" fn(); 1] = [Spare];
