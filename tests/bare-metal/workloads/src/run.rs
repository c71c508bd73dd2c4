//! One optimizer at work on one job.

use core::any::type_name;
use core::fmt::{self, Display, Formatter};

use vmrp::Optimizer;

use crate::job::{Job, N};
use crate::kind::{Number, Takes};

const HALF_EVALUATIONS: usize = 250;

pub struct Run<T: Number, M: Takes<R, L>, const R: usize, const L: usize> {
    pub optimizer: Optimizer<T, N, M, R, L>,
    job: Job,
}

impl<T: Number, M: Takes<R, L>, const R: usize, const L: usize> Run<T, M, R, L> {
    pub fn new(job: Job) -> Self {
        let optimizer = Optimizer::new(M::declare(job.config::<T, R>())).expect("the job is valid");
        Self { optimizer, job }
    }

    /// Goes on for half a run, and returns a digest of every query and solution.
    pub fn half(&mut self) -> u64 {
        let (Self { optimizer, job }, mut digest) = (self, 0);
        for _ in 0..HALF_EVALUATIONS {
            let query = optimizer.ask();
            let (cost, residuals, limits) = job.readings(query.point(), optimizer.evaluations());
            optimizer.tell_readings(cost, &residuals, &limits);
            let solution = optimizer.solution();
            digest = mix(digest, query.id().to_bits());
            for numbers in [
                query.point().as_slice(),
                solution.point(),
                solution.value().as_slice(),
                solution.std_error().as_slice(),
                optimizer.residuals().map_or(&[], |residuals| residuals),
                optimizer.limits().map_or(&[], |limits| limits),
                optimizer.prices().as_slice().as_flattened(),
            ] {
                // Widening to f64 loses no bit.
                digest = numbers.iter().map(|&number| number.into().to_bits()).fold(digest, mix);
            }
        }
        digest
    }
}

/// One-to-one in each argument, so that no single changed word goes unnoticed.
fn mix(digest: u64, word: u64) -> u64 {
    (digest ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

impl<T: Number, M: Takes<R, L>, const R: usize, const L: usize> Display for Run<T, M, R, L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {:?}", type_name::<Optimizer<T, N, M, R, L>>(), self.job)
    }
}
