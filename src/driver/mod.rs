//! Runs a method in rounds, and owns the answer, stalls and the policy, once for all methods. It
//! always minimizes.
//!
//! This file passes each observation to the phase that waits for it.

mod checks;
mod edit;
mod failure;
mod ledger;
mod neighbours;
mod phase;
mod progress;
mod restart;
mod stall;
mod stored;
mod target;

pub use self::ledger::{Entry, Ledger};
use self::phase::Phase;
use self::progress::Progress;
use crate::api::settings::{Settings, Stall};
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::{Adaptive, Context, Method, Round, Searcher};
use crate::sampler::{Observation, Outcome, Readings, Recent, Sampler, Tally};
use crate::space::Space;
use crate::tuning::stall::FIRST_ATTEMPTS;

#[derive(Clone, Debug)]
pub struct Driver<T: Float, const N: usize, M: Method, const R: usize, const L: usize> {
    pub searcher: Searcher<T, N, M, R, L>,
    pub sampler: Sampler<T, N, R, L>,
    pub ledger: Ledger<T, N, R, L>,
    pub restarts: u64,
    /// `Running`, or why the search ended by itself.
    pub status: Status,
    pub policy: Stall,
    /// Negated when maximizing, as all values are.
    pub target: Option<T>,
    /// Under `Stall::Track`, the search has stalled.
    is_tracking: bool,
    phase: Phase<T>,
    progress: Progress<T, L>,
}

