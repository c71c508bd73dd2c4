//! An optimizer of any type behind one interface. What it gives is still padded.

use vmrp::{
    ConfigError, Finding, Optimizer, PointError, Purpose, Query, QueryId, ReplyError,
    SnapshotError, Solution, Status,
};

use crate::declaration::Declaration;
use crate::padding::{Real, pad, trim, widen};
use crate::variant::{Model, Variant};

pub struct Asked {
    pub id: QueryId,
    pub point: Vec<f64>,
    pub purpose: Purpose,
}

pub struct Answer {
    pub point: Vec<f64>,
    pub value: Option<f64>,
    pub std_error: Option<f64>,
}

/// The cost, the residuals and the limits.
pub type Readings = (f64, Vec<f64>, Vec<f64>);

pub trait Run: Send + Sync {
    fn model(&mut self) -> Option<&mut dyn Model>;

    fn ask(&self) -> Asked;
    fn open_queries(&self) -> Vec<Asked>;
    fn tell(&mut self, readings: &Readings) -> Status;
    fn tell_for(&mut self, id: QueryId, readings: &Readings) -> Result<Status, ReplyError>;
    fn tell_at(&mut self, point: &[f64], readings: &Readings) -> Result<Status, PointError>;

    fn status(&self) -> Status;
    fn evaluations(&self) -> u64;
    fn failures(&self) -> u64;
    fn restarts(&self) -> u64;
    fn noise(&self) -> f64;
    fn solution(&self) -> Answer;
    fn best_sample(&self) -> Answer;
    fn residuals(&self) -> Option<Vec<f64>>;
    fn limits(&self) -> Option<Vec<f64>>;
    fn prices(&self) -> Option<Vec<f64>>;
    fn metric(&self) -> Option<Vec<Vec<f64>>>;
    fn sensitivity(&self) -> Option<Vec<f64>>;
    /// The start, and the findings.
    fn report(&self) -> (Answer, Vec<Finding>);

    fn set_budget(&mut self, evaluations: u64);
    fn plant_changed(&mut self);
    fn reconfigure(&mut self, declaration: &Declaration) -> Result<(), ConfigError>;
    fn save(&self) -> Result<Vec<u8>, SnapshotError>;
    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>;
    fn carry_over(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>;
}

impl<T: Real, const N: usize> From<Query<T, N>> for Asked {
    fn from(query: Query<T, N>) -> Self {
        Self { id: query.id(), point: widen(query.point()), purpose: query.purpose() }
    }
}

impl<T: Real, const N: usize> From<Solution<T, N>> for Answer {
    fn from(solution: Solution<T, N>) -> Self {
        Self {
            point: widen(solution.point()),
            value: solution.value().map(T::into),
            std_error: solution.std_error().map(T::into),
        }
    }
}

fn padded<T: Real, const R: usize, const L: usize>(readings: &Readings) -> (T, [T; R], [T; L]) {
    let (cost, residuals, limits) = readings;
    (T::nearest(*cost), pad(residuals), pad(limits))
}

impl<T: Real, const N: usize, M: Variant<R, L>, const R: usize, const L: usize> Run
    for Optimizer<T, N, M, R, L>
where
    Self: Send + Sync,
{
    fn model(&mut self) -> Option<&mut dyn Model> {
        M::model(self)
    }

    fn ask(&self) -> Asked {
        self.ask().into()
    }

    fn open_queries(&self) -> Vec<Asked> {
        self.open_queries().map(Asked::from).collect()
    }

    fn tell(&mut self, readings: &Readings) -> Status {
        let (cost, residuals, limits) = padded(readings);
        self.tell_readings(cost, &residuals, &limits)
    }

    fn tell_for(&mut self, id: QueryId, readings: &Readings) -> Result<Status, ReplyError> {
        let (cost, residuals, limits) = padded(readings);
        self.tell_readings_for(id, cost, &residuals, &limits)
    }

    fn tell_at(&mut self, point: &[f64], readings: &Readings) -> Result<Status, PointError> {
        let (cost, residuals, limits) = padded(readings);
        self.tell_readings_at(&pad(point), cost, &residuals, &limits)
    }

    fn status(&self) -> Status {
        self.status()
    }

    fn evaluations(&self) -> u64 {
        self.evaluations()
    }

    fn failures(&self) -> u64 {
        self.failures()
    }

    fn restarts(&self) -> u64 {
        self.restarts()
    }

    fn noise(&self) -> f64 {
        self.noise().into()
    }

    fn solution(&self) -> Answer {
        self.solution().into()
    }

    fn best_sample(&self) -> Answer {
        self.best_sample().into()
    }

    fn residuals(&self) -> Option<Vec<f64>> {
        self.residuals().map(|values| widen(values))
    }

    fn limits(&self) -> Option<Vec<f64>> {
        self.limits().map(|values| widen(values))
    }

    fn prices(&self) -> Option<Vec<f64>> {
        self.prices().map(|values| widen(&values))
    }

    fn metric(&self) -> Option<Vec<Vec<f64>>> {
        self.metric().map(|rows| rows.iter().map(|row| widen(row)).collect())
    }

    fn sensitivity(&self) -> Option<Vec<f64>> {
        self.sensitivity().map(|values| widen(&values))
    }

    fn report(&self) -> (Answer, Vec<Finding>) {
        let report = self.report();
        (report.start().into(), report.findings().collect())
    }

    fn set_budget(&mut self, evaluations: u64) {
        self.set_budget(evaluations);
    }

    fn plant_changed(&mut self) {
        self.plant_changed();
    }

    fn reconfigure(&mut self, declaration: &Declaration) -> Result<(), ConfigError> {
        self.reconfigure(&declaration.config())
    }

    fn save(&self) -> Result<Vec<u8>, SnapshotError> {
        let mut bytes = vec![0; Self::SNAPSHOT_SIZE];
        let length = self.save(&mut bytes)?;
        Ok(trim(bytes, length))
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.restore(bytes)
    }

    fn carry_over(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.carry_over(bytes)
    }
}
