//! Every type of optimizer behind one interface, so that the checks are compiled only once.

mod convert;
mod extras;
mod optimizer;
mod shapes;

use vmrp::{
    ConfigError, MetricError, PointError, Purpose, QueryId, ReplyError, SnapshotError, Status,
};

pub use self::shapes::{SHAPES, empty};
use crate::outcome::Outcome;
use crate::setup::Setup;

/// It fills the four lanes of a dot product, and leaves a remainder.
pub const MOST_PARAMS: usize = 5;
/// For an optimizer that takes any.
pub const RESIDUALS: usize = 3;
pub const LIMITS: usize = 2;

/// Padded with zeros.
pub type Point = [f64; MOST_PARAMS];
pub type Matrix = [Point; MOST_PARAMS];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    pub point: Point,
    pub value: Option<f64>,
    pub std_error: Option<f64>,
}

/// A query that has been handed out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Asked {
    pub id: QueryId,
    pub point: Point,
}

/// What the cheap getters say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub status: Status,
    pub id: QueryId,
    pub query: Point,
    pub purpose: Purpose,
    pub solution: Answer,
    pub best: Answer,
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
#[derive(Debug, Default, PartialEq)]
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

/// A call that a method lacks does nothing.
pub trait Subject {
    fn view(&self) -> View;
    fn open_queries(&self) -> Vec<Asked>;
    fn learned(&self) -> Learned;
    fn reset(&mut self, setup: &Setup) -> Result<(), ConfigError>;
    fn reconfigure(&mut self, setup: &Setup) -> Result<(), ConfigError>;
    fn tell(&mut self, told: &Outcome) -> Status;
    fn tell_for(&mut self, id: QueryId, told: &Outcome) -> Result<Status, ReplyError>;
    fn tell_at(&mut self, point: &Point, told: &Outcome) -> Result<Status, PointError>;
    fn plant_changed(&mut self);
    fn ask_another(&mut self) -> Option<Asked>;
    fn withdraw(&mut self, id: QueryId) -> Result<(), ReplyError>;
    fn next_unit(&mut self);
    fn set_budget(&mut self, evaluations: u64);
    fn set_metric(&mut self, metric: &Matrix) -> Result<(), MetricError>;
    fn set_learning(&mut self, learning: bool);
    fn snapshot(&self) -> Vec<u8>;
    fn open(&mut self, how: Opening, bytes: &[u8]) -> Result<(), SnapshotError>;
}
