//! vmrp for C: the default method in `f32`, in storage that the caller owns.
//!
//! `include/vmrp.h` is the interface, and opens with the rules that make its calls safe.

#![no_std]
#![expect(clippy::missing_safety_doc, reason = "one set of rules holds for every function")]
// A variant that the library gains must get a code of its own.
#![warn(clippy::wildcard_enum_match_arm)]

mod api;
mod config;
mod error;
mod label;
mod padding;
mod pointer;
mod readings;
mod status;
mod tuner;

pub use api::*;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
