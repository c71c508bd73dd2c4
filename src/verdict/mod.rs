//! Owns the answer and the status, for every method. The method proposes, and readings decide. It
//! always minimizes.
//!
//! This file passes each experiment to the task that waits for it, and chooses the next task.

mod checks;
mod edit;
mod landing;
mod ledger;
mod look;
mod ruling;
mod sensor;
mod stored;
mod task;
mod visit;

pub use self::ledger::{Ledger, Record};
pub use self::sensor::Sensor;
pub use self::stored::read_status;
use self::task::{Cause, Clock, Landing, Task};
use self::visit::Visit;
use crate::api::query::Purpose;
use crate::api::settings::{Settings, Stall};
use crate::api::status::Status;
use crate::math::float::Float;
use crate::math::random::Random;
use crate::method::search::{Asker, Experiment, Open, Search, Situation, Ticket};
use crate::space::Space;
use crate::tuning::answer::EARLY_READINGS;

#[derive(Clone, Debug)]
pub struct Verdict<T, const N: usize, const R: usize, const L: usize> {
    pub ledger: Ledger<T, N, R, L>,
    pub sensor: Sensor<T, L>,
    /// `Running`, or why the search ended by itself.
    pub status: Status,
    pub policy: Stall,
    /// Negated when maximizing, as all values are.
    pub target: Option<T>,
    pub tolerance: T,
    pub restarts: u64,
    /// Under `Stall::Track`, the search has stalled.
    is_tracking: bool,
    random: Random,
    task: Task<T>,
    /// The point that the task measures.
    goal: [T; N],
    visit: Visit<T, R, L>,
    clock: Clock<T>,
    /// The coordinates along which the last look around found no response.
    is_idle: [bool; N],
}

