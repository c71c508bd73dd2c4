//! What your chip's HAL would provide: a clock, a flash, and somewhere for logs and panics to go.

use core::ops::Range;

use cortex_m_rt::exception;
use defmt_semihosting as _;
use systick_timer::SystickDriver;

use crate::flash::Flash;

const CORE_HZ: u64 = 25_000_000;
const TICKS_PER_MS: u32 = (CORE_HZ / 1000) as u32;
/// The timers that all tasks may wait for at once; one more panics. A dropped timer, such as an unused
/// timeout, counts until it is due.
const TIMERS: usize = 16;
/// Memory outside `memory.x`. QEMU zeroes it at launch, and a reset leaves it alone.
const LASTING_MEMORY: *mut (Flash, Witness) = 0x2100_0000 as _;

/// What an onlooker would remember across power cuts. Only the example's checks use it.
pub struct Witness {
    pub boots: u32,
    pub trials_saved: u64,
}

embassy_time_driver::time_driver_impl!(
    static CLOCK: SystickDriver<TIMERS> = SystickDriver::new(CORE_HZ, TICKS_PER_MS - 1)
);

pub fn start() -> &'static mut (Flash, Witness) {
    CLOCK.start(&mut defmt::unwrap!(cortex_m::Peripherals::take()).SYST);
    // SAFETY: `take` succeeds only once, so this is the only reference. Both types hold only
    // integers, for which any bits are valid.
    unsafe { &mut *LASTING_MEMORY }
}

/// The part of the flash that `memory.x` keeps free of the program.
pub fn storage_range() -> Range<u32> {
    unsafe extern "C" {
        static __storage_start: u8;
        static __storage_end: u8;
    }
    &raw const __storage_start as u32..&raw const __storage_end as u32
}

#[exception]
fn SysTick() {
    CLOCK.systick_interrupt();
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    defmt::error!("{}", defmt::Display2Format(info));
    semihosting::process::exit(1)
}
