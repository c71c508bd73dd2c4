//! Sends the search elsewhere: at a restart, when it runs off, and when its answer keeps failing.
//!
//! Most restarts hop to a random point, to find a basin far away. A few survey, if the method can,
//! to find the trend beneath many small ones. Surveys grow slower and rarer, so that both kinds keep
//! a share of any budget.

use super::task::{Cause, Landing, Task};
use super::{Scene, Verdict};
use crate::api::settings::Stall;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::search::{Change, Experiment, Search};
use crate::space::Space;
use crate::tuning::restart::*;
use crate::tuning::space::{LONGEST_STEPS, NEAR_OVERFLOW};
use crate::tuning::stall::*;

impl<T: Float, const N: usize, const R: usize, const L: usize> Verdict<T, N, R, L> {
    #[inline(never)]
    pub(super) fn restart(&mut self, scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>) {
        let scan = SCAN / scene.space.dimension().saturating_pow(2).max(1);
        let patience = patience(self.restarts, FIRST_HOPS.min(scan as u64));
        self.ledger.standing.is_inherited = self.ledger.answer.evidence.is_measured;
        (self.goal, self.clock.lagging) = (self.ledger.answer.point, 0);
        let roams = !self.restarts.is_multiple_of(NEAR_HOP_PERIOD);
        if patience == 0 {
            self.hop(T::of(HOP_STEPS), roams, scene.space);
        }
        let left = if patience == 0 && roams { scan } else { 0 };
        scene.search.change(Change::Basin { patience }, T::ONE, scene.space);
        self.restarts = self.restarts.saturating_add(1);
        self.task = Task::Landing(Landing::Scan { left: left as u16 });
    }

    /// Moves each parameter of the goal at random by up to this many `steps`, or to anywhere in its
    /// range if it has one and may `roam`.
    #[inline(never)]
    fn hop(&mut self, steps: T, roams: bool, space: &Space<T, N>) {
        let mut position = space.locate(&self.goal);
        for (axis, coordinate) in space.free().iter().zip(&mut position) {
            let ((low, high), draw) = (axis.range(), self.random.uniform::<T>());
            *coordinate = match roams && high - low < T::of(LONGEST_STEPS) {
                true => low.toward(high, (T::ONE + draw).half()),
                false => *coordinate + steps * draw,
            };
        }
        space.place(&position, &mut self.goal);
    }

    /// Restarts if the search is settling in a basin that is worse than the answer's.
    pub(super) fn gives_up(
        &mut self,
        value: Option<T>,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) -> bool {
        let clock = &mut self.clock;
        let is_due = self.ledger.standing.is_inherited
            && clock.since(clock.paced) >= PACE_ROUNDS * (scene.space.dimension() + 1);
        let Some(value) = value.filter(|_| is_due && self.policy == Stall::Restart) else {
            return false;
        };
        let lags =
            (clock.pace - value).abs() < (value - self.ledger.answer.value()).times(LAGGING_SHARE);
        (clock.pace, clock.paced) = (value, clock.experiments);
        clock.lagging = if lags { clock.lagging.saturating_add(1) } else { 0 };
        let is_hopeless = clock.lagging >= LAGGING_PACES && !cfg!(vmrp_without = "giving-up");
        if is_hopeless {
            self.restart(scene);
        }
        is_hopeless
    }

    /// Ends a search whose centre has run off, or gives it longer steps if a bound will stop it.
    pub(super) fn has_run_off(
        &mut self,
        centre: &[T; N],
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) -> bool {
        let position = scene.space.locate(centre);
        let overflows =
            self.ledger.answer.value() < -T::HUGE.times(NEAR_OVERFLOW) && !scene.space.is_closed();
        if !overflows && !scene.space.has_run_off(&position) {
            return false;
        }
        if scene.space.lengthen_steps(&position) {
            scene.search.change(Change::Basin { patience: 0 }, T::ONE, scene.space);
            (self.goal, self.task) = (*centre, Task::Landing(Landing::Start));
        } else if self.policy == Stall::Track {
            return false;
        } else if self.is_unconfirmed() {
            self.visit_answer(Cause::Home);
        } else {
            self.follow_policy(Status::Diverging, scene);
        }
        true
    }

