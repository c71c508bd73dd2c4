//! The optimizer as the user sees it: queries, replies, counters, the budget and the sign.

pub mod config;
mod edit;
mod legacy;
mod metric;
mod queue;
mod readings;
mod report;
mod stored;

use crate::api::error::{ConfigError, ReplyError};
use crate::api::query::{Purpose, Query, QueryId};
use crate::api::solution::Solution;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::search::{Queue, Search, Situation};
use crate::method::{Adaptive, Kind, Method};
use crate::optimizer::config::Config;
use crate::readings::{PADDED_LIMIT, Readings};
use crate::space::Space;
use crate::verdict::{Record, Scene, Verdict};

/// Tunes `N` parameters of the float type `T` with the [method](crate::method) `M`. Each experiment
/// gives a cost, and with it `R` [residuals](Config::residuals) and `L` [limits](Config::limits).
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
pub struct Optimizer<
    T: Float,
    const N: usize,
    M: Method = Adaptive,
    const R: usize = 0,
    const L: usize = 0,
> {
    space: Space<T, N>,
    verdict: Verdict<T, N, R, L>,
    search: M::Search<T, N, R, L>,
    queue: M::Queue<T, N>,
    open_count: u8,
    next_id: QueryId,
    /// The last experiment, or stop on the way to the solution, from which the move caps count. New
    /// declarations may not admit it.
    last: [T; N],
    /// The residuals and the limits up to the last that has read otherwise than padding does.
    live: [u32; 2],
    maximize: bool,
    /// As it was declared, to tell whether a later configuration changes it.
    noise_hint: T,
    budget: u64,
    evaluations: u64,
    failures: u64,
}

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    /// Starts a run.
    ///
    /// # Errors
    /// The first wrong setting, and which parameter has it.
    pub fn new(config: Config<T, N, M, R, L>) -> Result<Self, ConfigError> {
        let mut optimizer = Self::empty();
        optimizer.reset(&config)?;
        Ok(optimizer)
    }

    /// An optimizer for a `static`. It is [`NotConfigured`](Status::NotConfigured), and its
    /// solution is zeros, until [`reset`](Self::reset).
    #[must_use]
    pub const fn empty() -> Self {
        const {
            assert!(N >= 1 && N + L <= u16::MAX as usize, "N must be from 1 to 65,535 − L");
            assert!(
                M::ID != <Adaptive>::ID || M::MEMORY >= 1,
                "`Adaptive<K>` needs a K of at least 1"
            );
            assert!(R + L == 0 || M::ID == <Adaptive>::ID, "only `Adaptive` takes readings");
        };
        Self {
            space: Space::EMPTY,
            verdict: Verdict::EMPTY,
            search: Search::EMPTY,
            queue: Queue::EMPTY,
            open_count: 0,
            next_id: QueryId(0),
            last: [T::ZERO; N],
            live: [0; 2],
            maximize: false,
            noise_hint: T::ZERO,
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
    pub fn reset(&mut self, config: &Config<T, N, M, R, L>) -> Result<(), ConfigError> {
        let settings = &config.settings;
        config.check_settings()?;
        self.space.reset(&config.params)?;
        self.verdict.reset(&self.space, settings);
        self.search.reset(&self.space, settings.seed);
        self.search.set_learn_on_demand(settings.learn_on_demand);
        (self.maximize, self.noise_hint) = (settings.maximize, settings.noise);
        (self.budget, self.evaluations, self.failures) = (settings.budget, 0, 0);
        (self.last, self.live, self.open_count, self.next_id) =
            (self.space.start(), [0; 2], 0, self.next_id.next());
        self.keep_open();
        Ok(())
    }

    /// The experiment to run, the same until the next `tell`. The first is the start, bit for bit.
    /// With several open, it is the oldest.
    ///
    /// Once the run is done, it is the solution. If that is beyond a move cap, it is the next stop on
    /// the way there, and each `tell` goes one stop further.
    #[must_use]
    pub fn ask(&self) -> Query<T, N> {
        match self.open().first() {
            Some(open) if !self.status().is_done() => open.query(),
            open => {
                let (answer, mut point) =
                    (&self.verdict.ledger.answer.point, self.verdict.ledger.answer.point);
                self.space.approach(&self.last, &mut point);
                let purpose = if point == *answer { Purpose::Repeat } else { Purpose::OnTheWay };
                // An id of its own, so that a reply to it is still refused after `set_budget`.
                Query { id: QueryId(!open.map_or(self.next_id, |open| open.id).0), point, purpose }
            }
        }
    }

    /// Whether the run goes on, or why it stopped.
    #[must_use]
    pub fn status(&self) -> Status {
        if self.verdict.status.is_done() || self.evaluations < self.budget {
            self.verdict.status
        } else if self.evaluations > 0 && self.failures == self.evaluations {
            Status::NothingMeasured
        } else if self.verdict.breaks_limits() {
            Status::LimitsNotMet
        } else {
            Status::BudgetSpent
        }
    }

    /// The parameters to use, at any time. Before any value, they are the start.
    ///
    /// If it has a value, its point was asked for and did not fail. While measurements repeat
    /// exactly, it is the best sample. Once noise, drift or a false value has been seen, it is a
    /// point that was run twice in a row and surely beats the start, and its value comes from readings
    /// that did not choose it.
    #[must_use]
    pub fn solution(&self) -> Solution<T, N> {
        self.reported(&self.verdict.ledger.answer, self.verdict.std_error())
    }

    /// The best value told, and its point; with limits, of the points of least excess. Under noise
    /// it is lucky: prefer the [`solution`](Self::solution).
    #[must_use]
    pub fn best_sample(&self) -> Solution<T, N> {
        let verdict = &self.verdict;
        self.reported(&verdict.ledger.best, verdict.std_error().filter(|_| verdict.is_exact()))
    }

    /// The standard deviation of a measurement near the current point; 0 if none has been noticed.
    /// It rests on the last few repeats, so expect it to be off by a factor of two.
    #[must_use]
    pub fn noise(&self) -> T {
        self.verdict.sensor.noise.deviation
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
        self.verdict.restarts
    }

    /// Changes the [budget](Config::budget), which counts from the start of the run. A run that had
    /// spent its budget goes on as if it had never stopped.
    pub const fn set_budget(&mut self, evaluations: u64) {
        self.budget = evaluations;
    }

    /// Counts an experiment, and returns its readings unless it failed.
    fn count(&mut self, cost: T, residuals: &[T; R], limits: &[T; L]) -> Option<Readings<T, R, L>> {
        let readings = Readings::new(self.signed(cost), residuals, limits);
        self.evaluations = self.evaluations.saturating_add(1);
        self.failures = self.failures.saturating_add(readings.is_none().into());
        readings.inspect(|readings| self.note_live(readings))
    }

    /// Notes which of the `readings` are not padding.
    fn note_live(&mut self, readings: &Readings<T, R, L>) {
        let last_residual = readings.residuals.iter().rposition(|&read| read != T::ZERO);
        let last_limit = readings.limits.iter().rposition(|&read| read != T::of(PADDED_LIMIT));
        for (live, last) in self.live.iter_mut().zip([last_residual, last_limit]) {
            *live = last.map_or(0, |last| last as u32 + 1).max(*live);
        }
    }

    /// The verdict, and beside it the rest of the run.
    fn scene(&mut self) -> (&mut Verdict<T, N, R, L>, Scene<'_, T, N, M::Search<T, N, R, L>>) {
        let open = self.queue.as_ref().get(..self.open_count.into()).unwrap_or_default();
        (&mut self.verdict, Scene { search: &mut self.search, space: &mut self.space, open })
    }

    fn situation(&self) -> Situation<'_, T, N, L> {
        self.verdict.situation(&self.space, self.open())
    }

    /// The solution's coordinates, at which a log scale is linearized.
    fn position(&self) -> [T; N] {
        self.space.locate(&self.verdict.ledger.answer.point)
    }

    /// Between the user's sign and the search's, in either direction.
    fn signed(&self, value: T) -> T {
        if self.maximize { -value } else { value }
    }

    fn reported(&self, record: &Record<T, N, R, L>, std_error: Option<T>) -> Solution<T, N> {
        Solution {
            point: record.point,
            value: record.readings().map(|readings| self.signed(readings.value)),
            std_error,
        }
    }
}

/// With residuals or limits, reply with [`tell_readings`](Self::tell_readings) instead.
impl<T: Float, const N: usize, M: Method> Optimizer<T, N, M> {
    /// Takes the cost of the open query. NaN or an infinity means that the experiment failed.
    /// Once the run is done, the value is ignored.
    pub fn tell(&mut self, value: T) -> Status {
        self.tell_readings(value, &[], &[])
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
    /// If `id` is not an open query's, or the run is done.
    pub fn tell_for(&mut self, id: QueryId, value: T) -> Result<Status, ReplyError> {
        self.tell_readings_for(id, value, &[], &[])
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
            self.tell(cost(self.ask().point()));
        }
        self.solution()
    }
}

#[cfg(feature = "defmt")]
impl<T: Float + defmt::Format, const N: usize, M: Method, const R: usize, const L: usize>
    defmt::Format for Optimizer<T, N, M, R, L>
{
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
