//! Changes to a run from outside: other declarations, another plant, an experiment not asked for.

use super::{Driver, Phase, Progress};
use crate::api::settings::Stall;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::Method;
use crate::sampler::Readings;
use crate::space::Space;
use crate::tuning::stall::FIRST_ATTEMPTS;

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Driver<T, N, M, R, L> {
    /// Drops the round in progress, and measures the solution. The open query stays open.
    pub fn begin_again(&mut self) {
        self.ledger.suspend();
        self.searcher.forget_work();
        self.progress = Progress::EMPTY;
        self.check_answer();
    }

    /// Lets a run that had ended by itself go on, to the sampler's goal.
    fn revive(&mut self, space: &Space<T, N>) {
        if self.status != Status::Running {
            self.status = Status::Running;
            self.sampler.set_out(space);
        }
    }

    /// The metric is new, so the round in progress has lost its meaning.
    pub fn abandon_round(&mut self, space: &Space<T, N>) {
        self.searcher.forget_work();
        if self.phase == Phase::Trial && self.status == Status::Running {
            // A stall would end the run, and with it the open query.
            self.progress.forget_idleness();
            self.resume(space);
        }
    }

    /// Keeps the metric, and begins at `point` with long probes.
    pub fn forget_values(&mut self, point: &[T; N], space: &Space<T, N>) {
        self.ledger.forget_values(point, self.is_noisy());
        self.searcher.relocate(space, point);
        self.searcher.suggest_reach(self.searcher.reach().at_least(T::ONE));
        self.begin_again();
        self.revive(space);
    }

    /// `point` is admissible.
    pub fn tell_at(&mut self, point: &[T; N], readings: &Readings<T, R, L>, space: &Space<T, N>) {
        let claim = readings.tally();
        let beats_rival = |rival| self.phase != Phase::Audit || claim.beats(&rival, T::ZERO);
        let is_lead = self.outdoes_centre(&claim, T::ZERO)
            && self
                .ledger
                .solution()
                .tally()
                .is_none_or(|solution| claim.beats(&solution, T::ZERO))
            && self.sampler.earlier().is_none_or(beats_rival);
        self.ledger.record_unasked(point, readings);
        if is_lead && self.status != Status::TargetReached {
            self.ledger.suspend();
            self.phase = Phase::Audit;
            self.sampler.make_sure(point, Some(claim), FIRST_ATTEMPTS);
            self.revive(space);
        }
    }

    /// Takes other declarations. A run that has measured nothing yet takes their start too.
    pub fn redeclare(&mut self, old: &Space<T, N>, new: &Space<T, N>, has_measured: bool) {
        let before = self.ledger.solution().point;
        self.ledger.admit(new);
        let point = if has_measured { self.ledger.answer().point } else { new.start() };
        let lineage = new.lineage(&point, old, &before);
        self.searcher.inherit(&lineage, [old.dimension(), new.dimension()]);
        self.searcher.relocate(new, &point);
        let has_reason = match self.status {
            _ if point != before => true,
            Status::TargetReached => false,
            Status::Diverging => new.closes(old),
            _ => new.offers_more_than(old),
        };
        if !has_measured {
            self.ledger.reset(&point, self.is_noisy());
        }
        if has_reason {
            self.searcher.suggest_reach(self.searcher.reach().at_least(T::ONE));
        }
        self.begin_again();
        if has_reason {
            self.status = Status::Running;
        }
        self.sampler.turn_aside(new);
    }

    /// Keeps the points and their values, which were found under unknown declarations.
    pub fn start_over(&mut self, space: &Space<T, N>) {
        self.ledger.admit(space);
        self.searcher.start_over(space);
        self.searcher.relocate(space, &self.ledger.answer().point);
        self.begin_again();
        self.status = Status::Running;
        self.sampler.turn_aside(space);
    }

    /// Takes another target and policy.
    pub fn redirect(&mut self, target: Option<T>, policy: Stall, space: &Space<T, N>) {
        let has_new_policy = policy != self.policy;
        (self.target, self.policy) = (target, policy);
        self.is_tracking &= policy == Stall::Track;
        match self.status {
            Status::Running if has_new_policy && self.ledger.inherited_value().is_some() => {
                self.searcher.relocate(space, &self.ledger.solution().point);
                self.begin_again();
                self.sampler.turn_aside(space);
            }
            Status::Running => {}
            Status::TargetReached if self.claims_target() => {}
            Status::TargetReached => {
                self.begin_again();
                self.revive(space);
            }
            verdict if has_new_policy && policy != Stall::Stop && space.dimension() > 0 => {
                self.follow_policy(verdict, space);
                self.revive(space);
            }
            _ => {}
        }
    }

    pub fn set_noise_hint(&mut self, deviation: T) {
        if deviation > T::ZERO {
            self.sampler.noise.set_hint(deviation);
            self.ledger.keep_best();
            self.doubt();
        }
    }
}
