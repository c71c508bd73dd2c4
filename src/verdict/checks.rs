//! When a point is run again, and what follows from its readings.

use super::ruling::Ruling;
use super::task::{Cause, Look, Task};
use super::visit::Visit;
use super::{Scene, Verdict};
use crate::api::settings::Stall;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::search::{Change, Search, Stance};
use crate::readings::Readings;
use crate::tuning::answer::*;
use crate::tuning::noise::SIGNIFICANT;
use crate::tuning::stall::{ATTEMPTS, FIRST_ATTEMPTS, LOOK_ROUNDS, OUTAGE_FAILURES};

impl<T: Float, const N: usize, const R: usize, const L: usize> Verdict<T, N, R, L> {
    #[inline(never)]
    pub(super) fn visit(&mut self, point: &[T; N], cause: Cause<T>) {
        (self.goal, self.visit) = (*point, Visit::EMPTY);
        self.task = Task::Visit { cause, failures: 0, confirmations: CONFIRMATIONS };
    }

    #[inline(never)]
    pub(super) fn visit_answer(&mut self, cause: Cause<T>) {
        self.visit(&{ self.ledger.answer.point }, cause);
    }

    /// With no task in hand, after an experiment at `last`.
    #[inline(never)]
    pub(super) fn choose_task<S: Search<T, N, R, L>>(
        &mut self,
        last: &[T; N],
        scene: &mut Scene<'_, T, N, S>,
    ) {
        let (stance, round) = (scene.search.stance(), scene.space.dimension() + 1);
        self.is_tracking |= self.policy == Stall::Track && scene.search.sees_a_trend();
        let (clock, ledger) = (self.clock, &self.ledger);
        if clock.failures >= OUTAGE_FAILURES && clock.failures.is_power_of_two() {
            return self.visit_answer(Cause::Aside);
        }
        let may_audit = clock.audited == 0 || clock.since(clock.audited) >= AUDIT_ROUNDS * round;
        if (stance == Stance::Stalled || may_audit) && self.has_hearsay() {
            return self.audit_hearsay(scene);
        } else if stance == Stance::Busy {
            return;
        }
        let mut centre = ledger.answer.point;
        let value = scene.search.centre(scene.space, &mut centre);
        // Coordinates do not give back a point of the user's bit for bit; the ledger does.
        if self.is_exact() && !ledger.standing.is_inherited {
            centre = ledger.answer.point;
        }
        if self.has_run_off(&centre, scene) || self.gives_up(value, scene) {
            return;
        }
        let lead = value.map_or(T::ZERO, |value| self.ledger.answer.value() - value);
        let is_far_ahead = !self.is_exact() && !self.is_tracking && lead > self.doubt_of_a_sample();
        // A coarse sensor hides its noise from most repeats.
        let is_due = if self.is_exact() && !self.is_tracking && !self.sensor.is_coarse() {
            let first = FIRST_CHECK_ROUNDS * round;
            self.ledger.answer.evidence.count == 0
                && clock.since(0) > first.max(CHECK_GROWTH * clock.checked as usize)
        } else {
            let share = if self.is_tracking { 0 } else { clock.since(0) / CHECKS_IN_A_RUN };
            let period = (round + CHECK_BASE).max(share).min(LONGEST_CHECK_ROUNDS * round);
            // A point that has just been run needs only one more reading.
            let is_settled = centre == *last && centre == self.ledger.answer.point;
            let has_arrived = is_far_ahead
                && self.target.is_none()
                && scene.search.remaining_gain().is_some_and(|gain| lead > gain.times(ARRIVAL));
            let period = if has_arrived { 1 } else { period };
            !is_settled
                && clock.since(clock.checked) >= if centre == *last { period } else { 2 * period }
        };
        if stance == Stance::Stalled && !self.is_tracking {
            self.stall(scene);
        } else if stance == Stance::Doubtful || is_due {
            self.clock.checks = clock.checks.wrapping_add(is_due.into());
            if self.is_exact() {
                self.visit(
                    &centre,
                    if is_due && stance == Stance::Paused { Cause::Aside } else { Cause::Centre },
                );
            } else if !is_due || self.is_tracking || is_far_ahead {
                self.visit(&centre, Cause::Centre);
            } else if clock.is_start_in_doubt && clock.checks.is_multiple_of(2) {
                self.visit(&{ self.ledger.start.point }, Cause::Aside);
            } else if clock.checks % REVISIT_PERIOD == 1 && !self.ledger.standing.is_inherited {
                self.visit_answer(Cause::Aside);
            } else {
                self.visit(&centre, Cause::Centre);
            }
        } else if self.sensor.noise.deviation == T::ZERO
            && !(self.is_tracking || self.ledger.standing.is_inherited)
            && clock.since(clock.looked) > S::ROUND * usize::from(LOOK_ROUNDS) * round
        {
            self.look_around(scene);
        }
    }