    pub(super) fn take_failed_visit(
        &mut self,
        cause: Cause<T>,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        if cause == Cause::Recall {
            // The rig works, but the answer does not.
            scene.search.give_up(&self.goal);
            let found = self.ledger.rival;
            self.ledger.begin_with(&found.point, &found.evidence.readings);
            scene.search.change(Change::Round, T::ONE, scene.space);
            self.visit_answer(Cause::Home);
        } else if self.goal == self.ledger.answer.point {
            self.scatter(0, scene);
        } else {
            scene.search.give_up(&self.goal);
            self.visit_answer(if cause == Cause::Centre { Cause::Home } else { Cause::Aside });
        }
    }

    /// Aims 2^k steps from the answer, for k = 0, 1, −1, 2, −2, … An answer that has worked is
    /// likely to do so again, so the search stays near it, and waits longer.
    #[inline(never)]
    fn scatter(&mut self, failures: u16, scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>) {
        let has_worked = self.ledger.answer.evidence.is_measured;
        let (points, octaves) = if has_worked {
            (OUTAGE_POINTS, OUTAGE_OCTAVES)
        } else {
            (SCATTER_POINTS, SCATTER_OCTAVES)
        };
        if failures >= points || scene.space.dimension() == 0 {
            return self.follow_policy(Status::NothingMeasured, scene);
        }
        let turn = failures % (2 * octaves + 1);
        let factor = T::count(1 << turn.div_ceil(2));
        let steps = if turn % 2 == 1 { factor } else { T::ONE / factor };
        self.goal = self.ledger.answer.point;
        self.hop(steps, false, scene.space);
        if !has_worked {
            scene.search.change(Change::Basin { patience: 0 }, steps.at_most(T::ONE), scene.space);
        }
        self.task = Task::Landing(Landing::Scatter { failures });
    }

    #[inline(never)]
    pub(super) fn take_landing(
        &mut self,
        experiment: &Experiment<'_, T, N, R, L>,
        landing: Landing,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        match (experiment.readings, landing) {
            (readings, Landing::Back) => self.take_way_back(readings, scene),
            (readings, Landing::Scan { left: left @ 1.. })
                if readings.is_none_or(|readings| {
                    self.goal != self.ledger.answer.point
                        && !self.ledger.beats(readings, &self.ledger.answer, T::ZERO)
                }) =>
            {
                self.goal = self.ledger.answer.point;
                self.hop(T::of(HOP_STEPS), true, scene.space);
                scene.search.change(Change::Basin { patience: 0 }, T::ONE, scene.space);
                self.task = Task::Landing(Landing::Scan { left: left - 1 });
            }
            (Some(readings), Landing::Start | Landing::Scan { .. }) => {
                self.task = Task::Free;
                scene.search.settle(&self.goal, readings, &self.situation(scene.space, scene.open));
            }
            (Some(readings), Landing::Scatter { .. })
                if self.ledger.answer.evidence.is_measured =>
            {
                self.ledger.rival.set(&self.goal, Some(readings));
                self.visit_answer(Cause::Recall);
            }
            (Some(readings), Landing::Scatter { .. }) => {
                self.ledger.begin_with(&self.goal, readings);
                self.visit_answer(Cause::Home);
            }
            (None, Landing::Scatter { failures }) => {
                self.scatter(failures.saturating_add(1), scene)
            }
            (None, Landing::Start | Landing::Scan { .. })
                if self.ledger.standing.is_inherited && self.clock.failures < OUTAGE_FAILURES =>
            {
                self.restart(scene)
            }
            (None, Landing::Start | Landing::Scan { .. }) => self.visit_answer(Cause::Home),
        }
    }
}

/// 1, 2, 4, … for a restart that surveys, each after a number of hops in proportion to the last; and
/// 0 for one that hops.
fn patience(earlier_restarts: u64, first_hops: u64) -> u8 {
    // The cycle begins again at 256, which the cast makes 0.
    let turn = ((earlier_restarts / u64::from(HOPS)) as u8).wrapping_add(1);
    let is_due = earlier_restarts % u64::from(HOPS) == first_hops && turn.is_power_of_two();
    if is_due && !cfg!(vmrp_without = "surveys") { turn } else { 0 }
}
