//! Replies, with residuals and limits beside the cost.

use super::Optimizer;
use crate::api::error::ReplyError;
use crate::api::query::QueryId;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::Method;
use crate::method::search::{Asker, Experiment, Search};

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Optimizer<T, N, M, R, L> {
    /// Takes all that the open query's experiment gave. The total to minimize is `cost` +
    /// Σ residual², and a limit is met at 0 or below. If any number is NaN or infinite, or the total
    /// overflows, the experiment failed. Once the run is done, the readings are ignored.
    ///
    /// ```
    /// use vmrp::{Config, Optimizer, Param};
    ///
    /// // A line through three points, with a slope of at most 1.
    /// let config = Config::new([Param::new(0.0_f32); 2]).residuals::<3>().limits::<1>();
    /// let mut optimizer = Optimizer::new(config)?;
    /// while !optimizer.status().is_done() {
    ///     let [offset, slope] = *optimizer.ask().point();
    ///     let errors = [(0.0, 1.0), (1.0, 3.0), (2.0, 5.0)].map(|(x, y)| offset + slope * x - y);
    ///     optimizer.tell_readings(0.0, &errors, &[slope - 1.0]);
    /// }
    /// let [offset, slope] = *optimizer.solution().point();
    /// assert!((offset - 2.0).abs() < 0.01 && slope <= 1.0 && slope > 0.99);
    /// # Ok::<(), vmrp::ConfigError>(())
    /// ```
    ///
    /// A plain [`tell`](Self::tell) does not compile where readings are declared.
    ///
    /// ```compile_fail,E0599
    /// use vmrp::{Config, Optimizer, Param};
    ///
    /// let config = Config::new([Param::new(0.0_f32)]).limits::<1>();
    /// Optimizer::new(config).unwrap().tell(1.0);
    /// ```
    ///
    /// Nor do readings with a published method.
    ///
    /// ```compile_fail,E0599
    /// use vmrp::{Config, Param, method::RandomPursuit};
    ///
    /// Config::new([Param::new(0.0_f32)]).method::<RandomPursuit>().residuals::<2>();
    /// ```
    pub fn tell_readings(&mut self, cost: T, residuals: &[T; R], limits: &[T; L]) -> Status {
        if !self.status().is_done() {
            self.take_reply(0, cost, residuals, limits);
        } else if self.space.has_move_caps() {
            self.last = self.ask().point;
            self.hold_back_query(&{ self.last });
        }
        self.status()
    }

    /// Answers the `index`-th open query.
    #[inline(never)]
    fn take_reply(&mut self, index: usize, cost: T, residuals: &[T; R], limits: &[T; L]) {
        let Some(open) = self.close(index) else { return };
        let readings = self.count(cost, residuals, limits);
        let has_moved = core::mem::replace(&mut self.last, open.point) != open.point;
        if open.ticket.asker != Asker::OldPlant {
            let experiment = Experiment {
                point: &open.point,
                ticket: open.ticket,
                readings: readings.as_ref(),
                cost: self.signed(cost),
            };
            let (verdict, scene) = &mut self.scene();
            verdict.tell(&experiment, has_moved, scene);
        }
        self.keep_open();
    }

    /// Like [`tell_readings`](Self::tell_readings), for replies that may come late or twice.
    ///
    /// # Errors
    /// If `id` is not an open query's, or the run is done.
    pub fn tell_readings_for(
        &mut self,
        id: QueryId,
        cost: T,
        residuals: &[T; R],
        limits: &[T; L],
    ) -> Result<Status, ReplyError> {
        self.take_reply(self.find(id)?, cost, residuals, limits);
        Ok(self.status())
    }

    /// The residuals at the [`solution`](Self::solution); `None` while it has no value. Under noise
    /// they are means, so their squares add up to less than its value.
    #[must_use]
    pub fn residuals(&self) -> Option<&[T; R]> {
        self.verdict.ledger.answer.readings().map(|readings| &readings.residuals)
    }

    /// The limits' readings at the [`solution`](Self::solution); `None` while it has no value.
    #[must_use]
    pub fn limits(&self) -> Option<&[T; L]> {
        self.verdict.ledger.answer.readings().map(|readings| &readings.limits)
    }

    /// Which limits hold the cost back: for each, how much better the cost could be for each unit by
    /// which that limit were eased. It is 0 for one that is not in the way.
    ///
    /// These are the Lagrange multipliers of the latest steps, averaged under noise. Limits that repeat each other share
    /// one price. `None` until the solution meets every limit, and while a restart searches elsewhere.
    #[must_use]
    pub fn prices(&self) -> Option<[T; L]> {
        self.limits().filter(|_| {
            !self.verdict.breaks_limits() && !self.verdict.ledger.standing.is_inherited
        })?;
        Some(self.search.quotes())
    }
}
