//! Which point is the answer, by its own readings, and whether it has reached the target.

use super::{Record, Verdict};
use crate::math::assign;
use crate::math::float::Float;
use crate::math::vector::safe_length;
use crate::tuning::answer::*;
use crate::tuning::noise::SIGNIFICANT;
use crate::tuning::probe::VALUE_ROUNDINGS;

/// What becomes of a point that has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    Adopt,
    /// More readings may make it the answer.
    Undecided,
    /// The search may go on from it, but the answer stays.
    Tolerate,
    /// It is surely worse than the answer.
    Reject,
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Verdict<T, N, R, L> {
    /// Changes of the answer's value up to this size are rounding.
    pub(super) fn rounding(&self) -> T {
        self.ledger.answer.value().abs() * T::EPSILON.times(VALUE_ROUNDINGS)
    }

    /// By how much one reading may differ from the answer's value by chance.
    pub(super) fn doubt_of_a_sample(&self) -> T {
        self.sensor.error(1, 1).times(SIGNIFICANT) + self.rounding()
    }

    /// Whether `low` is lower than `high` by more than this many standard `errors`.
    #[inline(never)]
    pub(super) fn is_lower(
        &self,
        low: &Record<T, N, R, L>,
        high: &Record<T, N, R, L>,
        errors: f32,
    ) -> bool {
        let error = safe_length(&[low.error(&self.sensor), high.error(&self.sensor)]);
        high.value() - low.value() > error.times(errors)
    }

    /// Rules on the rival, which has a new reading. The method chose it as worth `claim`. An answer that
    /// was adopted before any noise was known must earn its place again.
    pub(super) fn rule(
        &mut self,
        prices: [T; L],
        claim: Option<T>,
        is_noise_new: bool,
        round: usize,
    ) -> Ruling {
        let (ledger, allowed) =
            (&self.ledger, self.sensor.error(1, 1).times(SHIFT) + self.rounding());
        let was_false = claim.is_some_and(|claim| ledger.rival.value() - claim > allowed)
            && ledger.answer.evidence.is_measured
            && ledger.rival.value() > ledger.answer.value()
            && !self.is_tracking;
        let ruling = match self.judge_rival(prices, round) {
            Ruling::Adopt if was_false => Ruling::Tolerate,
            ruling => ruling,
        };
        let (ledger, follows) = (&self.ledger, self.is_tracking);
        // The answer's own later readings may count against it.
        let has_lost = !ledger.answer.meets_limits()
            || !self.is_lower(
                &ledger.answer,
                &ledger.start,
                if is_noise_new { SURELY_BETTER } else { STILL_BETTER },
            );
        if ruling == Ruling::Adopt {
            self.ledger.standing.is_inherited &= ledger.rival.point == ledger.answer.point;
            assign(&mut self.ledger.answer, &self.ledger.rival);
        } else if has_lost
            && !follows
            && !self.is_exact()
            && ledger.start.evidence.is_measured
            && ledger.start.meets_limits()
        {
            assign(&mut self.ledger.answer, &self.ledger.start);
        }
        ruling
    }

    fn judge_rival(&mut self, prices: [T; L], round: usize) -> Ruling {
        let (ledger, sensor) = (&self.ledger, &self.sensor);
        let (rival, answer, start) = (&ledger.rival, &ledger.answer, &ledger.start);
        let or_undecided =
            |is_hopeful: bool| if is_hopeful { Ruling::Undecided } else { Ruling::Tolerate };
        if rival.point == answer.point || rival.point == start.point {
            self.clock.is_start_in_doubt &= rival.point != start.point;
            return Ruling::Tolerate;
        } else if !answer.evidence.is_measured {
            return Ruling::Adopt;
        } else if !answer.meets_limits() && !rival.meets_limits() {
            let is_nearer = ledger.beats(&rival.evidence.readings, answer, T::ZERO);
            return if is_nearer || self.is_tracking { Ruling::Adopt } else { Ruling::Tolerate };
        } else if !rival.surely_meets_limits(start, sensor) {
            return or_undecided(rival.meets_limits());
        } else if !answer.meets_limits() || self.is_tracking {
            // Earlier values say nothing about a plant that moves.
            return Ruling::Adopt;
        }
        if ledger.standing.is_inherited {
            let is_better = self.is_lower(rival, answer, SURELY_BETTER);
            return if is_better {
                Ruling::Adopt
            } else {
                or_undecided(self.is_lower(rival, answer, HOPEFUL_ERRORS))
            };
        }
        // An answer that is nearer to a noisy limit may have been cheaper only for that.
        let margin = (0..L).fold(self.rounding(), |sum, i| {
            sum + prices[i] * sensor.noise.of_limits[i].times(REJECTION)
        });
        if self.is_lower(answer, rival, REJECTION) && rival.value() - answer.value() > margin {
            return Ruling::Reject;
        }
        let must_beat_start = start.evidence.is_measured && start.meets_limits();
        if must_beat_start && !self.is_lower(rival, start, SURELY_BETTER) {
            let is_hopeful = self.is_lower(rival, start, 0.0);
            self.clock.is_start_in_doubt = rival.evidence.count >= start.evidence.count;
            return or_undecided(is_hopeful);
        }
        // Late in a run a reading more costs little, and the value should not rest on one.
        let wait =
            self.clock.since(self.clock.checked).max(self.clock.since(0) / (2 * CHECKS_IN_A_RUN));
        let wanted = (wait / (READING_ROUNDS * round).max(1)).min(FIRM_READINGS);
        let is_thin =
            usize::from(rival.evidence.count) < wanted && !self.is_lower(rival, answer, REJECTION);
        if is_thin { Ruling::Undecided } else { Ruling::Adopt }
    }

    /// Whether the answer is below the target by this many standard `errors`.
    fn is_below_target(&self, errors: T) -> bool {
        let answer = &self.ledger.answer;
        let is_below = |target| answer.value() + answer.error(&self.sensor) * errors <= target;
        answer.evidence.is_measured && answer.meets_limits() && self.target.is_some_and(is_below)
    }

    /// Whether more readings may show that the answer has reached the target.
    pub(super) fn may_reach_target(&self) -> bool {
        self.is_below_target(T::ONE)
    }

    /// Whether it has, and not by luck.
    pub(super) fn reaches_target(&self) -> bool {
        let errors = if self.sensor.knows_wander() {
            T::of(TARGET_ERRORS)
        } else {
            self.student().times(EARLY_TARGET_ERRORS)
        };
        let answer = &self.ledger.answer;
        // Until revisits have shown how much of the noise is slow, a long visit is worth one reading.
        let count = if self.sensor.knows_wander() {
            1
        } else {
            answer.evidence.count / answer.evidence.visits.max(1)
        };
        // Revisits come soon after each other, so they show only part of it.
        let wander = match self.sensor.knows_wander() {
            true => {
                self.sensor.slow_noise().times(HIDDEN_WANDER)
                    / T::count(answer.evidence.visits.max(1).into())
            }
            false => self.sensor.habits.between_visits,
        };
        self.is_below_target(errors * T::count(count.max(1).into()).sqrt())
            && self
                .target
                .is_some_and(|target| answer.value() + wander.times(TARGET_ERRORS) <= target)
            && answer.surely_meets_limits(&self.ledger.start, &self.sensor)
    }

    /// The standard error of the answer's value.
    pub fn std_error(&self) -> Option<T> {
        let (answer, weight) = (&self.ledger.answer, self.sensor.noise.weight);
        let is_known = answer.evidence.is_measured
            && weight > 0
            && (self.is_exact() || answer.evidence.count > 0);
        is_known.then(|| (answer.error(&self.sensor) * self.student()).at_most(T::HUGE))
    }

    /// σ itself is only estimated, so this is near Student's t over the normal's, at 95%.
    fn student(&self) -> T {
        T::ONE + T::of(STUDENT) / T::count(self.sensor.noise.weight.max(1).into())
    }
}