/// What the method may know, borrowed beside the searcher.
macro_rules! context {
    ($driver:ident, $space:ident) => {
        &Context {
            space: $space,
            noise: $driver.priced_noise(),
            noise_of_limits: &$driver.sampler.noise.of_limits,
            gain: $driver.progress.last_gain(),
            idle_rounds: $driver.progress.idle_rounds(),
            travel: $driver.progress.travel(),
            horizon: $driver.progress.horizon(),
            is_tracking: $driver.is_tracking,
        }
    };
}

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Driver<T, N, M, R, L> {
    pub const EMPTY: Self = Self {
        searcher: Searcher::EMPTY,
        sampler: Sampler::EMPTY,
        ledger: Ledger::EMPTY,
        restarts: 0,
        status: Status::NotConfigured,
        policy: Stall::Stop,
        target: None,
        is_tracking: false,
        phase: Phase::Trial,
        progress: Progress::EMPTY,
    };

    pub fn reset(&mut self, space: &Space<T, N>, settings: &Settings<T>) {
        let start = space.start();
        self.searcher.reset(space, settings.seed);
        self.searcher.set_learn_on_demand(settings.learn_on_demand);
        self.searcher.relocate(space, &start);
        self.sampler.reset(&start, settings.noise);
        self.ledger.reset(&start, self.sampler.noise.is_present());
        (self.restarts, self.status, self.is_tracking) = (0, Status::Running, false);
        (self.policy, self.target) = (settings.stall, settings.signed_target());
        self.progress = Progress::EMPTY;
        self.check(&start, None, FIRST_ATTEMPTS, T::ONE);
    }

    /// σ at the centre; 0 if none has been noticed.
    pub fn noise(&self) -> T {
        self.sampler.noise.at(self.searcher.value())
    }

    /// That, with the noise of each limit at its price.
    fn priced_noise(&self) -> T {
        let priced = self.searcher.prices().into_iter().zip(self.sampler.noise.of_limits);
        priced.fold(self.noise(), |sum, (price, noise)| (sum + price * noise).at_most(T::HUGE))
    }

    fn is_noisy(&self) -> bool {
        self.sampler.noise.is_present()
    }

    /// Takes the reading of the open query, `None` if it failed, and opens the next.
    pub fn tell(&mut self, reading: Option<&Readings<T, R, L>>, space: &mut Space<T, N>) {
        let confirmations = self.confirmations_for(reading);
        if let Some(reading) = reading {
            self.ledger.record(self.sampler.query(), reading);
        }
        let was_noisy = self.is_noisy();
        let report = self.sampler.tell(reading, &self.recent());
        if !was_noisy
            && self.is_noisy()
            && self.progress.is_coarse()
            && self.noise() > self.searcher.rounding()
        {
            // A coarse sensor has hidden its noise, and the metric was fitted to its steps.
            self.searcher.forget_metric(space);
            self.searcher.suggest_reach(T::ONE);
        }
        if report.has_dissent || self.is_noisy() {
            self.doubt();
        }
        match report.outcome {
            Outcome::Pending => self.review(space),
            Outcome::Failed => self.take(None, space),
            Outcome::Seen(seen) => self.take(Some(&seen), space),
        }
        self.watch_samples(confirmations);
        self.sampler.set_out(space);
    }

    fn recent(&self) -> Recent<T> {
        let floor = self.noise() + self.searcher.rounding() + self.sampler.noise.grain();
        Recent {
            value: self.searcher.value(),
            swing: if !matches!(self.phase, Phase::Landing { .. }) {
                self.progress.usual_change().at_least(floor)
            } else {
                T::HUGE
            },
            is_coarse: self.progress.is_coarse(),
            memory: self.progress.memory(),
        }
    }

    fn take(&mut self, seen: Option<&Observation<T, R, L>>, space: &mut Space<T, N>) {
        match (self.phase, seen) {
            (Phase::Trial, _) => self.take_trial(seen, space),
            (Phase::Check { share }, Some(seen)) => self.take_check(seen, share, space),
            (Phase::Check { .. }, None) => self.take_failed_check(space),
            (Phase::Landing { failures }, _) => self.take_landing(seen, failures, space),
            (Phase::Recall, _) => self.take_recall(seen, space),
            (Phase::Audit, _) => self.take_audit(seen, space),
            (Phase::Confirm { left }, _) => self.take_confirmation(seen, left, space),
            (Phase::Neighbour { side, steps }, _) => self.take_neighbour(seen, side, steps, space),
            (Phase::Onward { side, steps }, _) => self.take_onward(seen, side, steps, space),
            (Phase::Homecoming, _) => self.take_homecoming(seen, space),
        }
    }

    #[inline(never)]
    fn begin_round(&mut self, space: &Space<T, N>) {
        if space.dimension() == 0 {
            return self.finish(Status::Converged);
        }
        let centre = self.searcher.centre().unwrap_or(Tally::EMPTY);
        self.progress.begin_round(
            &centre,
            space.travel(self.searcher.position()),
            self.ledger.trusts_samples(),
            space,
        );
        self.searcher.begin_round(context!(self, space));
        self.try_trial(space);
    }

    #[inline(never)]
    fn try_trial(&mut self, space: &Space<T, N>) {
        self.phase = Phase::Trial;
        self.sampler.try_once(|goal| self.searcher.place_trial(space, goal));
    }

    fn take_trial(&mut self, seen: Option<&Observation<T, R, L>>, space: &Space<T, N>) {
        if let Some(seen) = seen {
            self.progress.record(seen.value() - self.searcher.value(), self.noise());
        }
        match self.searcher.tell(seen, context!(self, space)) {
            Some(round) => {
                if let Some(seen) =
                    seen.filter(|_| R > 0 && round == Round::Foreseen && self.takes_unchecked())
                {
                    self.ledger.adopt(self.sampler.goal(), seen, T::ONE);
                    return self.end_round(round, true, space);
                }
                self.end_round(round, false, space);
            }
            None => self.try_trial(space),
        }
    }

    #[inline(never)]
    fn end_round(&mut self, round: Round<T>, is_vouched: bool, space: &Space<T, N>) {
        let noise = self.is_noisy().then(|| self.priced_noise());
        self.progress.end_round(round, &self.searcher, noise, self.ledger.inherited_value());
        if round == Round::Roaming && !self.ledger.trusts_samples() {
            // Going uphill is no reason to retreat.
            self.ledger.bequeath();
        }
        if self.progress.is_hopeless() {
            self.restart(space);
        } else if !(self.ledger.trusts_samples() || is_vouched)
            || self.is_tracking
            || (is_vouched && self.claims_target())
            || self.progress.wants_check(round)
            || self.ledger.inherited_value().is_some_and(|value| self.searcher.value() < value)
            || self.has_run_off(space)
        {
            self.check_centre(round, space);
        } else {
            self.ledger.keep_best();
            self.begin_round(space);
        }
    }

    /// Whether a foreseen reading may become the answer as it is.
    fn takes_unchecked(&self) -> bool {
        let is_inside =
            self.searcher.centre().is_some_and(|centre| self.is_within_limits(&centre, T::ONE));
        self.is_noisy() && is_inside && self.ledger.inherited_value().is_none()
    }

    /// The point at the centre.
    #[inline(never)]
    fn centre_point(&self, space: &Space<T, N>) -> [T; N] {
        let mut point = self.ledger.answer().point;
        space.place(self.searcher.position(), &mut point);
        point
    }

    /// Puts the centre at the point that has just been `seen`.
    #[inline(never)]
    fn stand_at_goal(&mut self, seen: &Observation<T, R, L>, value: T, space: &Space<T, N>) {
        // On a grid the centre keeps its place within the cell, which averages many moves.
        if self.centre_point(space) != *self.sampler.goal() {
            self.searcher.relocate(space, self.sampler.goal());
        }
        self.searcher.settle(seen, value);
    }

    fn finish(&mut self, verdict: Status) {
        self.status = if self.ledger.breaks_limits() { Status::LimitsNotMet } else { verdict };
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Driver<T, N, Adaptive, R, L> {
    /// The standard error of each coordinate of the answer.
    pub fn uncertainty(&self, space: &Space<T, N>) -> Option<[T; N]> {
        let readings = self
            .ledger
            .solution()
            .readings()
            .filter(|_| self.ledger.inherited_value().is_none())?;
        self.searcher.uncertainty(&readings.residuals, context!(self, space))
    }
}
