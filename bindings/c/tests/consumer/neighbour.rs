//! Another Rust library in the same program. On a host it has `std`, and so its own
//! `rust_eh_personality`, which it needs in order to catch a panic.

#![cfg_attr(target_os = "none", no_std)]

#[cfg(not(target_os = "none"))]
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_divide(dividend: u32, divisor: u32) -> u32 {
    std::panic::catch_unwind(|| dividend / divisor).unwrap_or(0)
}

#[cfg(target_os = "none")]
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_divide(dividend: u32, divisor: u32) -> u32 {
    dividend.checked_div(divisor).unwrap_or(0)
}

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
