//! Prints by semihosting. It leaves out `core::fmt`, which takes 3 KB of flash before any float.

use semihosting::io::{self, Write};
use semihosting::process;

pub trait Print {
    fn print(self);
}

/// Prints its arguments, and ends the line.
macro_rules! print_line {
    ($($part:expr),*) => {{
        $($crate::console::Print::print($part);)*
        $crate::console::Print::print("\n");
    }};
}
pub(crate) use print_line;

#[inline(never)]
fn write(bytes: &[u8]) {
    if let Ok(mut console) = io::stdout() {
        let _ = console.write(bytes);
    }
}

impl Print for &str {
    fn print(self) {
        write(self.as_bytes());
    }
}

impl Print for usize {
    #[inline(never)]
    fn print(self) {
        if self >= 10 {
            (self / 10).print();
        }
        write(&[b'0' + (self % 10) as u8]);
    }
}

/// With two decimals, for a number of 0 or more.
impl Print for f32 {
    #[inline(never)]
    fn print(self) {
        let hundredths = (100.0 * self + 0.5) as usize;
        (hundredths / 100).print();
        if hundredths % 100 < 10 { ".0" } else { "." }.print();
        (hundredths % 100).print();
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    if let Some(place) = info.location() {
        print_line!("Failed at ", place.file(), ":", place.line() as usize);
    }
    process::exit(1)
}
