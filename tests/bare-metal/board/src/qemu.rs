//! Output and exit through semihosting.

use core::fmt;

#[cfg(target_arch = "arm")]
use cortex_m_rt as _;
#[cfg(target_arch = "riscv32")]
use riscv_rt as _;
use semihosting::io::{self, Write};

pub fn write(text: &str) -> fmt::Result {
    io::stdout().and_then(|mut stdout| stdout.write_all(text.as_bytes())).map_err(|_| fmt::Error)
}

pub fn exit(code: i32) -> ! {
    semihosting::process::exit(code)
}
