//! Watches the values of each round, for wild ones and for a stall.

use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::{Method, Round, Searcher};
use crate::sampler::Tally;
use crate::snapshot::stored;
use crate::space::Space;
use crate::tuning::noise::*;
use crate::tuning::restart::{LAGGING_ROUNDS, LAGGING_SHARE};
use crate::tuning::space::{
    HORIZON_OF_TRAVEL, LONGEST_STEPS, NEAREST_HORIZON, STAIR_HORIZONS, far,
};
use crate::tuning::stall::*;

#[derive(Clone, Debug)]
pub struct Progress<T, const L: usize> {
    /// The centre with which the round began.
    opening: Tally<T, L>,
    last_gain: T,
    /// The largest difference between a trial and the centre, in this round and the last.
    swing: T,
    last_swing: T,
    /// The centre at the last look around; under noise, at the last real progress.
    milestone: Tally<T, L>,
    /// The mean of how far recent trials rose above the centre, in σ.
    mean_rise: T,
    travel: T,
    horizon: T,
    /// Checks since the milestone, under noise.
    idle_rounds: u8,
    /// Wraps, so that the checks that it times go on in a long run.
    rounds: u8,
    gainless_rounds: u8,
    quiet_rounds: u8,
    /// Rounds running in which a restart hardly caught up with the solution.
    lagging_rounds: u8,
    /// Counts down the rounds after a trial that tied with the centre.
    ties: u8,
    /// Some trial since the last gain has changed the value.
    has_responded: bool,
    has_begun: bool,
}

stored!(Progress<T; L> {
    opening: Tally<T, L>,
    last_gain: T,
    swing: T,
    last_swing: T,
    milestone: Tally<T, L>,
    mean_rise: T,
    travel: T,
    horizon: T,
    idle_rounds: u8,
    rounds: u8,
    gainless_rounds: u8,
    quiet_rounds: u8,
    lagging_rounds: u8,
    ties: u8,
    has_responded: bool,
    has_begun: bool,
});

/// Whether `to` is lower than `from` by `margin`, or nearer to a limit that was exceeded.
fn has_advanced<T: Float, const L: usize>(
    from: &Tally<T, L>,
    to: &Tally<T, L>,
    margin: T,
    noise_of_limits: &[T; L],
) -> bool {
    let is_nearer = |i: usize| {
        let least = from.limits[i].times(LEAST_APPROACH) + noise_of_limits[i].times(SIGNIFICANT);
        from.limits[i] > T::ZERO && from.limits[i] - to.limits[i] >= least
    };
    from.value - to.value > margin || (0..L).any(is_nearer)
}

impl<T: Float, const L: usize> Progress<T, L> {
    pub const EMPTY: Self = Self {
        opening: Tally::EMPTY,
        last_gain: T::ZERO,
        swing: T::ZERO,
        last_swing: T::ZERO,
        milestone: Tally::EMPTY,
        mean_rise: T::ZERO,
        travel: T::ZERO,
        horizon: T::ZERO,
        idle_rounds: 0,
        rounds: 0,
        gainless_rounds: 0,
        quiet_rounds: 0,
        lagging_rounds: 0,
        ties: 0,
        has_responded: false,
        has_begun: false,
    };

    pub fn begin_round<const N: usize>(
        &mut self,
        centre: &Tally<T, L>,
        travel: T,
        is_exact: bool,
        space: &Space<T, N>,
    ) {
        if !self.has_begun {
            (self.opening, self.milestone, self.has_begun) = (*centre, *centre, true);
        }
        // Only a cost that does not respond is worth probing far beyond the way come so far.
        let horizon = match !is_exact || (self.swing > T::ZERO && travel > T::ZERO) {
            true => T::of(NEAREST_HORIZON),
            false if space.is_closed() => far(),
            false => T::of(LONGEST_STEPS),
        };
        // A way that noise has led counts for nothing, or each stray would allow a longer one.
        if self.idle_rounds == 0 {
            self.travel = travel;
        }
        self.horizon = self.travel.times(HORIZON_OF_TRAVEL).at_least(horizon);
        if is_exact && self.is_coarse() && self.gainless_rounds > 0 {
            self.horizon = self.horizon.times(STAIR_HORIZONS);
        }
        self.last_gain = self.opening.value - centre.value;
        (self.opening, self.ties) = (*centre, self.ties.saturating_sub(1));
        self.last_swing = core::mem::replace(&mut self.swing, T::ZERO);
    }

    pub fn opening_value(&self) -> T {
        self.opening.value
    }

    pub fn last_gain(&self) -> T {
        self.last_gain
    }

    pub fn travel(&self) -> T {
        self.travel
    }

    pub fn horizon(&self) -> T {
        self.horizon
    }

    /// The largest change that a trial has lately made.
    pub fn swing(&self) -> T {
        self.swing.at_least(self.last_swing)
    }

    /// That; in the first round, the size of the value is a scale too.
    pub fn usual_change(&self) -> T {
        self.swing().at_least(if self.rounds == 0 { self.opening.value.abs() } else { T::ZERO })
    }

    /// Whether different points have lately given the same value.
    pub fn is_coarse(&self) -> bool {
        self.ties > 0
    }

    pub fn memory(&self) -> u8 {
        self.idle_rounds.saturating_add(SHORTEST_MEMORY)
    }

