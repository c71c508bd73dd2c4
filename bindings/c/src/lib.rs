//! vmrp for C: one method in `f32`, in storage that the caller owns.
//!
//! `include/vmrp.h` is the interface, and opens with the rules that make its calls safe.

#![no_std]
// A variant that the library gains must get a code of its own.
#![warn(clippy::wildcard_enum_match_arm)]

mod api;
mod config;
mod error;
mod finding;
mod label;
mod padding;
mod pointer;
mod purpose;
mod readings;
mod report_text;
mod status;
mod tuner;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
