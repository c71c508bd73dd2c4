//! When the centre fails: back to the answer, and if that fails too, random points around it.

use super::{Driver, Phase, Progress};
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::{Method, Round};
use crate::sampler::Observation;
use crate::space::Space;
use crate::tuning::stall::*;

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Driver<T, N, M, R, L> {
    pub(super) fn take_failed_check(&mut self, space: &Space<T, N>) {
        self.ledger.keep_best();
        if *self.sampler.goal() != self.ledger.answer().point {
            self.retreat();
        } else {
            self.scatter(0, space);
        }
    }

    /// Aims 2^k steps from the answer, for k = 0, 1, −1, 2, −2, … An answer that has worked is
    /// likely to do so again, so the search stays near it, and waits longer.
    #[inline(never)]
    fn scatter(&mut self, failures: u16, space: &Space<T, N>) {
        let has_worked = self.ledger.answer().value().is_some();
        let (points, octaves) = if has_worked {
            (OUTAGE_POINTS, OUTAGE_OCTAVES)
        } else {
            (SCATTER_POINTS, SCATTER_OCTAVES)
        };
        if failures >= points || space.dimension() == 0 {
            return self.follow_policy(Status::NothingMeasured, space);
        }
        let turn = failures % (2 * octaves + 1);
        let factor = T::count(1 << turn.div_ceil(2));
        let steps = if turn % 2 == 1 { factor } else { T::ONE / factor };
        self.searcher.relocate(space, &self.ledger.answer().point);
        self.searcher.hop(space, steps);
        if !has_worked {
            self.searcher.suggest_reach(steps.at_most(T::ONE));
        }
        self.land(failures, space);
    }

    /// Tries the centre, which is new.
    pub(super) fn land(&mut self, failures: u16, space: &Space<T, N>) {
        self.phase = Phase::Landing { failures };
        let point = self.centre_point(space);
        self.sampler.try_once(|goal| *goal = point);
    }

    #[inline(never)]
    pub(super) fn take_landing(
        &mut self,
        seen: Option<&Observation<T, R, L>>,
        failures: u16,
        space: &Space<T, N>,
    ) {
        let Some(seen) = seen else { return self.scatter(failures.saturating_add(1), space) };
        self.searcher.settle(seen, seen.value());
        if self.ledger.inherited_value().is_some() {
            self.progress = Progress::EMPTY;
            self.begin_round(space);
        } else if self.ledger.answer().value().is_some() {
            self.phase = Phase::Recall;
            self.sampler.make_sure(&self.ledger.answer().point, None, FIRST_ATTEMPTS);
        } else {
            self.start_afresh(space);
        }
    }

    pub(super) fn take_recall(
        &mut self,
        seen: Option<&Observation<T, R, L>>,
        space: &mut Space<T, N>,
    ) {
        match seen {
            Some(seen) => {
                self.searcher.relocate(space, self.sampler.goal());
                self.take_check(seen, T::ONE, space);
            }
            None => {
                self.ledger.disown();
                self.start_afresh(space);
            }
        }
    }

    fn start_afresh(&mut self, space: &Space<T, N>) {
        self.searcher.forget_work();
        self.progress = Progress::EMPTY;
        self.check_centre(Round::Hasty, space);
    }
}