    pub fn idle_rounds(&self) -> u8 {
        self.idle_rounds
    }

    pub fn record(&mut self, rise: T, noise: T) {
        self.swing = rise.abs().at_least(self.swing);
        if rise == T::ZERO {
            self.ties = TIE_ROUNDS;
        } else {
            self.has_responded = true;
        }
        if noise > T::ZERO {
            let rise = (rise / noise).capped(T::of(SIGNIFICANT));
            self.mean_rise = self.mean_rise.toward(rise, T::of(1.0 / RISE_MEMORY));
        }
    }

    /// `rival` is the value that a restart has yet to beat.
    pub fn end_round<const N: usize, M: Method, const R: usize>(
        &mut self,
        round: Round<T>,
        searcher: &Searcher<T, N, M, R, L>,
        noise: Option<T>,
        rival: Option<T>,
    ) {
        if round == Round::Roaming {
            *self = Self { swing: self.swing, ..Self::EMPTY };
            return;
        }
        let (value, rounding) = (searcher.value(), searcher.rounding());
        let gain = searcher.centre().map_or(self.last_gain, |_| self.opening.value - value);
        let lags = |rival: T| gain.at_least(T::ZERO) < (value - rival).times(LAGGING_SHARE);
        self.lagging_rounds =
            if rival.is_some_and(lags) { self.lagging_rounds.saturating_add(1) } else { 0 };
        self.rounds = self.rounds.wrapping_add(1);

        let doubt = noise.unwrap_or(T::ZERO).times(SIGNIFICANT);
        let has_gained =
            |centre| has_advanced(&self.opening, &centre, rounding + doubt, &[T::ZERO; L]);
        if searcher.centre().is_some_and(has_gained) {
            self.forget_stall();
        } else if !matches!(round, Round::Hasty | Round::Foreseen) {
            self.gainless_rounds = self.gainless_rounds.saturating_add(1);
            let (could_shorten, could_lengthen) = searcher.leeway();
            let is_quiet = match noise {
                Some(_) => !could_shorten && self.swing > doubt,
                None if self.gainless_rounds > GAINLESS_ROUNDS => true,
                None if self.swing == T::ZERO => !could_lengthen,
                None => self.swing <= rounding.times(QUIET_SWING) || !could_shorten,
            };
            self.quiet_rounds = self.quiet_rounds.saturating_add(is_quiet.into());
        }
        // Along a kink every round may gain a little, for ever.
        if noise.is_none()
            && self.wants_look()
            && self.milestone.value - value < value.abs()
            && searcher.reach() * T::count(LOOK_ROUNDS.into()) < nearest_neighbour()
        {
            self.quiet_rounds = QUIET_ROUNDS;
        }
    }

    /// Under noise, progress shows only in the checked centre, over many rounds.
    pub fn take_noisy_check(&mut self, centre: &Tally<T, L>, noise: T, noise_of_limits: &[T; L]) {
        let margin = noise.times(REAL_PROGRESS);
        self.idle_rounds = self.idle_rounds.saturating_add(1);
        if has_advanced(&self.milestone, centre, margin, noise_of_limits) {
            (self.milestone, self.idle_rounds) = (*centre, 0);
        }
    }

    /// Noise may have been missed, or a false low may be pinning the search. Each repeat that
    /// agrees makes that less likely, so they thin out, unless a coarse sensor hides the noise.
    pub fn wants_check(&self, round: Round<T>) -> bool {
        (round == Round::Thorough && self.gainless_rounds.is_power_of_two())
            || (self.rounds >= FIRST_REPEAT_ROUND && self.rounds.is_power_of_two())
            || (self.ties == TIE_ROUNDS && round == Round::Thorough)
            || matches!(round, Round::Blind { .. })
            || self.wants_look()
    }

    pub fn wants_look(&self) -> bool {
        self.has_stalled() || self.rounds % LOOK_ROUNDS == LOOK_ROUNDS - 1
    }

    /// What the method has gained since the last look around; nothing, at a stall.
    pub fn gained(&self, value: T) -> T {
        if self.has_stalled() { T::ZERO } else { self.milestone.value - value }
    }

    pub fn set_milestone(&mut self, value: T) {
        self.milestone.value = value;
    }

    /// Whether a restart is settling in a basin that is worse than the solution's.
    pub fn is_hopeless(&self) -> bool {
        self.lagging_rounds >= LAGGING_ROUNDS && !cfg!(vmrp_without = "giving-up")
    }

    pub fn has_stalled(&self) -> bool {
        self.quiet_rounds >= QUIET_ROUNDS || self.idle_rounds >= NOISY_ROUNDS
    }

    /// What a stall means.
    pub fn verdict(&self, is_noisy: bool) -> Status {
        let has_responded = match is_noisy {
            true => self.mean_rise > T::of(FLAT_RISE) || self.quiet_rounds >= QUIET_ROUNDS,
            false => self.has_responded,
        };
        // A cost that ignores the parameters may still have needed them to meet its limits.
        if has_responded || (L > 0 && self.travel > T::ZERO && !is_noisy) {
            Status::Converged
        } else {
            Status::Flat
        }
    }

    pub fn forget_stall(&mut self) {
        (self.gainless_rounds, self.quiet_rounds, self.has_responded) = (0, 0, false);
    }

    pub fn forget_idleness(&mut self) {
        self.forget_stall();
        self.idle_rounds = 0;
    }
}