    /// Whether a point from outside seems better than the answer.
    pub(super) fn has_hearsay(&self) -> bool {
        let ledger = &self.ledger;
        ledger.standing.is_hearsay
            && ledger.best.point != ledger.answer.point
            && ledger.beats(
                &ledger.best.evidence.readings,
                &ledger.answer,
                self.doubt_of_a_sample().half(),
            )
    }

    pub(super) fn audit_hearsay(&mut self, scene: &Scene<'_, T, N, impl Search<T, N, R, L>>) {
        let point = self.ledger.best.point;
        let steps = scene.space.distance(&self.ledger.answer.point, &point).at_most(T::ONE);
        (self.ledger.standing.is_hearsay, self.clock.audited) =
            (false, self.clock.experiments.max(1));
        self.visit(&point, Cause::Lead { steps, has_missed: false });
    }

    fn can_gain(&self, search: &impl Search<T, N, R, L>) -> bool {
        let least = || self.sensor.error(1, 1).times(WORTH_A_STEP);
        search.remaining_gain().is_some_and(|gain| gain > least())
    }

    /// Any reading may reach the target: a probe, or a point on the way. One repeat will do for a
    /// fall that `was_foreseen`, since a fault seldom looks like one.
    pub(super) fn watch_for_target(
        &mut self,
        point: &[T; N],
        readings: &Readings<T, R, L>,
        was_foreseen: bool,
        search: &impl Search<T, N, R, L>,
    ) {
        if self
            .target
            .is_none_or(|target| readings.value.at_most(self.ledger.answer.value()) > target)
        {
            return;
        }
        let errors = if self.can_gain(search) { TARGET_ERRORS } else { HOPEFUL_ERRORS };
        let margin = self.sensor.error(1, 1).times(errors);
        let is_hopeful = self.target.is_some_and(|target| readings.value + margin <= target)
            && readings.meets_limits();
        let is_like_answer = is_hopeful && readings.value + margin > self.ledger.answer.value();
        if self.status != Status::Running || matches!(self.task, Task::Visit { .. }) {
            return;
        } else if (self.is_exact() || is_like_answer) && self.may_reach_target() {
            self.visit_answer(Cause::Aside);
        } else if is_hopeful && !self.is_exact() {
            self.visit(point, Cause::Aside);
        } else {
            return;
        }
        if let Task::Visit { confirmations, .. } = &mut self.task
            && was_foreseen
        {
            *confirmations = 1;
        }
    }

    /// `claim` is what the point had read before, if it was the answer.
    #[inline(never)]
    pub(super) fn take_repeat(
        &mut self,
        readings: Option<&Readings<T, R, L>>,
        claim: Option<Readings<T, R, L>>,
        cause: Cause<T>,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        let Task::Visit { failures, confirmations, .. } = &mut self.task else { return };
        let (confirmations, goal) = (u16::from(*confirmations), self.goal);
        let is_answer = goal == self.ledger.answer.point;
        let Some(readings) = readings else {
            *failures = failures.saturating_add(1);
            let is_dear =
                is_answer && self.ledger.answer.evidence.is_measured && cause != Cause::Recall;
            if *failures >= if is_dear { ATTEMPTS } else { FIRST_ATTEMPTS } {
                self.take_failed_visit(cause, scene);
            }
            return;
        };
        *failures = 0;
        let (was_exact, was_silent) = (self.is_exact(), self.sensor.noise.deviation == T::ZERO);
        if let Some(claim) = claim.filter(|_| self.is_exact() && !self.visit.has_begun()) {
            // While no point has read otherwise, one reading that agrees with the last visit's will do.
            if self.sensor.explains(&claim.tally(), &readings.tally()) {
                self.visit.take(&claim, &mut self.sensor);
            } else if !self.sensor.is_frozen() {
                self.ledger.doubt();
            }
        }
        let settled = self.visit.take(readings, &mut self.sensor);
        if self.visit.is_disputed() {
            self.ledger.doubt();
        }
        if was_exact && !self.is_exact() && cause == Cause::Last {
            // The answer was false, so the run is not over.
            self.task =
                Task::Visit { cause: Cause::Home, failures: 0, confirmations: CONFIRMATIONS };
        }
        let Some(mut settled) = settled else { return };
        // Two false lows in a row are rare, but every one of them would be flashed.
        let fall = self.ledger.answer.value() - settled.readings.value;
        if self.sensor.habits.has_spiked
            && fall > self.sensor.error(1, 1).times(SHIFT)
            && !self.is_tracking
        {
            if self.visit.settled == 1 {
                return;
            }
            settled.is_arrival |= self.visit.settled == 2;
        }
        let has_jumped = is_answer
            && self.ledger.answer.evidence.count > 1
            && fall.abs() > self.sensor.error(1, 1).times(SHIFT) + self.rounding();
        self.is_tracking |= self.policy == Stall::Track && has_jumped;
        let mut ruling = Ruling::Tolerate;
        if !self.sensor.is_frozen() {
            let confirmed = self.ledger.rival;
            let is_stale = self.is_tracking || self.is_exact() || self.sensor.is_sharp();
            self.ledger.credit(&goal, &settled, &mut self.sensor, is_stale);
            if self.is_exact() && goal != self.ledger.answer.point {
                self.ledger.rival = confirmed;
            } else {
                let mut centre = goal;
                let claim = scene.search.centre(scene.space, &mut centre);
                ruling = self.rule(
                    scene.search.prices(),
                    claim.filter(|_| centre == goal),
                    was_silent,
                    scene.space.dimension() + 1,
                );
            }
            let is_answer = goal == self.ledger.answer.point;
            let is_confirmed = self.visit.settled >= confirmations;
            if is_answer && is_confirmed && self.reaches_target() {
                (self.status, self.task) = (Status::TargetReached, Task::Free);
                return;
            }
            let is_short = cause == Cause::Last
                && self.sensor.noise.deviation > T::ZERO
                && self.tolerance == T::ZERO
                && self.ledger.answer.evidence.count < LAST_READINGS;
            let quota = (self.clock.since(self.clock.checked) / QUOTA_SHARE)
                .clamp(LEAST_QUOTA, LARGEST_QUOTA)
                .max(if self.sensor.habits.breaks.contains(&true) { PASSES as usize } else { 0 });
            let is_close =
                self.reaches_target() || self.may_reach_target() && !self.can_gain(scene.search);
            let is_open = ruling == Ruling::Undecided || (is_answer && is_close);
            let is_thin = cause == Cause::Contrast && self.visit.settled < CONTRAST_READINGS;
            if is_thin
                || is_answer && is_short
                || is_open && usize::from(self.visit.settled) < quota
            {
                return;
            }
        }
        self.is_tracking |= self.policy == Stall::Track && self.sensor.is_drifting();
        self.task = Task::Free;
        if cause != Cause::Home {
            self.clock.checked = self.clock.experiments;
        }
        let is_rival = self.ledger.rival.point == goal && !self.sensor.is_frozen();
        let readings =
            if is_rival { self.ledger.rival.evidence.readings } else { settled.readings };
        self.end_visit(cause, ruling, &readings, scene);
    }

