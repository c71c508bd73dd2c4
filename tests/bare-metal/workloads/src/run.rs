//! One method at work on one job.

use core::any::type_name;
use core::fmt::{self, Display, Formatter};

use vmrp::Optimizer;
use vmrp::method::Method;

use crate::job::{Job, N, Number};

const HALF_EVALUATIONS: usize = 250;

pub struct Run<T: Number, M: Method> {
    pub optimizer: Optimizer<T, N, M>,
    job: Job,
}

impl<T: Number, M: Method> Run<T, M> {
    pub fn new(job: Job) -> Self {
        let optimizer = Optimizer::new(job.config().method()).expect("the job is valid");
        Self { optimizer, job }
    }

    /// Goes on for half a run, and returns a digest of every query and solution.
    pub fn half(&mut self) -> u64 {
        let mut digest = 0;
        for _ in 0..HALF_EVALUATIONS {
            let query = self.optimizer.ask();
            self.optimizer.tell(self.job.cost(query.point(), self.optimizer.evaluations()));
            let solution = self.optimizer.solution();
            let numbers = query.point().iter().chain(solution.point()).copied();
            // Widening to f64 loses no bit.
            let words = numbers.chain(solution.value()).map(|number| number.into().to_bits());
            digest = words.chain([query.id().to_bits()]).fold(digest, mix);
        }
        digest
    }
}

/// One-to-one in each argument, so that no single changed word goes unnoticed.
fn mix(digest: u64, word: u64) -> u64 {
    (digest ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

impl<T: Number, M: Method> Display for Run<T, M> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {} on {:?}", type_name::<M>(), type_name::<T>(), self.job)
    }
}
