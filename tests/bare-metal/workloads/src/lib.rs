//! Runs that must give the same bits on the host and on every target.
#![no_std]

mod job;
mod run;

use core::fmt::{self, Write};

pub use job::{Job, N, Number};
pub use run::Run;
use vmrp::method::{Adaptive, FixedMetric, Method, OnePlusOneEs, RandomPursuit, VariableMetric};

/// Something to do with each method in each float type.
pub trait Visitor {
    fn visit<T: Number, M: Method>(&mut self);
}

pub fn visit_all(visitor: &mut impl Visitor) {
    visit_methods::<f32>(visitor);
    visit_methods::<f64>(visitor);
}

pub fn visit_methods<T: Number>(visitor: &mut impl Visitor) {
    visitor.visit::<T, Adaptive>();
    visitor.visit::<T, OnePlusOneEs>();
    visitor.visit::<T, RandomPursuit>();
    visitor.visit::<T, FixedMetric>();
    visitor.visit::<T, VariableMetric>();
}

/// Writes a line for each method, float type and job, with tabs between: its name, a digest of the
/// first half of the run, a snapshot in hexadecimal, and a digest of the second half.
pub struct Transcript<W>(pub W);

impl<W: Write> Transcript<W> {
    fn line<T: Number, M: Method>(&mut self, job: Job) -> fmt::Result {
        let mut run = Run::<T, M>::new(job);
        write!(self.0, "{run}\t{:016x}\t", run.half())?;
        let mut snapshot = [0; 2048];
        let length = run.optimizer.save(&mut snapshot).expect("the buffer is long enough");
        for byte in &snapshot[..length] {
            write!(self.0, "{byte:02x}")?;
        }
        writeln!(self.0, "\t{:016x}", run.half())
    }
}

impl<W: Write> Visitor for Transcript<W> {
    fn visit<T: Number, M: Method>(&mut self) {
        for job in Job::ALL {
            self.line::<T, M>(job).expect("the output is open");
        }
    }
}
