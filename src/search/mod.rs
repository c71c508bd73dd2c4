//! Runs a method in the real world. Failures, noise, wild values and stalls are handled here, once
//! for all methods. It always minimizes.
//!
//! This file passes each value to the phase that waits for it.

mod average;
mod checks;
mod ledger;
mod neighbours;
mod noise;
mod phase;
mod progress;
mod restart;
mod stall;
mod stored;

use self::average::Average;
use self::ledger::Ledger;
use self::noise::Noise;
use self::phase::Phase;
use self::progress::Progress;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::math::random::Random;
use crate::method::walker::Cursor;
use crate::method::{Round, Strategy};
use crate::optimizer::config::{Settings, Stall};
use crate::space::Space;
use crate::tuning::noise::{OUTRUN, SIGNIFICANT, TRACKING_ROUNDS};

#[derive(Clone, Debug)]
pub struct Search<T, const N: usize, S> {
    pub cursor: Cursor<T, N>,
    pub strategy: S,
    pub ledger: Ledger<T, N>,
    pub restarts: u64,
    /// `Running`, or why the search ended by itself.
    pub status: Status,
    policy: Stall,
    phase: Phase<T>,
    progress: Progress<T>,
    noise: Noise<T>,
    average: Average<T, N>,
}

impl<T: Float, const N: usize, S: Strategy<T, N>> Search<T, N, S> {
    pub const EMPTY: Self = Self {
        cursor: Cursor::EMPTY,
        strategy: S::EMPTY,
        ledger: Ledger::EMPTY,
        restarts: 0,
        status: Status::NotConfigured,
        policy: Stall::Stop,
        phase: Phase::START,
        progress: Progress::new(T::ZERO),
        noise: Noise::new(T::ZERO),
        average: Average::EMPTY,
    };

    pub fn reset(&mut self, space: &Space<T, N>, start: &[T; N], settings: &Settings<T>) {
        self.cursor = Cursor::EMPTY;
        space.locate(start, &mut self.cursor.position);
        self.cursor.set_reach(T::ONE);
        self.cursor.random = Random::new(settings.seed);
        self.cursor.learning = true;
        self.strategy.reset(space.dimension(), settings.learn_on_demand);
        self.noise = Noise::new(settings.noise);
        self.ledger.reset(start, self.noise.is_present());
        (self.restarts, self.status, self.policy) = (0, Status::Running, settings.stall);
        (self.phase, self.progress) = (Phase::START, Progress::new(T::ZERO));
        self.average = Average::EMPTY;
    }

    /// σ at the current point; 0 if none has been noticed.
    pub fn noise(&self) -> T {
        self.noise.at(self.cursor.value)
    }

    /// Whether the solution is as good as `target`, and neither by luck nor by a value in doubt.
    pub fn has_reached(&self, target: T) -> bool {
        let is_checking = || self.status == Status::Running && self.phase.is_checking();
        self.ledger.solution().value.is_some_and(|value| value <= target)
            && !is_checking()
            && (!self.noise.is_present() || self.average.is_below(target - self.luck()))
    }

    /// How far noise may have lowered the average value.
    fn luck(&self) -> T {
        let rounds = self.average.rounds().min(self.memory()).max(1);
        self.noise().times(SIGNIFICANT) / T::count(rounds.into()).rough_sqrt()
    }

    /// Turns `point`, the one measured last, into the one that the search waits for.
    pub fn aim(&self, space: &Space<T, N>, point: &mut [T; N]) {
        let (cursor, best) = (&self.cursor, self.ledger.best());
        // Coordinates do not give back the user's start bit for bit; the ledger does.
        let stands_on_best = !self.ledger.is_doubtful() && best.value == Some(cursor.value);
        match self.phase {
            phase if phase.stays() => {}
            Phase::Trial | Phase::Scatter { .. } => space.place(&cursor.trial(), point),
            Phase::Audit => *point = best.point,
            Phase::Repeat { .. } if stands_on_best => *point = best.point,
            _ => space.place(&cursor.position, point),
        }
        if let Phase::Neighbour { side } | Phase::Onward { side } = self.phase {
            space.shift(point, side as usize, cursor.aim.step);
        }
    }

