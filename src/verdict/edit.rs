//! Changes to a run from outside: other declarations, another plant, an experiment not asked for.

use super::task::{Cause, Clock, Landing, Task};
use super::{Scene, Sensor, Verdict};
use crate::api::settings::Stall;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::search::{Change, Experiment, Search, Stance};
use crate::space::Space;

impl<T: Float, const N: usize, const R: usize, const L: usize> Verdict<T, N, R, L> {
    /// Lets the run go on from its answer, which is measured first.
    fn revive(&mut self) {
        self.status = Status::Running;
        self.visit_answer(Cause::Home);
    }

    /// Keeps the metric and the noise, and begins at `point` with long probes. Unless it
    /// `checks_start`, one reading there will do.
    pub fn change_plant(
        &mut self,
        point: &[T; N],
        checks_start: bool,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        self.ledger.begin_at(point, !self.sensor.is_noisy() && !self.sensor.lags());
        scene.search.change(Change::Plant, T::ONE, scene.space);
        (self.clock, self.is_idle) = (Clock::EMPTY, [false; N]);
        self.revive();
        if !checks_start && !self.sensor.lags() {
            self.task = Task::Landing(Landing::Start);
        }
    }

    /// Begins at `start` on another plant of the same design. If the last one was not `sound`, what it
    /// taught is forgotten.
    pub fn next_unit(
        &mut self,
        start: &[T; N],
        is_sound: bool,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        if !is_sound {
            scene.search.change(Change::Basin { patience: 0 }, T::ONE, scene.space);
            self.sensor = Sensor::EMPTY;
        }
        (self.restarts, self.is_tracking) = (0, false);
        self.change_plant(start, !is_sound, scene);
    }

    /// Takes an experiment that was not asked for, at an admissible point.
    pub fn tell_at(
        &mut self,
        experiment: &Experiment<'_, T, N, R, L>,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        let Some(readings) = experiment.readings else { return };
        self.ledger.record(experiment.point, readings, false, false);
        scene.search.hear(experiment, &self.situation(scene.space, scene.open));
        if !matches!(self.status, Status::Running | Status::TargetReached) && self.has_hearsay() {
            self.status = Status::Running;
            self.audit_hearsay(scene);
        }
    }

    /// Takes other declarations. A run that has measured nothing yet takes their start too.
    pub fn redeclare(
        &mut self,
        old: &Space<T, N>,
        has_measured: bool,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        let (before, new) = (self.ledger.answer.point, &*scene.space);
        let is_undisturbed = has_measured && self.is_undisturbed(old, scene);
        self.ledger.admit(new);
        if is_undisturbed {
            new.admit(&mut self.goal);
            return scene.search.adjust(&new.lineage(&before, old, &before), new);
        }
        self.ledger.standing.is_inherited = false;
        if !has_measured {
            self.ledger.begin_at(&new.start(), self.is_exact());
        }
        let point = self.ledger.answer.point;
        scene.search.redeclare(&new.lineage(&point, old, &before), old.dimension(), new);
        let has_reason = match self.status {
            _ if point != before => true,
            Status::TargetReached => false,
            Status::Diverging => new.closes(old),
            _ => new.offers_more_than(old),
        };
        if has_reason {
            // A search that is under way keeps its pace, unless it is told to look further.
            let starts_wide =
                self.status != Status::Running || point != before || new.looks_further_than(old);
            scene.search.change(Change::Round, if starts_wide { T::ONE } else { T::ZERO }, new);
            self.status = Status::Running;
        }
        self.visit_answer(Cause::Home);
    }

    /// Whether the work in hand can go on under the new declarations. If each edit began it again,
    /// frequent ones would starve the run.
    fn is_undisturbed(
        &self,
        old: &Space<T, N>,
        scene: &Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) -> bool {
        let (new, answer) = (&*scene.space, self.ledger.answer.point);
        let mut centre = answer;
        scene.search.centre(old, &mut centre);
        let goal = if self.task == Task::Free { answer } else { self.goal };
        let is_ending = scene.search.stance() == Stance::Stalled;
        self.status == Status::Running
            && new.is_like(old)
            && !(is_ending && new.offers_more_than(old))
            && [answer, centre, goal].iter_mut().all(|point| new.admit(point))
    }

    /// Keeps the points and their values, which were found under unknown declarations.
    pub fn start_over(&mut self, scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>) {
        self.ledger.admit(scene.space);
        self.ledger.standing.is_inherited = false;
        scene.search.change(Change::Basin { patience: 0 }, T::ONE, scene.space);
        self.revive();
    }

    /// Takes another target, tolerance and policy.
    pub fn redirect(
        &mut self,
        target: Option<T>,
        tolerance: T,
        policy: Stall,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        let (has_new_policy, is_stricter) = (policy != self.policy, tolerance < self.tolerance);
        (self.target, self.tolerance, self.policy) = (target, tolerance, policy);
        let was_tracking = core::mem::replace(&mut self.is_tracking, false);
        self.is_tracking = was_tracking && policy == Stall::Track;
        match self.status {
            Status::Running if has_new_policy && self.ledger.standing.is_inherited => {
                self.ledger.standing.is_inherited = false;
                scene.search.change(Change::Basin { patience: 0 }, T::ONE, scene.space);
                self.revive();
            }
            Status::Running => {}
            Status::TargetReached if self.reaches_target() => {}
            Status::TargetReached => self.revive(),
            Status::Converged if is_stricter => {
                scene.search.change(Change::Round, T::ZERO, scene.space);
                self.revive();
            }
            status if has_new_policy && policy != Stall::Stop && scene.space.dimension() > 0 => {
                self.status = Status::Running;
                self.follow_policy(status, scene);
            }
            _ => {}
        }
    }

    pub fn set_noise_hint(&mut self, deviation: T) {
        if deviation > T::ZERO {
            self.sensor.set_hint(deviation);
            self.ledger.standing.is_exact = false;
        }
    }
}
