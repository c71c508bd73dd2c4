//! Every type of optimizer behind one interface, in `f64`.

use std::fmt::Debug;

use vmrp::{
    ConfigError, Finding, Optimizer, PointError, Purpose, Query, QueryId, ReplyError,
    SnapshotError, Solution, Status,
};

use crate::extras::Extras;
use crate::real::{Real, narrow, widen, widen_matrix};
use crate::setup::Setup;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Asked<const P: usize> {
    pub id: QueryId,
    pub point: [f64; P],
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer<const P: usize> {
    pub point: [f64; P],
    pub value: Option<f64>,
    pub std_error: Option<f64>,
}

/// An optimizer drops the readings that it has no room for, and gets NaN for its padding.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub cost: f64,
    pub residuals: Vec<f64>,
    pub limits: Vec<f64>,
}

/// The calls of `Optimizer`. Whatever its N, points are cut or padded to `P` parameters.
pub trait Tuner<const P: usize>: Debug {
    fn duplicate(&self) -> Box<dyn Tuner<P>>;
    fn reset(&mut self, setup: &Setup) -> Result<(), ConfigError>;
    fn reconfigure(&mut self, setup: &Setup) -> Result<(), ConfigError>;
    fn set_budget(&mut self, evaluations: u64);
    fn plant_changed(&mut self);
    fn next_unit(&mut self);

    fn ask(&self) -> Asked<P>;
    fn ask_another(&mut self) -> Option<Asked<P>>;
    fn open_queries(&self) -> Vec<Asked<P>>;
    fn withdraw(&mut self, id: QueryId) -> Result<(), ReplyError>;
    fn tell(&mut self, reply: &Reply) -> Status;
    fn tell_for(&mut self, id: QueryId, reply: &Reply) -> Result<Status, ReplyError>;
    fn tell_at(&mut self, point: &[f64; P], reply: &Reply) -> Result<Status, PointError>;

    fn status(&self) -> Status;
    fn evaluations(&self) -> u64;
    /// Evaluations, failures and restarts.
    fn counters(&self) -> [u64; 3];
    fn noise(&self) -> f64;
    fn solution(&self) -> Answer<P>;
    fn best_sample(&self) -> Answer<P>;
    fn residuals(&self) -> Option<Vec<f64>>;
    fn limits(&self) -> Option<Vec<f64>>;
    fn prices(&self) -> Option<Vec<f64>>;
    fn metric(&self) -> Option<[[f64; P]; P]>;
    fn sensitivity(&self) -> Option<[f64; P]>;
    fn uncertainty(&self) -> Option<[f64; P]>;
    fn remaining_gain(&self) -> Option<f64>;
    fn predict(&self, point: &[f64; P]) -> Option<(f64, f64)>;
    fn findings(&self) -> Vec<Finding>;
    fn report(&self) -> String;