    /// Takes the value of the `point` that it waited for; `None` if the experiment failed.
    pub fn tell(&mut self, value: Option<T>, point: &[T; N], space: &Space<T, N>) {
        match (self.phase, value) {
            (Phase::Trial, Some(first)) if self.progress.is_wild(first, &self.cursor) => {
                self.phase = Phase::Confirm { first };
            }
            (Phase::Trial, _) => self.take_trial(value, point, space),
            (Phase::Confirm { first }, _) => {
                let value = self.confirmed(first, value, space);
                self.take_trial(value, point, space);
            }
            (Phase::Start { .. }, Some(value)) => self.begin_run(value, space),
            (Phase::Scatter { .. }, Some(value)) => self.land(value, space),
            (Phase::Repeat { .. }, Some(value)) => self.take_repeat(value, space),
            (Phase::Start { .. } | Phase::Scatter { .. } | Phase::Repeat { .. }, None) => {
                self.take_failure(space);
            }
            (Phase::Tiebreak { second }, _) => self.break_tie(second, value, space),
            (Phase::Audit, _) => self.take_audit(value, point, space),
            (Phase::Neighbour { side }, _) => self.take_neighbour(side, value, point, space),
            (Phase::Onward { side }, Some(value)) if value < self.cursor.value => {
                self.go_onward(side, value, point, space);
            }
            (Phase::Onward { .. }, _) => self.settle(false, space),
        }
    }

    /// Drops the round in progress. True if that leaves the open query without a purpose.
    pub fn abandon_round(&mut self, space: &Space<T, N>) -> bool {
        self.strategy.forget_work();
        match self.phase {
            Phase::Trial => self.begin_round(space),
            // The wild value may be the best sample, and must not meet the target unchecked.
            Phase::Confirm { .. } => self.phase = Phase::Audit,
            _ => return false,
        }
        true
    }

    fn begin_run(&mut self, value: T, space: &Space<T, N>) {
        self.cursor.value = value;
        self.progress = Progress::new(value);
        self.average.forget();
        if space.dimension() == 0 {
            self.status = Status::Converged;
        } else if self.noise.is_present() || self.restarts > 0 {
            self.settle(false, space);
        } else {
            self.phase = Phase::REPEAT;
        }
    }

    fn begin_round(&mut self, space: &Space<T, N>) {
        self.phase = Phase::Trial;
        self.cursor.aim.noise = self.noise();
        self.cursor.aim.outruns_noise = self.outruns_noise();
        self.progress.begin_round(self.cursor.value);
        if !space.is_plain() && !self.noise.is_present() {
            // At the edge of a cell even the shortest probe meets a cliff.
            space.centre(&mut self.cursor.position);
        }
        (self.cursor.aim.could_shorten, self.cursor.aim.could_lengthen) = (false, false);
        self.strategy.begin_round(&mut self.cursor, space);
    }

    fn take_trial(&mut self, value: Option<T>, point: &[T; N], space: &Space<T, N>) {
        self.phase = Phase::Trial;
        if let Some(value) = value {
            self.progress.record(value - self.cursor.value);
            self.ledger.consider(point, value, self.cursor.aim.noise.times(SIGNIFICANT));
        }
        match self.strategy.tell(value, &mut self.cursor, space) {
            Some(round) => self.end_round(round, space),
            None => self.cursor.aim.noise = self.noise(),
        }
    }

    fn end_round(&mut self, round: Round, space: &Space<T, N>) {
        self.progress.end_round(round, &self.cursor, self.ledger.inherited_value());
        if self.progress.is_hopeless() {
            self.follow_policy(Status::Converged, space);
        } else if (self.noise.is_present() && !self.outruns_noise())
            || self.policy == Stall::Track
            || self.progress.wants_repeat(round)
            || self.ledger.is_challenged_by(self.cursor.value)
            || self.is_diverging(space)
        {
            self.phase = Phase::REPEAT;
        } else {
            self.settle(false, space);
        }
    }

    fn outruns_noise(&self) -> bool {
        !cfg!(vmrp_without = "outrunning-noise")
            && self.progress.gain(&self.cursor) > self.noise().times(OUTRUN)
    }

    /// For how many rounds a measurement stays true.
    fn memory(&self) -> u16 {
        if self.policy == Stall::Track { TRACKING_ROUNDS } else { u16::MAX }
    }

    /// Between rounds: updates the solution, then stalls or goes on. `checked` if the current
    /// value has just been measured again.
    fn settle(&mut self, checked: bool, space: &Space<T, N>) {
        self.average.add(&self.cursor.position, self.cursor.value, self.noise(), self.memory());
        if checked || self.ledger.is_doubtful() {
            let luck = checked.then(|| self.luck());
            self.ledger.believe(space, &self.average.position, self.average.value, luck);
        }
        if checked && self.handle_stall(space) {
            return;
        }
        self.begin_round(space);
    }
}
