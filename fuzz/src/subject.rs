//! The types of optimizer that are fuzzed, and all that each says at one moment.

use kit::real::{narrow, widen, widen_matrix};
use kit::tuner::{Answer, Tuner};
use vmrp::method::{Adaptive, FixedMetric, Lean, OnePlusOneEs, RandomPursuit, VariableMetric};
use vmrp::{MetricError, Optimizer, Purpose, QueryId, SnapshotError, Status};

use crate::number::Width;
use crate::setup::Shape;

/// It fills the four lanes of a dot product, and leaves a remainder.
pub const MOST_PARAMS: usize = 5;
/// For an optimizer that takes any.
pub const RESIDUALS: usize = 3;
pub const LIMITS: usize = 2;

/// Padded with zeros.
pub type Point = [f64; MOST_PARAMS];
pub type Matrix = [Point; MOST_PARAMS];
pub type Asked = kit::tuner::Asked<MOST_PARAMS>;

/// What the cheap getters say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub status: Status,
    pub id: QueryId,
    pub query: Point,
    pub purpose: Purpose,
    pub solution: Answer<MOST_PARAMS>,
    pub best: Answer<MOST_PARAMS>,
    pub residuals: Option<[f64; RESIDUALS]>,
    pub limits: Option<[f64; LIMITS]>,
    pub prices: Option<[f64; LIMITS]>,
    pub noise: f64,
    pub evaluations: u64,
    pub failures: u64,
    pub restarts: u64,
}

impl View {
    pub fn counters(&self) -> [u64; 3] {
        [self.evaluations, self.failures, self.restarts]
    }

    /// All but what is to be run next, and what the last step found.
    pub fn results(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        (self.status, self.solution, self.best, self.residuals, self.limits, self.counters())
    }
}

/// What the O(N³) getters say.
#[derive(Debug, PartialEq)]
pub struct Learned {
    pub metric: Option<Matrix>,
    pub hessian: Option<Matrix>,
    pub sensitivity: Option<Point>,
    pub uncertainty: Option<Point>,
    pub remaining_gain: Option<f64>,
    /// At the query.
    pub prediction: Option<(f64, f64)>,
    pub report: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    Restore,
    CarryOver,
}

/// The further calls on the metric. One that a type lacks does nothing.
pub trait Subject: Tuner<MOST_PARAMS> {
    fn set_metric(&mut self, _: &Matrix) -> Result<(), MetricError> {
        Ok(())
    }

    fn set_learning(&mut self, _: bool) {}

    fn hessian(&self) -> Option<Matrix> {
        None
    }
}

impl dyn Subject + '_ {
    pub fn view(&self) -> View {
        let (Asked { id, point, purpose }, [evaluations, failures, restarts]) =
            (self.ask(), self.counters());
        View {
            status: self.status(),
            id,
            query: point,
            purpose,
            solution: self.solution(),
            best: self.best_sample(),
            residuals: self.residuals().map(|residuals| widen(&residuals)),
            limits: self.limits().map(|limits| widen(&limits)),
            prices: self.prices().map(|prices| widen(&prices)),
            noise: self.noise(),
            evaluations,
            failures,
            restarts,
        }
    }

    pub fn learned(&self) -> Learned {
        Learned {
            metric: self.metric(),
            hessian: self.hessian(),
            sensitivity: self.sensitivity(),
            uncertainty: self.uncertainty(),
            remaining_gain: self.remaining_gain(),
            prediction: self.predict(&self.ask().point),
            report: self.report(),
        }
    }

    pub fn open(&mut self, how: Opening, bytes: &[u8]) -> Result<(), SnapshotError> {
        match how {
            Opening::Restore => self.restore(bytes),
            Opening::CarryOver => self.carry_over(bytes),
        }
    }
}

macro_rules! call {
    (set_metric) => {
        fn set_metric(&mut self, metric: &Matrix) -> Result<(), MetricError> {
            self.set_metric(&std::array::from_fn(|i| narrow(&metric[i], 0.0)))
        }
    };
    (set_learning) => {
        fn set_learning(&mut self, learning: bool) {
            self.set_learning(learning);
        }
    };
    (hessian) => {
        fn hessian(&self) -> Option<Matrix> {
            self.hessian().map(widen_matrix)
        }
    };
}

macro_rules! shapes {
    ($($method:ident, $r:tt, $l:tt, $calls:tt: $($float:ident $n:literal),*;)*) => {
        $($(shapes!(@ Optimizer<$float, $n, $method, $r, $l>, $calls);)*)*

        /// One row for each method and kind of readings.
        pub const SHAPES: &[&[Shape]] = &[$(&[$(Shape {
            width: Width::of::<$float>(),
            dimension: $n,
            method: stringify!($method),
            residuals: $r,
            limits: $l,
            empty: || Box::new(Optimizer::<$float, $n, $method, $r, $l>::empty()),
        }),*]),*];
    };
    (@ $optimizer:ty, [$($call:ident)*]) => {
        impl Subject for $optimizer {
            $(call!($call);)*
        }
    };
}

// Each type is compiled by itself, so they are few. There are more residuals than parameters in one,
// and fewer in another; limits likewise. Those of five parameters have frozen snapshots.
shapes! {
    Adaptive, 0, 0, [set_metric set_learning]: f32 5, f64 1;
    Adaptive, 0, LIMITS, [set_metric set_learning]: f64 5;
    Adaptive, RESIDUALS, LIMITS, []: f32 5, f64 1;
    Lean, 0, 0, [set_metric set_learning]: f32 5, f64 2;
    OnePlusOneEs, 0, 0, []: f32 5;
    RandomPursuit, 0, 0, []: f64 2;
    FixedMetric, 0, 0, [set_metric]: f32 2;
    VariableMetric, 0, 0, [set_metric set_learning hessian]: f64 5;
}
