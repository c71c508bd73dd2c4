//! What a program needs to run on the emulated boards, or as WebAssembly under Node.
#![no_std]

#[cfg(target_os = "none")]
pub mod counter;
#[cfg(target_os = "none")]
pub mod stack;

#[cfg_attr(target_os = "none", path = "qemu.rs")]
#[cfg_attr(target_family = "wasm", path = "node.rs")]
mod host;

use core::fmt::{self, Write};

pub use host::exit;

/// The emulator's standard output.
pub struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        host::write(text)
    }
}

/// Prints a figure for the rig to read.
pub fn report(name: &str, figure: u64) {
    if writeln!(Console, "{name} {figure}").is_err() {
        exit(1);
    }
}

/// Runs `$run` and exits. A panic exits with code 101, or evaluates `$on_panic`.
#[macro_export]
macro_rules! program {
    ($run:expr) => {
        $crate::program!($run, on_panic: $crate::exit(101));
    };
    ($run:expr, on_panic: $on_panic:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            $run;
            $crate::exit(0)
        }

        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
            $on_panic
        }
    };
}

/// The number of parameters that the rig asks for. A macro, so that only its user is rebuilt.
#[macro_export]
macro_rules! parameters {
    () => {
        match usize::from_str_radix(env!("PARAMETERS"), 10) {
            Ok(parameters) => parameters,
            Err(_) => panic!("PARAMETERS is not a number"),
        }
    };
}