    fn snapshot_size(&self) -> usize;
    fn save_to(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError>;
    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>;
    fn restore_current(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>;
    fn carry_over(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>;

    fn save(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.snapshot_size()];
        let length = self.save_to(&mut bytes).expect("a configured optimizer");
        bytes.truncate(length);
        bytes
    }
}

/// # Panics
/// If the `setup` is refused.
pub fn start<T: Real, const N: usize, M: Extras<T, N, R, L>, const R: usize, const L: usize>(
    setup: &Setup,
) -> Optimizer<T, N, M, R, L> {
    Optimizer::new(M::config(setup)).expect("a valid setup")
}

impl<T: Real, const N: usize, const P: usize> From<Query<T, N>> for Asked<P> {
    fn from(query: Query<T, N>) -> Self {
        Self { id: query.id(), point: widen(query.point()), purpose: query.purpose() }
    }
}

impl<T: Real, const N: usize, const P: usize> From<Solution<T, N>> for Answer<P> {
    fn from(solution: Solution<T, N>) -> Self {
        let (value, std_error) = (solution.value().map(T::into), solution.std_error().map(T::into));
        Self { point: widen(solution.point()), value, std_error }
    }
}

impl From<f64> for Reply {
    fn from(cost: f64) -> Self {
        Self { cost, ..Self::default() }
    }
}

impl Reply {
    fn narrow<T: Real, const R: usize, const L: usize>(&self) -> (T, [T; R], [T; L]) {
        (T::narrow(self.cost), narrow(&self.residuals, f64::NAN), narrow(&self.limits, f64::NAN))
    }
}

impl<T: Real, const N: usize, M, const R: usize, const L: usize, const P: usize> Tuner<P>
    for Optimizer<T, N, M, R, L>
where
    M: Extras<T, N, R, L>,
{
    fn duplicate(&self) -> Box<dyn Tuner<P>> {
        Box::new(self.clone())
    }

    fn reset(&mut self, setup: &Setup) -> Result<(), ConfigError> {
        self.reset(&M::config(setup))
    }

    fn reconfigure(&mut self, setup: &Setup) -> Result<(), ConfigError> {
        self.reconfigure(&M::config(setup))
    }

    fn set_budget(&mut self, evaluations: u64) {
        self.set_budget(evaluations);
    }

    fn plant_changed(&mut self) {
        self.plant_changed();
    }

    fn next_unit(&mut self) {
        M::next_unit(self);
    }

    fn ask(&self) -> Asked<P> {
        self.ask().into()
    }

    fn ask_another(&mut self) -> Option<Asked<P>> {
        M::ask_another(self).map(Asked::from)
    }

    fn open_queries(&self) -> Vec<Asked<P>> {
        self.open_queries().map(Asked::from).collect()
    }

    fn withdraw(&mut self, id: QueryId) -> Result<(), ReplyError> {
        M::withdraw(self, id)
    }

    fn tell(&mut self, reply: &Reply) -> Status {
        let (cost, residuals, limits) = reply.narrow();
        self.tell_readings(cost, &residuals, &limits)
    }

    fn tell_for(&mut self, id: QueryId, reply: &Reply) -> Result<Status, ReplyError> {
        let (cost, residuals, limits) = reply.narrow();
        self.tell_readings_for(id, cost, &residuals, &limits)
    }

    fn tell_at(&mut self, point: &[f64; P], reply: &Reply) -> Result<Status, PointError> {
        let (cost, residuals, limits) = reply.narrow();
        self.tell_readings_at(&narrow(point, 0.0), cost, &residuals, &limits)
    }

    fn status(&self) -> Status {
        self.status()
    }

    fn evaluations(&self) -> u64 {
        self.evaluations()
    }

    fn counters(&self) -> [u64; 3] {
        [self.evaluations(), self.failures(), self.restarts()]
    }

    fn noise(&self) -> f64 {
        self.noise().into()
    }

    fn solution(&self) -> Answer<P> {
        self.solution().into()
    }

    fn best_sample(&self) -> Answer<P> {
        self.best_sample().into()
    }

    fn residuals(&self) -> Option<Vec<f64>> {
        self.residuals().map(|all| all.map(T::into).into())
    }

    fn limits(&self) -> Option<Vec<f64>> {
        self.limits().map(|all| all.map(T::into).into())
    }

    fn prices(&self) -> Option<Vec<f64>> {
        self.prices().map(|all| all.map(T::into).into())
    }

    fn metric(&self) -> Option<[[f64; P]; P]> {
        M::metric(self).map(widen_matrix)
    }

    fn sensitivity(&self) -> Option<[f64; P]> {
        M::sensitivity(self).map(|rises| widen(&rises))
    }

    fn uncertainty(&self) -> Option<[f64; P]> {
        M::uncertainty(self).map(|bars| widen(&bars))
    }

    fn remaining_gain(&self) -> Option<f64> {
        M::remaining_gain(self).map(T::into)
    }

    fn predict(&self, point: &[f64; P]) -> Option<(f64, f64)> {
        M::predict(self, &narrow(point, 0.0)).map(|(total, bar)| (total.into(), bar.into()))
    }

    fn findings(&self) -> Vec<Finding> {
        self.report().findings().collect()
    }

    fn report(&self) -> String {
        self.report().to_string()
    }

    fn snapshot_size(&self) -> usize {
        Self::SNAPSHOT_SIZE
    }

    fn save_to(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError> {
        self.save(bytes)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.restore(bytes)
    }

    fn restore_current(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.restore_current(bytes)
    }

    fn carry_over(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.carry_over(bytes)
    }
}
