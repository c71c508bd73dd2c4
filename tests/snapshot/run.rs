//! An optimizer at work on the job, and what the tests ask of one.

use std::fmt::Debug;
use std::ops::{Deref, DerefMut};

use kit::seal::seal;
use kit::tuner::{Answer, Reply, Tuner};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use vmrp::SnapshotError;

use crate::job::{CAPPED, CELL, N, OPTIMUM, Point, Setup, cost, readings};
use crate::kind::Kind;

/// Where the header has them.
pub const VERSION: usize = 4;
pub const REVISION: usize = 6;
/// Every method has this many bytes of work, at the end.
const LEAST_WORK: usize = 100;

pub struct Run {
    pub kind: Kind,
    tuner: Box<dyn Tuner<N>>,
}

impl Deref for Run {
    type Target = dyn Tuner<N>;

    fn deref(&self) -> &Self::Target {
        &*self.tuner
    }
}

impl DerefMut for Run {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.tuner
    }
}

impl Clone for Run {
    fn clone(&self) -> Self {
        Self::new(self.kind, self.duplicate())
    }
}

impl Run {
    pub fn new(kind: Kind, tuner: Box<dyn Tuner<N>>) -> Self {
        Self { kind, tuner }
    }

    pub fn edit(&mut self, setup: Setup) {
        self.tuner.reconfigure(&setup.using(self.kind.readings)).unwrap();
    }

    /// Row by row; empty if none has been learned.
    pub fn metric_entries(&self) -> Vec<f64> {
        self.metric().into_iter().flatten().flatten().collect()
    }

    /// What every release keeps exactly, as the fixtures have it.
    pub fn results(&self) -> Vec<String> {
        let own = |x: f64| -> Box<dyn Debug> {
            if self.kind.width == 4 { Box::new(x as f32) } else { Box::new(x) }
        };
        let at = |of: Answer<N>| format!("{:?} at {:?}", of.value.map(own), of.point.map(own));
        let (query, [evaluations, failures, restarts]) = (self.ask(), self.counters());
        let mut lines = vec![
            format!("evaluations {evaluations}, failures {failures}"),
            format!("restarts {restarts}, done {}", self.status().is_done()),
            format!("query {} at {:?}", query.id.to_bits(), query.point.map(own)),
            format!("solution {}", at(self.solution())),
            format!("best sample {}", at(self.best_sample())),
        ];
        if self.kind.readings != [0, 0] {
            let [residuals, limits] =
                [(self.residuals(), 0), (self.limits(), 1)].map(|(all, k)| {
                    all.map(|all| {
                        Vec::from_iter(all.into_iter().take(self.kind.readings[k]).map(own))
                    })
                });
            lines.push(format!("residuals {residuals:?}, limits {limits:?}"));
        }
        lines
    }

    /// From 0 to 1, and the same for every run that has come as far.
    pub fn chance(&self) -> f64 {
        Pcg32::seed_from_u64(self.evaluations()).random()
    }

    /// The job's readings, each off by up to `noise`.
    pub fn read(&self, point: &Point, noise: f64) -> Reply {
        readings(point, self.kind.readings, noise * (2.0 * self.chance() - 1.0))
    }

    pub fn evaluate(&mut self, evaluations: usize) {
        self.evaluate_noisily(evaluations, 0.0);
    }

    pub fn evaluate_noisily(&mut self, evaluations: usize, noise: f64) {
        for _ in 0..evaluations {
            let reply = self.read(&self.ask().point, noise);
            self.tell(&reply);
        }
    }

    #[track_caller]
    pub fn restoring(mut self, bytes: &[u8]) -> Self {
        self.restore(bytes).unwrap();
        self
    }

    /// As a release with another work revision would have saved it.
    pub fn save_with_other_work(&self) -> Vec<u8> {
        let mut bytes = self.save();
        bytes[REVISION] ^= 0x80;
        bytes.iter_mut().rev().take(LEAST_WORK).for_each(|byte| *byte = 0x5A);
        seal(&mut bytes);
        bytes
    }

    /// Every field, saved or not.
    pub fn state(&self) -> String {
        format!("{:?}", self.tuner)
    }

    /// Why `bytes` are refused, which must change nothing.
    #[track_caller]
    pub fn refusal(mut self, bytes: &[u8]) -> SnapshotError {
        let before = self.state();
        let error = self.restore(bytes).expect_err("the bytes were accepted");
        assert!(self.state() == before, "{error}, yet the optimizer changed");
        error
    }

    /// All that it says, but for padding. `Debug` prints floats exactly, and tells the zeros apart.
    pub fn answers(&self) -> String {
        let prices = self.prices().map(|prices| prices[..self.kind.readings[1]].to_vec());
        let learned = (self.noise(), self.metric(), prices);
        format!("{:?}", (self.status(), self.ask(), self.solution(), self.results(), learned))
    }

    #[track_caller]
    pub fn assert_same_future(mut self, mut other: Self, evaluations: usize) {
        for _ in 0..evaluations {
            assert_eq!(self.ask(), other.ask(), "after {}", self.evaluations());
            self.evaluate(1);
            other.evaluate(1);
        }
        assert_eq!(self.answers(), other.answers());
        let is_padded = self.snapshot_size() != other.snapshot_size();
        assert!(is_padded || self.save() == other.save(), "the snapshots differ");
    }

    #[track_caller]
    pub fn assert_converges(mut self) {
        let least = if self.kind.readings[1] > 0 { 0.25 } else { 0.0 };
        // A published method does not probe along the axes, so it may end one cell off the grid's best.
        let slack = if matches!(self.kind.method, "Adaptive" | "Lean") { 0.0 } else { CELL };
        let is_reached = (0..3000).any(|_| {
            self.evaluate(1);
            let mut point = self.solution().point;
            point[CAPPED] -= (point[CAPPED] - OPTIMUM[CAPPED]).clamp(-slack, slack);
            (cost(&point) - least).abs() < 1e-4
        });
        assert!(is_reached, "{}: {:?}", self.status(), self.solution());
    }
}
