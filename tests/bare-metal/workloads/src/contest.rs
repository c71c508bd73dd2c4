//! One duel at work on one job.

use core::cmp::Ordering;

use vmrp::{Config, Duel, SnapshotError, Stall, Winner};

use crate::Workload;
use crate::digest::Digest;
use crate::job::{Job, N};
use crate::kind::Number;

/// The choices in each half of a run.
const HALF: usize = 100;

pub struct Contest<T: Number> {
    duel: Duel<T, N>,
    job: Job,
}

impl<T: Number> Workload for Contest<T> {
    fn new(job: Job) -> Self {
        let stall = if matches!(job, Job::Device) { Stall::Track } else { Stall::Stop };
        let config = Config::new(job.params(|param| param)).seed(job as u64).on_stall(stall);
        Self { duel: Duel::new(config).expect("the job is valid"), job }
    }

    fn half(&mut self, index: usize) -> u64 {
        let (Self { duel, job }, mut digest) = (self, Digest::default());
        for number in (index * HALF) as u64..((index + 1) * HALF) as u64 {
            let pair = duel.ask();
            let cost = |point, side| job.readings::<T, 0, 0>(point, 2 * number + side, HALF).0;
            let winner = match cost(pair.first(), 0).partial_cmp(&cost(pair.second(), 1)) {
                Some(Ordering::Less) => Winner::First,
                Some(Ordering::Greater) => Winner::Second,
                Some(Ordering::Equal) | None => Winner::Neither,
            };
            digest.word(pair.id().to_bits());
            digest.word(duel.tell(winner) as u64);
            for point in [pair.first(), pair.second(), duel.solution().point()] {
                digest.numbers(point);
            }
        }
        digest.0
    }

    fn save(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError> {
        self.duel.save(bytes)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.duel.restore(bytes)
    }
}
