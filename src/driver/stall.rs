//! After a check: another round, or a last look at the best sample and then the user's policy.

use super::{Driver, Phase, Progress};
use crate::api::settings::Stall;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::Method;
use crate::sampler::{Observation, Tally};
use crate::space::Space;
use crate::tuning::answer::CONFIRMATIONS;
use crate::tuning::noise::SIGNIFICANT;
use crate::tuning::space::NEAR_OVERFLOW;
use crate::tuning::stall::*;

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Driver<T, N, M, R, L> {
    pub(super) fn has_run_off(&self, space: &Space<T, N>) -> bool {
        (self.searcher.value() < -T::HUGE.times(NEAR_OVERFLOW) && !space.is_closed())
            || space.has_run_off(self.searcher.position())
    }

    /// The centre has just been measured, at the sampler's goal.
    #[inline(never)]
    pub(super) fn go_on(&mut self, space: &mut Space<T, N>) {
        if self.ledger.is_suspended() && self.audit_best() {
            return;
        }
        self.ledger.end_suspension(self.sampler.goal());
        if self.has_run_off(space) {
            if space.lengthen_steps(self.searcher.position()) {
                self.searcher.forget_metric(space);
                self.searcher.relocate(space, self.sampler.goal());
                self.searcher.suggest_reach(T::ONE);
                self.progress = Progress::EMPTY;
                return self.land(0, space);
            } else if self.policy != Stall::Track {
                return self.follow_policy(Status::Diverging, space);
            }
        }
        if self.claims_target() {
            self.confirm(CONFIRMATIONS);
        } else if self.is_tracking {
            self.begin_round(space);
        } else if self.progress.has_stalled() || (self.progress.wants_look() && !self.is_noisy()) {
            self.look_around(space);
        } else {
            self.begin_round(space);
        }
    }

    /// After a detour that led nowhere.
    #[inline(never)]
    pub(super) fn resume(&mut self, space: &Space<T, N>) {
        if self.searcher.centre().is_none() {
            self.check_answer();
        } else if self.progress.has_stalled() && !self.is_tracking {
            self.stall(space);
        } else {
            self.begin_round(space);
        }
    }

    /// Nothing nearby is much better.
    fn stall(&mut self, space: &Space<T, N>) {
        match self.progress.verdict(self.is_noisy()) {
            _ if self.audit_best() => {}
            Status::Flat if self.is_noisy() && self.policy == Stall::Stop => {
                self.phase = Phase::Homecoming;
                self.sampler.make_sure(&space.start(), None, FIRST_ATTEMPTS);
            }
            verdict => self.follow_policy(verdict, space),
        }
    }

    /// Noise alone has moved the answer, unless the start is clearly worse.
    pub(super) fn take_homecoming(
        &mut self,
        seen: Option<&Observation<T, R, L>>,
        space: &Space<T, N>,
    ) {
        match seen {
            Some(seen)
                if self.is_like_answer(seen) && seen.readings.tally().excess() == T::ZERO =>
            {
                self.ledger.adopt(self.sampler.goal(), seen, T::ONE);
                self.stand_at_goal(seen, seen.value(), space);
                self.finish(Status::Flat);
            }
            _ => self.finish(Status::Converged),
        }
    }

    /// Whether `tally` beats the centre by `margin`, with each limit at its price: using up a
    /// limit's margin is no gain.
    #[inline(never)]
    pub(super) fn outdoes_centre(&self, tally: &Tally<T, L>, margin: T) -> bool {
        let Some(centre) = self.searcher.centre().or(self.ledger.answer().tally()) else {
            return true;
        };
        let prices = self.searcher.prices();
        let used = (0..L).fold(T::ZERO, |sum, i| {
            sum + prices[i] * (tally.limits[i] - centre.limits[i]).at_least(T::ZERO)
        });
        tally.beats(&centre, margin + used.times(PRICE_DOUBT) + self.searcher.rounding())
    }

    /// Measures the best sample again, if the search never matched it.
    #[inline(never)]
    fn audit_best(&mut self) -> bool {
        let best = self.ledger.unaudited().filter(|best| self.outdoes_centre(best, T::ZERO));
        if best.is_some() {
            self.phase = Phase::Audit;
            self.sampler.make_sure(&self.ledger.best().point, best, FIRST_ATTEMPTS);
        }
        best.is_some()
    }

    /// Calls off the audit of a point that has turned out to be no better than the centre.
    pub(super) fn review(&mut self, space: &Space<T, N>) {
        if self.phase == Phase::Audit
            && self.sampler.earlier().is_some_and(|claim| !self.outdoes_centre(&claim, T::ZERO))
        {
            self.resume(space);
        } else if space.dimension() == 0
            && self.ledger.trusts_samples()
            && self.ledger.best().value().is_some()
            && !self.claims_target()
        {
            // With nothing to choose, noise would change nothing.
            self.finish(Status::Converged);
        }
    }

    /// If the point was true, the search goes on from there.
    #[inline(never)]
    pub(super) fn take_audit(
        &mut self,
        seen: Option<&Observation<T, R, L>>,
        space: &mut Space<T, N>,
    ) {
        self.ledger.mark_audited(self.sampler.goal());
        let Some(seen) = seen else {
            self.ledger.doubt();
            return self.resume(space);
        };
        self.ledger.end_suspension(self.sampler.goal());
        if self.outdoes_centre(&seen.readings.tally(), self.noise().times(SIGNIFICANT / 2.0)) {
            let distance = space.distance(&self.centre_point(space), self.sampler.goal());
            self.searcher.suggest_reach(self.searcher.reach().at_least(distance.at_most(T::ONE)));
            self.searcher.forget_work();
            self.progress.forget_idleness();
            self.progress.set_milestone(seen.value());
            if !self.ledger.holds_better_than(&seen.readings.tally()) {
                self.ledger.adopt(self.sampler.goal(), seen, T::ONE);
            }
            self.stand_at_goal(seen, seen.value(), space);
            self.go_on(space);
        } else if *self.sampler.goal() == self.ledger.answer().point {
            self.take_check(seen, T::ONE, space);
        } else {
            self.resume(space);
        }
    }

    pub(super) fn follow_policy(&mut self, verdict: Status, space: &Space<T, N>) {
        match self.policy {
            _ if space.dimension() == 0 => self.finish(verdict),
            Stall::Stop => self.finish(verdict),
            Stall::Restart => self.restart(space),
            Stall::Track => {
                self.is_tracking |= verdict != Status::NothingMeasured;
                self.ledger.keep_best();
                self.check_answer();
            }
        }
    }
}
