//! Runs that must give the same bits on the host and on every target.
#![no_std]

mod digest;
mod job;
mod kind;
mod run;

use core::fmt::{self, Write};

pub use job::{Job, N};
pub use kind::{LIMITS, Number, RESIDUALS, Takes, Visitor, visit_all};
pub use run::Run;

/// Writes a line for each type of optimizer and each job, with tabs between: its name, a digest of
/// the first half of the run, a snapshot in hexadecimal, and a digest of the second half.
pub struct Transcript<W>(pub W);

impl<W: Write> Transcript<W> {
    fn line<T: Number, M: Takes<R, L>, const R: usize, const L: usize>(
        &mut self,
        job: Job,
    ) -> fmt::Result {
        let mut run = Run::<T, M, R, L>::new(job);
        write!(self.0, "{run}\t{:016x}\t", run.first_half())?;
        let mut snapshot = [0; 8192];
        let length = run.optimizer.save(&mut snapshot).expect("the buffer is long enough");
        for byte in &snapshot[..length] {
            write!(self.0, "{byte:02x}")?;
        }
        writeln!(self.0, "\t{:016x}", run.second_half())
    }
}

impl<W: Write> Visitor for Transcript<W> {
    fn visit<T: Number, M: Takes<R, L>, const R: usize, const L: usize>(&mut self) {
        for job in Job::ALL {
            self.line::<T, M, R, L>(job).expect("the output is open");
        }
    }
}
