//! The optimizer as the user sees it: queries, replies, counters, the budget and the sign.

pub mod config;
mod metric;
mod stored;

use crate::api::error::{ConfigError, ReplyError};
use crate::api::query::{Query, QueryId};
use crate::api::solution::Solution;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::{Adaptive, Method};
use crate::optimizer::config::Config;
use crate::search::Search;
use crate::space::Space;

/// Tunes `N` parameters of the float type `T` with the [method](crate::method) `M`.
///
/// [`ask`](Self::ask) for a point, measure its cost, and [`tell`](Self::tell) the result, until the
/// [`status`](Self::status) is done. Any call may come at any time, and none panics, allocates or
/// calls your code (except [`run`](Self::run)).
///
/// ```
/// use vmrp::{Config, Optimizer, Param, Status};
///
/// let config = Config::new([Param::new(0.0), Param::new(0.0).bounds(0.0, 1.0)]);
/// let mut optimizer = Optimizer::<f32, 2>::new(config)?;
/// while !optimizer.status().is_done() {
///     let [x, y] = *optimizer.ask().point();
///     optimizer.tell((x - 3.0).powi(2) - y);
/// }
/// assert_eq!(optimizer.status(), Status::Converged);
/// let [x, y] = *optimizer.solution().point();
/// assert!((x - 3.0).abs() < 0.01 && y > 0.999);
/// # Ok::<(), vmrp::ConfigError>(())
/// ```
///
/// `N` is from 1 to 65,535; any other does not compile.
///
/// ```compile_fail,E0080
/// let optimizer = vmrp::Optimizer::<f32, 0>::new(vmrp::Config::new([]));
/// ```
#[derive(Clone, Debug)]
pub struct Optimizer<T: Float, const N: usize, M: Method = Adaptive> {
    space: Space<T, N>,
    search: Search<T, N, M::Strategy<T, N>>,
    /// The open query, or the next one if the budget is raised.
    query: Query<T, N>,
    /// The query is not the point that the search waits for, but on the way there.
    walking: bool,
    maximize: bool,
    /// Negated when maximizing, as all values are inside. −∞ for none.
    target: T,
    budget: u64,
    evaluations: u64,
    failures: u64,
}

impl<T: Float, const N: usize, M: Method> Optimizer<T, N, M> {
    /// Starts a run.
    ///
    /// # Errors
    /// The first wrong setting, and which parameter has it.
    pub fn new(config: Config<T, N, M>) -> Result<Self, ConfigError> {
        let mut optimizer = Self::empty();
        optimizer.reset(&config)?;
        Ok(optimizer)
    }

    /// An optimizer for a `static`. It is [`NotConfigured`](Status::NotConfigured), and its
    /// solution is zeros, until [`reset`](Self::reset).
    #[must_use]
    pub const fn empty() -> Self {
        const { assert!(N >= 1 && N <= u16::MAX as usize, "N must be from 1 to 65,535") };
        Self {
            space: Space::empty(),
            search: Search::EMPTY,
            query: Query { id: QueryId(0), point: [T::ZERO; N] },
            walking: false,
            maximize: false,
            target: T::ZERO,
            budget: 0,
            evaluations: 0,
            failures: 0,
        }
    }

    /// Starts a new run in place, with no copy of the optimizer on the stack.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and the old run goes on.
    #[inline(never)] // Or its locals would stay on the stack of the loop that follows.
    pub fn reset(&mut self, config: &Config<T, N, M>) -> Result<(), ConfigError> {
        let settings = &config.settings;
        settings.check()?;
        self.space.reset(&config.params)?;
        for (value, param) in self.query.point.iter_mut().zip(&config.params) {
            *value = param.start;
        }
        self.search.reset(&self.space, &self.query.point, settings);
        self.query.id = self.query.id.next();
        (self.walking, self.maximize) = (false, settings.maximize);
        self.target = settings.target.map_or(-T::INFINITY, |target| self.signed(target));
        (self.budget, self.evaluations, self.failures) = (settings.budget, 0, 0);
        Ok(())
    }

    /// The experiment to run, the same until the next `tell`. The first is the start, bit for bit.
    /// Once the run is done, it is the solution.
    #[must_use]
    pub fn ask(&self) -> Query<T, N> {
        if self.status().is_done() {
            // An id of its own, so that a reply to it is still refused after `set_budget`.
            Query { id: QueryId(!self.query.id.0), point: self.search.ledger.solution().point }
        } else {
            self.query
        }
    }

    /// Takes the cost of the open query. NaN or an infinity means that the experiment failed.
    /// Once the run is done, it changes nothing.
    pub fn tell(&mut self, value: T) -> Status {
        if !self.status().is_done() {
            self.advance(value.is_finite().then(|| self.signed(value)));
        }
        self.status()
    }

