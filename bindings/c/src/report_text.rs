//! Prints a report into a C string, without the padding of its points.

use core::fmt::{self, Display, Write};
use core::mem::MaybeUninit;

/// Writes as much as leaves room for the zero, and returns the uncut length.
pub fn print(buffer: &mut [MaybeUninit<u8>], report: impl Display, param_count: usize) -> usize {
    let Some((last, buffer)) = buffer.split_last_mut() else { return 0 };
    let mut printer = Printer { buffer, length: 0, param_count, entry: None };
    // The printer takes everything.
    let _ = write!(printer, "{report}");
    printer.buffer.get_mut(printer.length).unwrap_or(last).write(0);
    printer.length
}

struct Printer<'a> {
    buffer: &'a mut [MaybeUninit<u8>],
    length: usize,
    param_count: usize,
    /// The place within a `[point]`; `None` outside one.
    entry: Option<usize>,
}

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.entry = match byte {
                b'[' => Some(0),
                b']' => None,
                b',' => self.entry.map(|entry| entry + 1),
                _ => self.entry,
            };
            if self.entry.is_none_or(|entry| entry < self.param_count) {
                if let Some(place) = self.buffer.get_mut(self.length) {
                    place.write(byte);
                }
                self.length += 1;
            }
        }
        Ok(())
    }
}
