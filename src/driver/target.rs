//! A solution that seems to have reached the target is measured again before that is said.

use super::{Driver, Phase};
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::Method;
use crate::sampler::{Observation, Readings};
use crate::space::Space;
use crate::tuning::answer::CONFIRMATIONS;
use crate::tuning::noise::SIGNIFICANT;
use crate::tuning::stall::FIRST_ATTEMPTS;

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Driver<T, N, M, R, L> {
    /// Whether the solution is as good as the target, and not by luck.
    #[inline(never)]
    pub(super) fn claims_target(&self) -> bool {
        let Some((target, tally)) = self.target.zip(self.ledger.solution().tally()) else {
            return false;
        };
        let weight = if self.ledger.trusts_samples() { T::ONE } else { self.ledger.weight() };
        tally.value <= target
            && weight > T::ZERO
            && tally.value + self.sampler.noise.at(tally.value).times(SIGNIFICANT) / weight.sqrt()
                <= target
            && self.is_within_limits(&tally, weight)
    }

    /// The repeats that `reading` would need. One will do for a fall such as the search has lately
    /// made, since a fault seldom looks like one.
    pub(super) fn confirmations_for(&self, reading: Option<&Readings<T, R, L>>) -> u8 {
        match reading.zip(self.ledger.best().value()) {
            Some((new, best)) if best - new.value <= self.progress.swing() => 1,
            _ => CONFIRMATIONS,
        }
    }

    /// While samples are trusted, any of them may reach the target: a probe, or a point on the way.
    pub(super) fn watch_samples(&mut self, confirmations: u8) {
        let is_free =
            self.status == Status::Running && !matches!(self.phase, Phase::Confirm { .. });
        if is_free && self.ledger.trusts_samples() && self.claims_target() {
            self.confirm(confirmations);
        }
    }

    #[inline(never)]
    pub(super) fn confirm(&mut self, left: u8) {
        self.phase = Phase::Confirm { left };
        let solution = self.ledger.solution();
        self.sampler.make_sure(&solution.point, solution.tally(), FIRST_ATTEMPTS);
    }

    #[inline(never)]
    pub(super) fn take_confirmation(
        &mut self,
        seen: Option<&Observation<T, R, L>>,
        left: u8,
        space: &Space<T, N>,
    ) {
        let Some(seen) = seen else {
            self.ledger.doubt();
            return self.check_answer();
        };
        if !self.ledger.trusts_samples() {
            let (count, is_alike) = (T::count(seen.count.into()), self.is_like_answer(seen));
            let share = if is_alike { count / (count + self.ledger.weight()) } else { T::ONE };
            self.ledger.adopt(self.sampler.goal(), seen, share);
        }
        let agrees = self
            .target
            .is_some_and(|target| seen.value() <= target + self.noise() + self.searcher.rounding());
        if !(agrees && self.claims_target()) {
            self.resume(space);
        } else if left > 1 {
            self.confirm(left - 1);
        } else {
            self.status = Status::TargetReached;
        }
    }

    pub(super) fn is_like_answer(&self, seen: &Observation<T, R, L>) -> bool {
        self.ledger
            .answer()
            .value()
            .is_some_and(|old| (seen.value() - old).abs() <= self.doubt_of_change(seen))
    }
}
