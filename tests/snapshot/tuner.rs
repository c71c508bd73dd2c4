//! Any optimizer behind one interface, so that each test is compiled once.

use std::array::from_fn;
use std::fmt::Debug;

use vmrp::method::*;
use vmrp::{Config, Float, Optimizer, Param, Purpose, QueryId, ReplyError, SnapshotError, Status};

use crate::job::{self, Point, Reply, Setting, Setup};

pub trait Real: Float + Into<f64> {
    fn narrow(number: f64) -> Self;
}

impl Real for f32 {
    fn narrow(number: f64) -> Self {
        number as Self
    }
}

impl Real for f64 {
    fn narrow(number: f64) -> Self {
        number
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    pub id: QueryId,
    pub point: Point,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solution {
    pub point: Point,
    pub value: Option<f64>,
    pub std_error: Option<f64>,
}

/// The calls of `Optimizer`. Points and matrices come without their padding.
pub trait Tuner: Debug {
    fn duplicate(&self) -> Box<dyn Tuner>;
    fn reconfigure(&mut self, setup: &Setup);
    fn set_budget(&mut self, evaluations: u64);
    fn ask(&self) -> Query;
    fn ask_another(&mut self) -> Option<Query>;
    fn next_unit(&mut self);
    fn tell(&mut self, reply: &Reply) -> Status;
    fn tell_for(&mut self, id: QueryId, reply: &Reply) -> Result<Status, ReplyError>;
    fn status(&self) -> Status;
    /// Evaluations, failures and restarts.
    fn counters(&self) -> [u64; 3];
    fn solution(&self) -> Solution;
    fn noise(&self) -> f64;
    /// Of the limits; empty if there are none yet.
    fn prices(&self) -> Vec<f64>;
    /// Row by row; empty if none has been learned.
    fn metric(&self) -> Vec<f64>;
    /// What every release keeps exactly, as the fixtures have it.
    fn report(&self) -> Vec<String>;
    fn snapshot_size(&self) -> usize;
    fn save_to(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError>;
    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>;
    fn restore_current(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>;
    fn carry_over(&mut self, bytes: &[u8]) -> Result<(), SnapshotError>;
}

/// The calls that only some methods have.
pub trait Extras<T: Real, const N: usize>: Sized {
    fn learned_metric(&self) -> Option<[[T; N]; N]> {
        None
    }

    fn another_query(&mut self) -> Option<vmrp::Query<T, N>> {
        None
    }

    fn begin_unit(&mut self) {}
}

impl<T: Real, const N: usize, const K: usize, const R: usize, const L: usize> Extras<T, N>
    for Optimizer<T, N, Adaptive<K>, R, L>
{
    fn learned_metric(&self) -> Option<[[T; N]; N]> {
        self.metric()
    }

    fn another_query(&mut self) -> Option<vmrp::Query<T, N>> {
        self.ask_another()
    }

    fn begin_unit(&mut self) {
        self.next_unit();
    }
}

impl<T: Real, const N: usize> Extras<T, N> for Optimizer<T, N, Lean> {
    fn learned_metric(&self) -> Option<[[T; N]; N]> {
        self.metric()
    }
}

impl<T: Real, const N: usize> Extras<T, N> for Optimizer<T, N, VariableMetric> {
    fn learned_metric(&self) -> Option<[[T; N]; N]> {
        self.metric()
    }
}

impl<T: Real, const N: usize> Extras<T, N> for Optimizer<T, N, OnePlusOneEs> {}
impl<T: Real, const N: usize> Extras<T, N> for Optimizer<T, N, RandomPursuit> {}
impl<T: Real, const N: usize> Extras<T, N> for Optimizer<T, N, FixedMetric> {}

pub fn config<T: Real, const N: usize, M: Method>(setup: &Setup) -> Config<T, N, M> {
    let x = T::narrow;
    let params = from_fn(|index| {
        let (start, settings) = *setup.params.get(index).unwrap_or(&setup.padding);
        settings.iter().fold(Param::new(x(start)), |param, setting| match *setting {
            Setting::Step(step) => param.step(x(step)),
            Setting::Bounds(lower, upper) => param.bounds(x(lower), x(upper)),
            Setting::Resolution(cell) => param.resolution(x(cell)),
            Setting::MaxMove(cap) => param.max_move(x(cap)),
            Setting::LogScale => param.log_scale(),
        })
    });
    let config = Config::new(params).method().seed(setup.seed).budget(setup.budget);
    let config = config.noise(x(setup.noise)).on_stall(setup.stall);
    let config = setup.target.map_or(config, |target| config.target(x(target)));
    if setup.maximize { config.maximize() } else { config }
}

#[derive(Clone, Debug)]
pub struct Typed<T: Real, const N: usize, M: Method, const R: usize, const L: usize> {
    pub optimizer: Optimizer<T, N, M, R, L>,
    config: fn(&Setup) -> Config<T, N, M, R, L>,
    used: [usize; 2],
}

impl<T: Real, const N: usize, M: Method, const R: usize, const L: usize> Typed<T, N, M, R, L> {
    pub fn new(config: fn(&Setup) -> Config<T, N, M, R, L>, setup: &Setup) -> Box<Self> {
        Box::new(Self {
            optimizer: Optimizer::new(config(setup)).unwrap(),
            config,
            used: setup.used,
        })
    }
}

fn widen<T: Real>(numbers: &[T]) -> Vec<f64> {
    numbers.iter().map(|&number| number.into()).collect()
}

/// Readings that are not used may be anything.
fn pad<T: Real, const K: usize>(numbers: &[f64]) -> [T; K] {
    from_fn(|i| T::narrow(*numbers.get(i).unwrap_or(&f64::NAN)))
}

fn query<T: Real, const N: usize>(of: vmrp::Query<T, N>) -> Query {
    Query { id: of.id(), point: from_fn(|i| of.point()[i].into()), purpose: of.purpose() }
}

impl<T: Real, const N: usize, M: Method, const R: usize, const L: usize> Tuner
    for Typed<T, N, M, R, L>
where
    Optimizer<T, N, M, R, L>: Extras<T, N>,
{
    fn duplicate(&self) -> Box<dyn Tuner> {
        Box::new(self.clone())
    }

    fn reconfigure(&mut self, setup: &Setup) {
        self.optimizer.reconfigure(&(self.config)(&Setup { used: self.used, ..*setup })).unwrap();
    }

    fn set_budget(&mut self, evaluations: u64) {
        self.optimizer.set_budget(evaluations);
    }

    fn ask(&self) -> Query {
        query(self.optimizer.ask())
    }

    fn ask_another(&mut self) -> Option<Query> {
        self.optimizer.another_query().map(query)
    }

    fn next_unit(&mut self) {
        self.optimizer.begin_unit();
    }

    fn tell(&mut self, Reply { cost, residuals, limits }: &Reply) -> Status {
        self.optimizer.tell_readings(T::narrow(*cost), &pad(residuals), &pad(limits))
    }

    fn tell_for(&mut self, id: QueryId, reply: &Reply) -> Result<Status, ReplyError> {
        let (residuals, limits) = (pad(&reply.residuals), pad(&reply.limits));
        self.optimizer.tell_readings_for(id, T::narrow(reply.cost), &residuals, &limits)
    }

    fn status(&self) -> Status {
        self.optimizer.status()
    }

    fn counters(&self) -> [u64; 3] {
        [self.optimizer.evaluations(), self.optimizer.failures(), self.optimizer.restarts()]
    }

    fn solution(&self) -> Solution {
        let of = self.optimizer.solution();
        let (value, std_error) = (of.value().map(T::into), of.std_error().map(T::into));
        Solution { point: from_fn(|i| of.point()[i].into()), value, std_error }
    }

    fn noise(&self) -> f64 {
        self.optimizer.noise().into()
    }

    fn prices(&self) -> Vec<f64> {
        self.optimizer.prices().map(|prices| widen(&prices[..self.used[1]])).unwrap_or_default()
    }

    fn metric(&self) -> Vec<f64> {
        let rows = self.optimizer.learned_metric().into_iter().flatten().take(job::N);
        rows.flat_map(|row| widen(&row[..job::N])).collect()
    }

    fn report(&self) -> Vec<String> {
        let of = &self.optimizer;
        let (query, solution, best) = (of.ask(), of.solution(), of.best_sample());
        let mut lines = vec![
            format!("evaluations {}, failures {}", of.evaluations(), of.failures()),
            format!("restarts {}, done {}", of.restarts(), of.status().is_done()),
            format!("query {} at {:?}", query.id().to_bits(), &query.point()[..job::N]),
            format!("solution {:?} at {:?}", solution.value(), &solution.point()[..job::N]),
            format!("best sample {:?} at {:?}", best.value(), &best.point()[..job::N]),
        ];
        if self.used != [0, 0] {
            let residuals = of.residuals().map(|all| &all[..self.used[0]]);
            let limits = of.limits().map(|all| &all[..self.used[1]]);
            lines.push(format!("residuals {residuals:?}, limits {limits:?}"));
        }
        lines
    }

    fn snapshot_size(&self) -> usize {
        Optimizer::<T, N, M, R, L>::SNAPSHOT_SIZE
    }

    fn save_to(&self, bytes: &mut [u8]) -> Result<usize, SnapshotError> {
        self.optimizer.save(bytes)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.optimizer.restore(bytes)
    }

    fn restore_current(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.optimizer.restore_current(bytes)
    }

    fn carry_over(&mut self, bytes: &[u8]) -> Result<(), SnapshotError> {
        self.optimizer.carry_over(bytes)
    }
}