    /// Like [`tell`](Self::tell), for replies that may come late or twice.
    ///
    /// ```
    /// use vmrp::{Config, Optimizer, Param, ReplyError};
    ///
    /// let mut optimizer = Optimizer::<f32, 1>::new(Config::new([Param::new(0.0)]))?;
    /// let id = optimizer.ask().id();
    /// assert!(optimizer.tell_for(id, 4.0).is_ok());
    /// assert_eq!(optimizer.tell_for(id, 4.0), Err(ReplyError::Stale));
    /// # Ok::<(), vmrp::ConfigError>(())
    /// ```
    ///
    /// # Errors
    /// If `id` is not the open query's, or the run is done.
    pub fn tell_for(&mut self, id: QueryId, value: T) -> Result<Status, ReplyError> {
        if self.status().is_done() {
            Err(ReplyError::Done)
        } else if id == self.query.id {
            Ok(self.tell(value))
        } else {
            Err(ReplyError::Stale)
        }
    }

    /// Asks and tells until the run is done, and returns the solution. With
    /// [`Restart`](crate::Stall::Restart) or [`Track`](crate::Stall::Track), set a budget.
    ///
    /// ```
    /// use vmrp::{Config, Optimizer, Param};
    ///
    /// let mut optimizer = Optimizer::new(Config::new([Param::new(0.0_f64); 2]))?;
    /// let solution = optimizer.run(|&[x, y]| (1.0 - x).powi(2) + 100.0 * (y - x * x).powi(2));
    /// assert!((solution.point()[0] - 1.0).abs() < 1e-6);
    /// # Ok::<(), vmrp::ConfigError>(())
    /// ```
    pub fn run(&mut self, mut cost: impl FnMut(&[T; N]) -> T) -> Solution<T, N> {
        while !self.status().is_done() {
            self.tell(cost(&self.query.point));
        }
        self.solution()
    }

    /// Whether the run goes on, or why it stopped.
    #[must_use]
    pub fn status(&self) -> Status {
        if self.search.has_reached(self.target) {
            Status::TargetReached
        } else if self.search.status.is_done() || self.evaluations < self.budget {
            self.search.status
        } else if self.search.ledger.solution().value.is_none() && self.evaluations > 0 {
            Status::NothingMeasured
        } else {
            Status::BudgetSpent
        }
    }

    /// The parameters to use, at any time. Before any value, they are the start.
    ///
    /// While measurements repeat exactly, this is the best sample. Once noise, drift or a false
    /// value has been seen, it is an estimate: the mean of the search's recent points, with the
    /// mean of fresh measurements at them.
    #[must_use]
    pub fn solution(&self) -> Solution<T, N> {
        self.reported(self.search.ledger.solution())
    }

    /// The best value told, and its point. Under noise it is lucky: prefer the
    /// [`solution`](Self::solution).
    #[must_use]
    pub fn best_sample(&self) -> Solution<T, N> {
        self.reported(self.search.ledger.best())
    }

    /// The standard deviation of a measurement near the current point; 0 if none has been noticed.
    /// It rests on the last few repeats, so expect it to be off by a factor of two.
    #[must_use]
    pub fn noise(&self) -> T {
        self.search.noise()
    }

    /// Values told in this run, failed ones included. Counters stop at `u64::MAX`.
    #[must_use]
    pub const fn evaluations(&self) -> u64 {
        self.evaluations
    }

    /// Failed experiments in this run.
    #[must_use]
    pub const fn failures(&self) -> u64 {
        self.failures
    }

    /// How often [`Stall::Restart`](crate::Stall::Restart) has begun again in this run.
    #[must_use]
    pub const fn restarts(&self) -> u64 {
        self.search.restarts
    }

    /// Changes the [budget](Config::budget), which counts from the start of the run. A run that had
    /// spent its budget goes on as if it had never stopped.
    pub const fn set_budget(&mut self, evaluations: u64) {
        self.budget = evaluations;
    }

    #[inline(never)]
    fn advance(&mut self, value: Option<T>) {
        let Self { space, search, query, .. } = self;
        self.evaluations = self.evaluations.saturating_add(1);
        match value {
            Some(value) => search.ledger.record(&query.point, value),
            None => self.failures = self.failures.saturating_add(1),
        }
        if !self.walking {
            search.tell(value, &query.point, space);
        }
        let mut goal = query.point;
        search.aim(space, &mut goal);
        self.walking = !space.approach(&mut query.point, &goal);
        query.id = query.id.next();
    }

    /// Between the user's sign and the search's, in either direction.
    fn signed(&self, value: T) -> T {
        if self.maximize { -value } else { value }
    }

    fn reported(&self, solution: &Solution<T, N>) -> Solution<T, N> {
        Solution { point: solution.point, value: solution.value.map(|value| self.signed(value)) }
    }
}

#[cfg(feature = "defmt")]
impl<T: Float + defmt::Format, const N: usize, M: Method> defmt::Format for Optimizer<T, N, M> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(
            formatter,
            "Optimizer {{ status: {}, evaluations: {}, solution: {} }}",
            self.status(),
            self.evaluations,
            self.solution()
        );
    }
}
