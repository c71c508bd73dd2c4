//! A run that remembers every experiment, and explains itself when a check fails.

use std::fmt::{self, Display, Formatter};
use std::ops::{Deref, DerefMut};

use vmrp::method::Adaptive;

use super::{CLOSE, Config, Declared, Method, Optimizer, Real, SEEDS, Status};

/// A run that is not done after this many evaluations is taken never to stop.
const PATIENCE: u64 = 200_000;

pub struct Run<const N: usize, M: Method = Adaptive> {
    optimizer: Optimizer<Real, N, M>,
    seed: u64,
    pub asked: Vec<[Real; N]>,
    pub told: Vec<Real>,
}

/// A finished run for each seed.
pub fn runs<const N: usize, M: Method>(
    config: Config<Real, N, M>,
    mut cost: impl FnMut(&[Real; N]) -> Real,
) -> Vec<Run<N, M>> {
    SEEDS.map(|seed| Run::finished(config, seed, &mut cost)).collect()
}

impl<const N: usize, M: Method> Run<N, M> {
    pub fn new(config: Config<Real, N, M>, seed: u64) -> Self {
        let optimizer = Optimizer::new(config.seed(seed)).unwrap();
        Self { optimizer, seed, asked: Vec::new(), told: Vec::new() }
    }

    pub fn finished(
        config: Config<Real, N, M>,
        seed: u64,
        cost: impl FnMut(&[Real; N]) -> Real,
    ) -> Self {
        let mut run = Self::new(config, seed);
        run.finish(cost);
        run
    }

    pub fn finish(&mut self, cost: impl FnMut(&[Real; N]) -> Real) {
        self.advance(PATIENCE, cost);
        assert!(self.status().is_done(), "never stops: {self}");
    }

    /// Runs this many experiments, or fewer if the run ends.
    pub fn advance(&mut self, experiments: u64, mut cost: impl FnMut(&[Real; N]) -> Real) {
        self.advance_with(experiments, &mut cost);
    }

    /// Compiled once for all costs.
    fn advance_with(&mut self, experiments: u64, cost: &mut dyn FnMut(&[Real; N]) -> Real) {
        for _ in 0..experiments {
            if self.status().is_done() {
                break;
            }
            let point = *self.ask().point();
            assert!(point.iter().all(|x| x.is_finite()), "asked {point:?}: {self}");
            let value = cost(&point);
            self.asked.push(point);
            self.told.push(value);
            self.tell(value);
        }
    }

    pub fn point(&self) -> [Real; N] {
        *self.solution().point()
    }

    pub fn value(&self) -> Real {
        self.solution().value().unwrap_or_else(|| panic!("no value: {self}"))
    }

    #[track_caller]
    pub fn assert_status(&self, status: Status) {
        assert!(self.status() == status, "expected {status}: {self}");
    }

    #[track_caller]
    pub fn assert_within(&self, tolerance: Real, expected: [Real; N]) {
        let is_near = self.point().iter().zip(expected).all(|(x, y)| (x - y).abs() <= tolerance);
        assert!(is_near, "expected {expected:?}: {self}");
    }

    #[track_caller]
    pub fn assert_converged_at(&self, expected: [Real; N]) {
        self.assert_within(CLOSE, expected);
        self.assert_status(Status::Converged);
    }

    /// Checks every query, every move and both results.
    #[track_caller]
    pub fn assert_obeys(&self, params: &[Declared; N]) {
        let results = [self.point(), *self.best_sample().point()];
        for (index, param) in params.iter().enumerate() {
            for value in self.asked.iter().chain(&results).map(|point| point[index]) {
                assert!(param.admits(value), "{value} breaks {param:?}: {self}");
            }
            for pair in self.asked.windows(2) {
                let (from, to) = (pair[0][index], pair[1][index]);
                assert!(param.admits_move(from, to), "{from} to {to} breaks {param:?}: {self}");
            }
        }
    }
}

impl<const N: usize, M: Method> Deref for Run<N, M> {
    type Target = Optimizer<Real, N, M>;

    fn deref(&self) -> &Self::Target {
        &self.optimizer
    }
}

impl<const N: usize, M: Method> DerefMut for Run<N, M> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.optimizer
    }
}

impl<const N: usize, M: Method> Display for Run<N, M> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (seed, status, evaluations) = (self.seed, self.status(), self.evaluations());
        write!(f, "seed {seed}, {status} after {evaluations} evaluations, {:?}", self.solution())
    }
}
