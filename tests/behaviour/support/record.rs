//! A run that remembers every experiment, and explains itself when a check fails.

use std::fmt::{self, Display, Formatter};
use std::ops::{Deref, DerefMut};

use vmrp::method::Adaptive;

use super::run::answer_queries;
use super::{
    CLOSE, Config, Declared, Method, N, Optimizer, PATIENCE, Real, Status, by_width, head, seeds,
};

/// What takes one is compiled once for all costs.
type Cost<'a, const K: usize> = &'a mut dyn FnMut(&[Real; K]) -> Real;

/// It has `K` parameters, which the optimizer has padded to `P`.
pub struct Run<const K: usize, M: Method = Adaptive, const P: usize = N> {
    optimizer: Optimizer<Real, P, M>,
    seed: u64,
    pub asked: Vec<[Real; K]>,
    pub told: Vec<Real>,
}

/// A finished run for each seed.
pub fn runs<const K: usize, M: Method, const P: usize>(
    config: Config<Real, P, M>,
    mut cost: impl FnMut(&[Real; K]) -> Real,
) -> Vec<Run<K, M, P>> {
    Run::for_each_seed(config, &mut cost)
}

impl<const K: usize, M: Method, const P: usize> Run<K, M, P> {
    #[inline(never)]
    fn for_each_seed(config: Config<Real, P, M>, cost: Cost<K>) -> Vec<Self> {
        seeds(20).map(|seed| Self::finished_with(config, seed, cost)).collect()
    }

    #[inline(never)]
    pub fn new(config: Config<Real, P, M>, seed: u64) -> Self {
        let optimizer = Optimizer::new(config.seed(seed)).unwrap();
        Self { optimizer, seed, asked: Vec::new(), told: Vec::new() }
    }

    pub fn finished(
        config: Config<Real, P, M>,
        seed: u64,
        mut cost: impl FnMut(&[Real; K]) -> Real,
    ) -> Self {
        Self::finished_with(config, seed, &mut cost)
    }

    #[inline(never)]
    fn finished_with(config: Config<Real, P, M>, seed: u64, cost: Cost<K>) -> Self {
        let mut run = Self::new(config, seed);
        run.finish(cost);
        run
    }

    pub fn finish(&mut self, mut cost: impl FnMut(&[Real; K]) -> Real) {
        self.advance_with(PATIENCE as u64, &mut cost);
        assert!(self.status().is_done(), "never stops: {self}");
    }

    /// Runs this many experiments, or fewer if the run ends.
    pub fn advance(&mut self, experiments: u64, mut cost: impl FnMut(&[Real; K]) -> Real) {
        self.advance_with(experiments, &mut cost);
    }

    #[inline(never)]
    fn advance_with(&mut self, experiments: u64, cost: Cost<K>) {
        answer_queries(&mut self.optimizer, experiments as usize, &mut |padded| {
            assert!(padded[K..].iter().all(|&padding| padding == 1.0), "asked for {padded:?}");
            let value = cost(&head(padded));
            self.asked.push(head(padded));
            self.told.push(value);
            (value, [], [])
        });
    }

    pub fn point(&self) -> [Real; K] {
        head(self.solution().point())
    }

    pub fn value(&self) -> Real {
        self.solution().value().unwrap_or_else(|| panic!("no value: {self}"))
    }

    #[track_caller]
    pub fn assert_status(&self, status: Status) {
        assert!(self.status() == status, "expected {status}: {self}");
    }

    #[track_caller]
    pub fn assert_within(&self, tolerance: Real, expected: [Real; K]) {
        let is_near = self.point().iter().zip(expected).all(|(x, y)| (x - y).abs() <= tolerance);
        assert!(is_near, "expected {expected:?}: {self}");
    }

    #[track_caller]
    pub fn assert_converged_at(&self, expected: [Real; K]) {
        self.assert_within(CLOSE, expected);
        self.assert_status(Status::Converged);
    }

    /// Checks every query, every move and both results.
    #[track_caller]
    pub fn assert_obeys(&self, params: &[Declared; K]) {
        let results = [self.point(), head(self.best_sample().point())];
        let rounding = by_width(f32::EPSILON.into(), f64::EPSILON);
        for (index, param) in params.iter().enumerate() {
            for value in self.asked.iter().chain(&results).map(|point| point[index]) {
                assert!(param.admits(value, 4.0 * rounding), "{value} breaks {param:?}: {self}");
            }
            for pair in self.asked.windows(2) {
                let (from, to) = (pair[0][index], pair[1][index]);
                assert!(
                    param.admits_move(from, to, rounding),
                    "{from} to {to} breaks {param:?}: {self}"
                );
            }
        }
    }
}

impl<const K: usize, M: Method, const P: usize> Deref for Run<K, M, P> {
    type Target = Optimizer<Real, P, M>;

    fn deref(&self) -> &Self::Target {
        &self.optimizer
    }
}

impl<const K: usize, M: Method, const P: usize> DerefMut for Run<K, M, P> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.optimizer
    }
}

impl<const K: usize, M: Method, const P: usize> Display for Run<K, M, P> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (seed, status, evaluations) = (self.seed, self.status(), self.evaluations());
        write!(f, "seed {seed}, {status} after {evaluations} evaluations, {:?}", self.solution())
    }
}