    fn end_visit(
        &mut self,
        cause: Cause<T>,
        ruling: Ruling,
        readings: &Readings<T, R, L>,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        let is_answer = self.goal == self.ledger.answer.point;
        match cause {
            Cause::Last if is_answer => return self.follow_policy(Status::Converged, scene),
            Cause::Contrast if !is_answer => return self.visit_answer(Cause::Contrast),
            Cause::Contrast => return self.conclude(Look::FIRST, true, scene),
            Cause::Lead { steps, has_missed } if is_answer => {
                scene.search.change(
                    if has_missed { Change::Metric } else { Change::Round },
                    steps,
                    scene.space,
                );
            }
            Cause::Lead { .. } | Cause::Aside | Cause::Last => {
                // The method may have been misled by the same readings.
                let mut centre = self.goal;
                scene.search.centre(scene.space, &mut centre);
                if centre != self.goal
                    || self.is_exact()
                    || scene.search.stance() != Stance::Doubtful
                {
                    return;
                }
            }
            Cause::Recall => scene.search.change(Change::Round, T::ZERO, scene.space),
            Cause::Centre | Cause::Home => {}
        }
        scene.search.settle(&self.goal, readings, &self.situation(scene.space, scene.open));
        let Self { ledger, goal, .. } = &*self;
        let is_barred = ledger.rival.point == *goal
            && self.is_lower(&ledger.rival, &ledger.answer, SIGNIFICANT);
        if is_barred
            && !self.is_exact()
            && !ledger.standing.is_inherited
            && scene.search.stance() == Stance::Stalled
        {
            // The search has ended on a limit, far below the last point that was surely inside.
            scene.search.change(Change::Round, T::ZERO, scene.space);
            self.visit_answer(Cause::Home);
        } else if ruling == Ruling::Reject && cause == Cause::Centre {
            self.visit_answer(Cause::Home);
        }
    }

    /// The answer is one sample, which a repeat could confirm.
    pub(super) fn is_unconfirmed(&self) -> bool {
        self.is_exact() && self.ledger.answer.evidence.count == 0 && !self.sensor.is_frozen()
    }

    /// The method finds nothing better.
    fn stall(&mut self, scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>) {
        if self.ledger.standing.is_inherited && self.policy == Stall::Restart {
            self.restart(scene);
        } else if self.is_unconfirmed() {
            self.visit_answer(Cause::Home);
        } else {
            self.look_around(scene);
        }
    }

    pub(super) fn follow_policy(
        &mut self,
        status: Status,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        match self.policy {
            _ if scene.space.dimension() == 0 => self.finish(status),
            Stall::Stop if self.has_hearsay() => self.audit_hearsay(scene),
            Stall::Stop => self.finish(status),
            Stall::Restart => self.restart(scene),
            Stall::Track => {
                self.is_tracking |= status != Status::NothingMeasured;
                self.visit_answer(Cause::Home);
            }
        }
    }
}
