//! Passes each call on.

use vmrp::{ConfigError, MetricError, Optimizer, QueryId, ReplyError, SnapshotError, Status};

use super::convert::{self, Number};
use super::extras::Extras;
use super::{Learned, Matrix, Point, Subject, View};
use crate::setup::Setup;

impl<T: Number, const N: usize, M: Extras<T, N>> Subject for Optimizer<T, N, M> {
    fn view(&self) -> View {
        let query = self.ask();
        View {
            status: self.status(),
            id: query.id(),
            query: convert::point(query.point()),
            solution: convert::solution(self.solution()),
            best: convert::solution(self.best_sample()),
            noise: self.noise().into(),
            evaluations: self.evaluations(),
            failures: self.failures(),
            restarts: self.restarts(),
        }
    }

    fn learned(&self) -> Learned {
        M::learned(self)
    }

    fn reset(&mut self, setup: &Setup) -> Result<(), ConfigError> {
        let config = convert::config(setup).method();
        self.reset(&if setup.learn_on_demand { M::learn_on_demand(config) } else { config })
    }

    fn tell(&mut self, value: f64) -> Status {
        self.tell(T::narrow(value))
    }

    fn tell_for(&mut self, id: QueryId, value: f64) -> Result<Status, ReplyError> {
        self.tell_for(id, T::narrow(value))
    }

    fn run(&mut self, cost: &mut dyn FnMut(&Point) -> f64) {
        self.run(|point| T::narrow(cost(&convert::point(point))));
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

    fn snapshot_size(&self) -> usize {
        Self::SNAPSHOT_SIZE
    }

    fn save(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError> {
        self.save(bytes)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.restore(bytes)
    }

    fn duplicate(&self) -> Box<dyn Subject> {
        Box::new(self.clone())
    }
}
