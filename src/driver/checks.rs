//! Between rounds the centre is measured again. It becomes the answer, unless it fails or is clearly
//! worse. So the answer was run, and its value comes from readings that did not choose it.

use super::{Driver, Phase};
use crate::math::float::Float;
use crate::method::{Method, Round, Searcher};
use crate::sampler::{Observation, Tally};
use crate::space::Space;
use crate::tuning::answer::*;
use crate::tuning::stall::{ATTEMPTS, BLIND_ATTEMPTS, FIRST_ATTEMPTS};
use crate::tuning::stencil::GAIN_FALL;

/// What becomes of a centre that has been checked.
enum Ruling<T> {
    /// It is the answer, and this share of its value is new.
    Adopt(T),
    /// The search goes on from it, but the answer stays.
    Tolerate,
    Reject,
}

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Driver<T, N, M, R, L> {
    pub(super) fn check(
        &mut self,
        point: &[T; N],
        earlier: Option<Tally<T, L>>,
        attempts: u8,
        share: T,
    ) {
        self.phase = Phase::Check { share };
        self.sampler.make_sure(point, earlier, attempts);
    }

    pub(super) fn check_centre(&mut self, round: Round<T>, space: &Space<T, N>) {
        let mut share = if let Round::Blind { share } = round { share } else { T::ONE };
        let idle = self.progress.idle_rounds();
        if !Searcher::<T, N, M, R, L>::AVERAGES && self.is_noisy() && idle > 0 && !self.is_tracking
        {
            share = T::ONE / (T::ONE + T::count(idle.into()).times(GAIN_FALL));
            self.searcher.hold_back(space, &self.ledger.answer().point, share);
        }
        let (best, earlier) = (self.ledger.best(), self.searcher.centre());
        // Coordinates do not give back a point of the user's bit for bit; the ledger does.
        let is_best = self.ledger.trusts_samples() && earlier.is_some() && best.tally() == earlier;
        let point = if is_best { best.point } else { self.centre_point(space) };
        // Drift shows only between two fresh readings, and they renew σ without bias.
        let has_moved = self.searcher.value() != self.progress.opening_value();
        let wants_pair = self.is_tracking || (self.is_noisy() && !has_moved);
        let attempts = if earlier.is_some() { FIRST_ATTEMPTS } else { BLIND_ATTEMPTS };
        self.check(&point, earlier.filter(|_| !wants_pair), attempts, share);
    }

    /// Returns to the answer, and measures it afresh.
    #[inline(never)]
    pub(super) fn check_answer(&mut self) {
        let answer = self.ledger.answer();
        let (point, attempts) =
            (answer.point, if answer.value().is_some() { ATTEMPTS } else { FIRST_ATTEMPTS });
        self.check(&point, None, attempts, T::ONE);
    }

    pub(super) fn take_check(
        &mut self,
        seen: &Observation<T, R, L>,
        share: T,
        space: &mut Space<T, N>,
    ) {
        let point = *self.sampler.goal();
        let mut value = seen.value();
        let answer = self.ledger.answer();
        if point == answer.point
            && answer
                .tally()
                .is_some_and(|old| !self.sampler.noise.explains(&old, &seen.readings.tally()))
        {
            self.doubt();
        }
        match self.rule_on(&point, seen, share) {
            Ruling::Reject => return self.retreat(),
            Ruling::Tolerate => {}
            Ruling::Adopt(share) => {
                if self.is_noisy() && point != self.ledger.answer().point {
                    self.progress.forget_stall();
                }
                self.ledger.adopt(&point, seen, share);
                value = self.ledger.answer().value().unwrap_or(value);
            }
        }
        let rise = self.searcher.centre().map_or(T::ZERO, |centre| value - centre.value);
        if rise > self.searcher.rounding() + self.noise().times(SHIFT) {
            // The optimum has moved, or a false low has pinned the search and shrunk its probes.
            self.searcher.widen_for(rise);
            self.progress.forget_stall();
        }
        self.stand_at_goal(seen, value, space);
        if self.is_noisy() {
            let centre = Tally { value, limits: seen.readings.limits };
            self.progress.take_noisy_check(
                &centre,
                self.priced_noise(),
                &self.sampler.noise.of_limits,
            );
        }
        self.go_on(space);
    }

    pub(super) fn retreat(&mut self) {
        self.searcher.retreat();
        self.check_answer();
    }

    #[inline(never)]
    fn rule_on(&self, point: &[T; N], seen: &Observation<T, R, L>, share: T) -> Ruling<T> {
        let (answer, weight, new) =
            (self.ledger.answer(), self.ledger.weight(), seen.readings.tally());
        let Some(old) = answer.tally() else { return Ruling::Adopt(T::ONE) };
        let (count, has_stayed) = (T::count(seen.count.into()), *point == answer.point);
        let rise = new.value - old.value;
        let doubt = self.doubt_of_change(seen);
        if self.ledger.inherited_value().is_some() && !has_stayed {
            let is_better = new.beats(&old, doubt)
                && (self.is_within_limits(&new, count) || old.excess() > T::ZERO);
            return if is_better { Ruling::Adopt(T::ONE) } else { Ruling::Tolerate };
        }
        if self.ledger.holds_better_than(&new) && !has_stayed {
            return Ruling::Tolerate;
        }
        if (weight == T::ZERO || self.ledger.trusts_samples()) && !self.is_tracking {
            return Ruling::Adopt(T::ONE);
        }
        if L > 0 && !has_stayed {
            match (self.is_within_limits(&old, weight), self.is_within_limits(&new, count)) {
                (true, false) => return Ruling::Tolerate,
                (false, false) if new.excess() > old.excess() => return Ruling::Tolerate,
                (false, _) => return Ruling::Adopt(T::ONE),
                (true, true) => {}
            }
        }
        // The method may have seen the plant drift since the answer was measured.
        let is_blind = Searcher::<T, N, M, R, L>::AVERAGES
            && self.searcher.centre().is_none()
            && !self.ledger.trusts_samples();
        let drift =
            if is_blind { (self.searcher.value() - old.value).at_least(T::ZERO) } else { T::ZERO };
        if rise > doubt + drift.times(DRIFT_ALLOWANCE) && !has_stayed {
            Ruling::Reject
        } else if rise.abs() > doubt || weight == T::ZERO || self.is_tracking {
            Ruling::Adopt(T::ONE)
        } else {
            let share = if has_stayed { count / (count + weight) } else { share };
            Ruling::Adopt(share.at_least(T::of(LEAST_SHARE)))
        }
    }

    /// By how much the value `seen` may differ from the answer's by chance.
    #[inline(never)]
    pub(super) fn doubt_of_change(&self, seen: &Observation<T, R, L>) -> T {
        let variance =
            T::ONE / T::count(seen.count.into()) + T::ONE / self.ledger.weight().at_least(T::ONE);
        (self.priced_noise() * variance.sqrt()).times(REJECTION) + self.searcher.rounding()
    }

    /// Whether every limit is met, by more than the error of this many readings.
    pub(super) fn is_within_limits(&self, tally: &Tally<T, L>, weight: T) -> bool {
        let errors = if L > 0 { T::of(LIMIT_ERRORS) / weight.sqrt() } else { T::ZERO };
        (0..L).all(|i| tally.limits[i] + self.sampler.noise.of_limits[i] * errors <= T::ZERO)
    }

    /// From now on the solution is the answer, not the lowest sample.
    pub(super) fn doubt(&mut self) {
        if self.ledger.trusts_samples() && matches!(self.phase, Phase::Confirm { .. }) {
            self.phase = Phase::Audit;
        }
        self.ledger.doubt();
    }

    /// The standard error of the solution's value.
    pub fn std_error(&self) -> Option<T> {
        let value = self.ledger.solution().value().filter(|_| self.sampler.noise.weight > 0)?;
        let is_exact = self.ledger.trusts_samples() || self.ledger.is_suspended();
        let weight = if is_exact { T::ONE } else { self.ledger.weight() };
        let noise = self.sampler.noise.at(value).times(VALUE_ERROR_ALLOWANCE);
        (weight > T::ZERO).then(|| (noise / weight.sqrt()).at_most(T::HUGE))
    }
}
