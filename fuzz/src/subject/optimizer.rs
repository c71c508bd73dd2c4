//! Passes each call on.

use vmrp::{
    ConfigError, MetricError, Optimizer, PointError, QueryId, ReplyError, SnapshotError, Status,
};

use super::convert::{self, Number, narrow, padded};
use super::extras::Extras;
use super::{Asked, Learned, Matrix, Opening, Point, Subject, View};
use crate::outcome::Outcome;
use crate::setup::Setup;

impl<T: Number, const N: usize, M: Extras<T, N, R, L>, const R: usize, const L: usize> Subject
    for Optimizer<T, N, M, R, L>
{
    fn view(&self) -> View {
        let query = self.ask();
        View {
            status: self.status(),
            id: query.id(),
            query: padded(query.point()),
            purpose: query.purpose(),
            solution: convert::answer(self.solution()),
            best: convert::answer(self.best_sample()),
            residuals: self.residuals().map(|residuals| padded(residuals)),
            limits: self.limits().map(|limits| padded(limits)),
            prices: self.prices().map(|prices| padded(&prices)),
            noise: self.noise().into(),
            evaluations: self.evaluations(),
            failures: self.failures(),
            restarts: self.restarts(),
        }
    }

    fn open_queries(&self) -> Vec<Asked> {
        self.open_queries().map(|own| Asked { id: own.id(), point: padded(own.point()) }).collect()
    }

    fn learned(&self) -> Learned {
        Learned { report: self.report().to_string(), ..M::learned(self) }
    }

    fn reset(&mut self, setup: &Setup) -> Result<(), ConfigError> {
        self.reset(&M::config(setup))
    }

    fn reconfigure(&mut self, setup: &Setup) -> Result<(), ConfigError> {
        self.reconfigure(&M::config(setup))
    }

    fn tell(&mut self, told: &Outcome) -> Status {
        self.tell_readings(T::narrow(told.cost), &narrow(&told.residuals), &narrow(&told.limits))
    }

    fn tell_for(&mut self, id: QueryId, told: &Outcome) -> Result<Status, ReplyError> {
        let (residuals, limits) = (narrow(&told.residuals), narrow(&told.limits));
        self.tell_readings_for(id, T::narrow(told.cost), &residuals, &limits)
    }

    fn tell_at(&mut self, point: &Point, told: &Outcome) -> Result<Status, PointError> {
        let (residuals, limits) = (narrow(&told.residuals), narrow(&told.limits));
        self.tell_readings_at(&narrow(point), T::narrow(told.cost), &residuals, &limits)
    }

    fn plant_changed(&mut self) {
        self.plant_changed();
    }

    fn ask_another(&mut self) -> Option<Asked> {
        M::ask_another(self).map(|query| Asked { id: query.id(), point: padded(query.point()) })
    }

    fn withdraw(&mut self, id: QueryId) -> Result<(), ReplyError> {
        M::withdraw(self, id)
    }

    fn next_unit(&mut self) {
        M::next_unit(self);
    }

    fn set_budget(&mut self, evaluations: u64) {
        self.set_budget(evaluations);
    }

    fn set_metric(&mut self, metric: &Matrix) -> Result<(), MetricError> {
        M::set_metric(self, metric)
    }

    fn set_learning(&mut self, learning: bool) {
        M::set_learning(self, learning);
    }

    fn snapshot(&self) -> Vec<u8> {
        let mut bytes = vec![0; Self::SNAPSHOT_SIZE];
        self.save(&mut bytes).unwrap();
        bytes
    }

    fn open(&mut self, how: Opening, bytes: &[u8]) -> Result<(), SnapshotError> {
        match how {
            Opening::Restore => self.restore(bytes),
            Opening::CarryOver => self.carry_over(bytes),
        }
    }
}