/// The rest of the run, lent to the verdict for one call.
pub struct Scene<'a, T, const N: usize, S> {
    pub search: &'a mut S,
    pub space: &'a mut Space<T, N>,
    pub open: &'a [Open<T, N>],
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Verdict<T, N, R, L> {
    pub const EMPTY: Self = Self {
        ledger: Ledger::EMPTY,
        sensor: Sensor::EMPTY,
        status: Status::NotConfigured,
        policy: Stall::Stop,
        target: None,
        tolerance: T::ZERO,
        restarts: 0,
        is_tracking: false,
        random: Random::EMPTY,
        task: Task::Free,
        goal: [T::ZERO; N],
        visit: Visit::EMPTY,
        clock: Clock::EMPTY,
        is_idle: [false; N],
    };

    pub fn reset(&mut self, space: &Space<T, N>, settings: &Settings<T>) {
        *self = Self::EMPTY;
        self.sensor.set_hint(settings.noise);
        self.ledger.begin_at(&space.start(), !self.sensor.is_noisy());
        (self.status, self.policy, self.random) =
            (Status::Running, settings.stall, Random::new(!settings.seed));
        (self.target, self.tolerance) = (settings.signed_target(), settings.tolerance);
        self.visit_answer(Cause::Home);
    }

    #[inline(never)]
    pub fn situation<'a>(
        &'a self,
        space: &'a Space<T, N>,
        open: &'a [Open<T, N>],
    ) -> Situation<'a, T, N, L> {
        Situation {
            space,
            open,
            answer: &self.ledger.answer.point,
            noise: self.sensor.noise.deviation,
            noise_of_limits: &self.sensor.noise.of_limits,
            wander: self.sensor.habits.between_visits,
            units_of_limits: &self.ledger.standing.units,
            tolerance: self.tolerance,
            is_exact: self.is_exact(),
            is_drifting: self.sensor.is_drifting(),
            is_tracking: self.is_tracking,
        }
    }

    pub fn is_exact(&self) -> bool {
        self.ledger.standing.is_exact
    }

    pub fn idle_coordinates(&self) -> [bool; N] {
        self.is_idle.map(|is_idle| is_idle && !matches!(self.task, Task::Look(_)))
    }

    pub fn breaks_limits(&self) -> bool {
        !self.ledger.answer.meets_limits()
    }

    /// Writes the next point to measure.
    pub fn aim(
        &mut self,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
        point: &mut [T; N],
    ) -> Ticket<T> {
        let is_visit = matches!(self.task, Task::Visit { .. });
        let waiting = scene
            .open
            .iter()
            .filter(|open| open.ticket.asker == Asker::Verdict && open.point == self.goal);
        // A visit needs two readings, which two benches can take at once.
        if self.task == Task::Free || waiting.count() > usize::from(is_visit) {
            *point = self.ledger.answer.point;
            return scene.search.aim(&self.situation(scene.space, scene.open), point);
        }
        *point = self.goal;
        // A centre that a method has averaged has never been run.
        let is_new = matches!(self.task, Task::Visit { cause: Cause::Centre, .. })
            && !self.visit.has_begun()
            && scene.search.centre(scene.space, &mut { self.goal }).is_none();
        let purpose = if is_new {
            Purpose::Step
        } else if is_visit {
            Purpose::Repeat
        } else {
            Purpose::Probe
        };
        Ticket::new(Asker::Verdict, purpose)
    }

    /// Takes an experiment that was asked for. It `has_moved` if the one before was elsewhere.
    pub fn tell(
        &mut self,
        experiment: &Experiment<'_, T, N, R, L>,
        has_moved: bool,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        let Experiment { point, readings, ticket, .. } = *experiment;
        if readings.is_some() && matches!(self.task, Task::Landing(Landing::Scatter { .. })) {
            // Any point that works will do, also one on the way.
            self.goal = *point;
        }
        let answer = &self.ledger.answer;
        let claim = answer.readings().copied().filter(|_| answer.point == *point);
        let is_own = self.task != Task::Free && *point == self.goal;
        let was_visit = is_own && matches!(self.task, Task::Visit { .. });
        let fall = readings.map_or(T::ZERO, |readings| self.ledger.answer.value() - readings.value);
        self.clock.tick(readings.is_some(), ticket.purpose == Purpose::OnTheWay);
        if let Some(readings) = readings {
            self.sensor.take(&readings.tally(), has_moved);
            let is_early =
                (self.clock.experiments as usize) < scene.space.dimension() + EARLY_READINGS;
            self.ledger.record(point, readings, true, is_early);
        }
        // A sensor that lags is read twice at each point, and only a visit looks at the first reading.
        if self.sensor.lags()
            && has_moved
            && scene.open.is_empty()
            && !matches!(self.task, Task::Visit { .. })
            && ticket.purpose != Purpose::OnTheWay
        {
            return;
        }
        // A failure that the verdict meets at a point that has worked says nothing about the place.
        // A search that follows the optimum holds still while the readings are frozen.
        let is_stale = (self.sensor.lags() && has_moved && is_own)
            || (self.is_tracking && self.sensor.has_frozen() && ticket.asker == Asker::Method);
        if (readings.is_some() || !is_own || matches!(self.task, Task::Look { .. })) && !is_stale {
            scene.search.hear(experiment, &self.situation(scene.space, scene.open));
        }
        if is_own {
            match self.task {
                Task::Visit { cause, .. } => self.take_repeat(readings, claim, cause, scene),
                Task::Look(look) => self.take_neighbour(readings, look, scene),
                Task::Landing(landing) => self.take_landing(experiment, landing, scene),
                Task::Free => {}
            }
        }
        if let Some(readings) = readings.filter(|_| self.is_exact() || !was_visit) {
            self.watch_for_target(point, readings, fall <= ticket.gain + ticket.gain, scene.search);
        }
        if self.task == Task::Free && self.status == Status::Running {
            self.choose_task(point, scene);
        }
        // A visit that follows a reading of its point begins with that.
        if let Some(readings) = readings
            && matches!(self.task, Task::Visit { .. })
            && *point == self.goal
            && !self.visit.has_begun()
        {
            self.visit.take(readings, &mut self.sensor);
        }
        if scene.space.dimension() == 0
            && self.ledger.answer.readings().is_some()
            && !self.may_reach_target()
        {
            // With nothing to choose, noise would change nothing.
            self.finish(Status::Converged);
        }
    }

    fn finish(&mut self, status: Status) {
        if self.status == Status::Running {
            self.status = if self.breaks_limits() { Status::LimitsNotMet } else { status };
        }
        self.task = Task::Free;
    }
}
