//! When progress ends: a last look around, and then the user's policy.

use super::noise::difference;
use super::{Phase, Search};
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::Strategy;
use crate::optimizer::config::Stall;
use crate::space::Space;
use crate::tuning::space::NEAR_OVERFLOW;
use crate::tuning::stall::*;

impl<T: Float, const N: usize, S: Strategy<T, N>> Search<T, N, S> {
    pub(super) fn is_diverging(&self, space: &Space<T, N>) -> bool {
        self.cursor.value < -T::HUGE.times(NEAR_OVERFLOW)
            || space.has_run_off(&self.cursor.position)
    }

    /// True if the search has stalled, and the next query is already chosen.
    pub(super) fn handle_stall(&mut self, space: &Space<T, N>) -> bool {
        if self.policy == Stall::Track {
            if self.progress.has_stalled() && !self.noise.is_present() {
                // At rest on a kink the metric flattens without limit, and then no probe could
                // follow the optimum across it.
                self.strategy.forget_metric(&mut self.cursor, space.dimension());
                self.progress.forget_stall();
            }
            self.cursor.set_reach(self.cursor.reach().at_least(T::of(WATCH_STEPS)));
            return false;
        }
        if self.is_diverging(space) {
            self.follow_policy(Status::Diverging, space);
        } else if self.noise.is_present() {
            if self.average.rounds() < NOISY_ROUNDS {
                return false;
            }
            self.follow_policy(Status::Converged, space);
        } else if self.progress.wants_look() {
            self.look_around(space);
        } else {
            return false;
        }
        true
    }

    /// Nothing nearby is much better.
    pub(super) fn stall(&mut self, space: &Space<T, N>) {
        if self.ledger.wants_audit(self.cursor.value - self.cursor.rounding()) {
            self.phase = Phase::Audit;
        } else {
            self.follow_policy(self.progress.verdict(), space);
        }
    }

    /// If the best sample was true, the search goes on from there.
    pub(super) fn take_audit(&mut self, value: Option<T>, point: &[T; N], space: &Space<T, N>) {
        self.ledger.mark_audited();
        let claimed = self.ledger.best().value;
        if value.zip(claimed).is_none_or(|(value, claimed)| difference(value, claimed) > T::ZERO) {
            self.doubt(space);
        }
        match value {
            Some(value) if value < self.cursor.value - self.cursor.rounding() => {
                self.move_to(point, value, space);
                self.settle(false, space);
            }
            _ if self.progress.has_stalled() => self.follow_policy(self.progress.verdict(), space),
            _ => self.begin_round(space),
        }
    }

    pub(super) fn move_to(&mut self, point: &[T; N], value: T, space: &Space<T, N>) {
        space.locate(point, &mut self.cursor.position);
        self.cursor.value = value;
        self.progress.forget_stall();
        self.progress.set_milestone(value);
    }

    pub(super) fn follow_policy(&mut self, verdict: Status, space: &Space<T, N>) {
        match self.policy {
            Stall::Stop => self.status = verdict,
            Stall::Track => self.phase = Phase::START,
            Stall::Restart => self.restart(space),
        }
    }
}
