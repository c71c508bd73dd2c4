//! Prints into a C string.

use core::fmt::{self, Display, Write};
use core::mem::MaybeUninit;

/// Writes as many whole characters as leave room for the zero, and returns the uncut length.
pub fn print(buffer: &mut [MaybeUninit<u8>], text: impl Display) -> usize {
    let mut printer = Printer { free: buffer, is_cut: false, length: 0 };
    // The printer takes everything.
    let _ = write!(printer, "{text}");
    if let Some(end) = printer.free.first_mut() {
        end.write(0);
    }
    printer.length
}

struct Printer<'a> {
    free: &'a mut [MaybeUninit<u8>],
    is_cut: bool,
    length: usize,
}

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            self.length += character.len_utf8();
            self.is_cut |= character.len_utf8() >= self.free.len();
            if !self.is_cut {
                for byte in character.encode_utf8(&mut [0; 4]).bytes() {
                    self.free.split_off_first_mut().map(|place| place.write(byte));
                }
            }
        }
        Ok(())
    }
}
