//! One optimizer at work on one job.

use vmrp::{Optimizer, SnapshotError};

use crate::Workload;
use crate::digest::Digest;
use crate::job::{Job, N};
use crate::kind::{Number, Takes};

pub struct Run<T: Number, M: Takes<R, L>, const R: usize, const L: usize> {
    optimizer: Optimizer<T, N, M, R, L>,
    job: Job,
}

impl<T: Number, M: Takes<R, L>, const R: usize, const L: usize> Workload for Run<T, M, R, L> {
    fn new(job: Job) -> Self {
        let optimizer = Optimizer::new(M::declare(job.config::<T, R>())).expect("the job is valid");
        Self { optimizer, job }
    }

    fn half(&mut self, index: usize) -> u64 {
        let (Self { optimizer, job }, mut digest) = (self, Digest::default());
        for (number, left) in ((index * M::HALF) as u64..).zip((0..M::HALF).rev()) {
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

    fn save(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError> {
        self.optimizer.save(bytes)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.optimizer.restore(bytes)
    }
}
