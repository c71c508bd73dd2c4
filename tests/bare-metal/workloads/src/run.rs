//! One optimizer at work on one job.

use core::any::type_name;
use core::fmt::{self, Display, Formatter};

use vmrp::Optimizer;

use crate::digest::Digest;
use crate::job::{Job, N};
use crate::kind::{Number, Takes};

pub struct Run<T: Number, M: Takes<R, L>, const R: usize, const L: usize> {
    pub optimizer: Optimizer<T, N, M, R, L>,
    job: Job,
}

impl<T: Number, M: Takes<R, L>, const R: usize, const L: usize> Run<T, M, R, L> {
    pub fn new(job: Job) -> Self {
        let optimizer = Optimizer::new(M::declare(job.config::<T, R>())).expect("the job is valid");
        Self { optimizer, job }
    }

    pub fn first_half(&mut self) -> u64 {
        self.half(0)
    }

    pub fn second_half(&mut self) -> u64 {
        self.half(M::HALF)
    }

    /// Returns a digest of every query and solution.
    fn half(&mut self, done: usize) -> u64 {
        let (Self { optimizer, job }, mut digest) = (self, Digest::default());
        for (number, left) in (done as u64..).zip((0..M::HALF).rev()) {
            let query = optimizer.ask();
            let (cost, residuals, limits) = job.readings(query.point(), number, M::HALF);
            optimizer.tell_readings(cost, &residuals, &limits);
            let solution = optimizer.solution();
            digest.query(&query);
            for numbers in [
                solution.point().as_slice(),
                solution.value().as_slice(),
                solution.std_error().as_slice(),
                optimizer.residuals().map_or(&[], |residuals| residuals),
                optimizer.limits().map_or(&[], |limits| limits),
                optimizer.prices().as_slice().as_flattened(),
            ] {
                digest.numbers(numbers);
            }
            M::own_calls(optimizer, left, &mut digest);
        }
        digest.0
    }
}

impl<T: Number, M: Takes<R, L>, const R: usize, const L: usize> Display for Run<T, M, R, L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {:?}", type_name::<Optimizer<T, N, M, R, L>>(), self.job)
    }
}
