//! Every type of optimizer behind one interface, so that the checks are compiled only once.

mod convert;
mod extras;
mod optimizer;

use vmrp::method::{Adaptive, FixedMetric, OnePlusOneEs, RandomPursuit, VariableMetric};
use vmrp::{ConfigError, MetricError, Optimizer, QueryId, ReplyError, SnapshotError, Status};

use crate::number::Width;
use crate::setup::{Setup, Shape};

/// The largest fills the four lanes of a dot product, and leaves a remainder.
pub const DIMENSIONS: [usize; 3] = [1, 2, 5];

/// Padded with zeros.
pub type Point = [f64; DIMENSIONS[2]];
pub type Matrix = [Point; DIMENSIONS[2]];

/// What the cheap getters say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub status: Status,
    pub id: QueryId,
    pub query: Point,
    pub solution: (Point, Option<f64>),
    pub best: (Point, Option<f64>),
    pub noise: f64,
    pub evaluations: u64,
    pub failures: u64,
    pub restarts: u64,
}

/// What the O(N³) getters say.
#[derive(Debug, Default, PartialEq)]
pub struct Learned {
    pub metric: Option<Matrix>,
    pub hessian: Option<Matrix>,
    pub sensitivity: Option<Point>,
}

/// A call that a method lacks does nothing.
pub trait Subject {
    fn view(&self) -> View;
    fn learned(&self) -> Learned;
    fn reset(&mut self, setup: &Setup) -> Result<(), ConfigError>;
    fn tell(&mut self, value: f64) -> Status;
    fn tell_for(&mut self, id: QueryId, value: f64) -> Result<Status, ReplyError>;
    fn run(&mut self, cost: &mut dyn FnMut(&Point) -> f64);
    fn set_budget(&mut self, evaluations: u64);
    fn set_metric(&mut self, metric: &Matrix) -> Result<(), MetricError>;
    fn set_learning(&mut self, learning: bool);
    fn snapshot_size(&self) -> usize;
    fn save(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError>;
    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>;
    fn duplicate(&self) -> Box<dyn Subject>;

    /// Empty if the optimizer is.
    fn snapshot(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.snapshot_size()];
        let length = self.save(&mut bytes).unwrap_or(0);
        bytes.truncate(length);
        bytes
    }
}

macro_rules! methods {
    ($($method:ident)*) => {
        pub const METHODS: [&str; 5] = [$(stringify!($method)),*];

        fn of_method<T: convert::Number, const N: usize>(method: &str) -> Box<dyn Subject> {
            match method {
                $(stringify!($method) => Box::new(Optimizer::<T, N, $method>::empty()),)*
                _ => unreachable!(),
            }
        }
    };
}

methods!(Adaptive OnePlusOneEs RandomPursuit FixedMetric VariableMetric);

pub fn empty(shape: Shape) -> Box<dyn Subject> {
    match shape.width {
        Width::F32 => of_dimension::<f32>(shape),
        Width::F64 => of_dimension::<f64>(shape),
    }
}

fn of_dimension<T: convert::Number>(shape: Shape) -> Box<dyn Subject> {
    match DIMENSIONS.iter().position(|&dimension| dimension == shape.dimension) {
        Some(0) => of_method::<T, { DIMENSIONS[0] }>(shape.method),
        Some(1) => of_method::<T, { DIMENSIONS[1] }>(shape.method),
        _ => of_method::<T, { DIMENSIONS[2] }>(shape.method),
    }
}
