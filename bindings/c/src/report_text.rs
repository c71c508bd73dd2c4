//! Prints a report into a C string, as Rust does but without the padding of its points.

use core::fmt::{self, Write};
use core::mem::MaybeUninit;

use crate::tuner::Tuner;

/// Writes as much as leaves room for the zero, and returns the uncut length.
pub fn print(buffer: &mut [MaybeUninit<u8>], tuner: &Tuner) -> usize {
    let Some((last, buffer)) = buffer.split_last_mut() else { return 0 };
    let mut printer = Printer { buffer, length: 0 };
    // The printer takes everything.
    let _ = write_report(&mut printer, tuner);
    printer.buffer.get_mut(printer.length).unwrap_or(last).write(0);
    printer.length
}

fn write_report(
    text: &mut Printer<'_>,
    Tuner { optimizer, param_count, .. }: &Tuner,
) -> fmt::Result {
    let (status, report) = (optimizer.status(), optimizer.report());
    let (evaluations, failures) = (optimizer.evaluations(), optimizer.failures());
    write!(text, "{status} after {evaluations} experiments, of which {failures} failed")?;
    for (name, solution) in [("answer", optimizer.solution()), ("start", report.start())] {
        match (solution.value(), solution.std_error().filter(|&error| error > 0.0)) {
            (Some(value), Some(error)) => write!(text, "\n{name}: {value:?} +/- {error:?}")?,
            (Some(value), None) => write!(text, "\n{name}: {value:?}")?,
            (None, _) => write!(text, "\n{name}: not measured,")?,
        }
        write!(text, " at {:?}", solution.point().get(..*param_count).unwrap_or_default())?;
    }
    write!(text, "\nnoise: {:?}", optimizer.noise())?;
    #[cfg(not(lean))]
    if let Some(gain) = optimizer.remaining_gain() {
        write!(text, "; left to gain: {gain:?}")?;
    }
    report.findings().try_for_each(|finding| write!(text, "\n{finding}"))
}

struct Printer<'a> {
    buffer: &'a mut [MaybeUninit<u8>],
    length: usize,
}

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (place, byte) in self.buffer.iter_mut().skip(self.length).zip(text.bytes()) {
            place.write(byte);
        }
        self.length += text.len();
        Ok(())
    }
}
