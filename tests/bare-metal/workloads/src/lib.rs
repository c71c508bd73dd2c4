//! Runs that must give the same bits on the host and on every target.
#![no_std]

mod contest;
mod digest;
mod job;
mod kind;
pub mod rosenbrock;
mod run;

use core::any::type_name;
use core::fmt::{self, Write};

pub use job::Job;
pub use kind::{LIMITS, Number, RESIDUALS, Takes, Visitor, visit_all};
use vmrp::SnapshotError;

/// A run in two halves, with a snapshot between them.
pub trait Workload {
    fn new(job: Job) -> Self;
    /// Runs half 0 or 1, and returns a digest of every query and solution.
    fn half(&mut self, index: usize) -> u64;
    fn save(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError>;
    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>;
}

/// Something to do with each workload on each job.
pub trait Check {
    fn check<W: Workload>(&mut self, job: Job);
}

pub fn check_all(check: &mut impl Check) {
    struct OnEachJob<'a, C>(&'a mut C);

    impl<C: Check> Visitor for OnEachJob<'_, C> {
        fn visit<T: Number, M: Takes<R, L>, const R: usize, const L: usize>(&mut self) {
            Job::ALL.into_iter().for_each(|job| self.0.check::<run::Run<T, M, R, L>>(job));
        }
    }

    visit_all(&mut OnEachJob(check));
    for job in Job::ALL {
        check.check::<contest::Contest<f32>>(job);
        check.check::<contest::Contest<f64>>(job);
    }
}

/// Writes a line for each workload and each job, with tabs between: its name, a digest of the first
/// half of the run, a snapshot in hexadecimal, and a digest of the second half.
pub struct Transcript<O>(pub O);

impl<O: Write> Transcript<O> {
    fn line<W: Workload>(&mut self, job: Job) -> fmt::Result {
        let mut run = W::new(job);
        write!(self.0, "{} on {job:?}\t{:016x}\t", type_name::<W>(), run.half(0))?;
        let mut snapshot = [0; 8192];
        let length = run.save(&mut snapshot).expect("the buffer is long enough");
        for byte in &snapshot[..length] {
            write!(self.0, "{byte:02x}")?;
        }
        writeln!(self.0, "\t{:016x}", run.half(1))
    }
}

impl<O: Write> Check for Transcript<O> {
    fn check<W: Workload>(&mut self, job: Job) {
        self.line::<W>(job).expect("the output is open");
    }
}
