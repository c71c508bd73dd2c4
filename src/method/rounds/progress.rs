//! Watches the values of each round, for wild ones and for a stall.

use super::Round;
use super::walker::Walker;
use crate::math::float::Float;
use crate::snapshot::stored;
use crate::space::Space;
use crate::tuning::noise::SIGNIFICANT;
use crate::tuning::rounds::*;
use crate::tuning::space::{
    HORIZON_OF_TRAVEL, LONGEST_STEPS, NEAREST_HORIZON, STAIR_HORIZONS, far,
};
use crate::tuning::stall::{LOOK_ROUNDS, QUIET_SWING, REAL_PROGRESS, nearest_neighbour};

#[derive(Clone, Debug)]
pub struct Progress<T> {
    /// The value with which the round began.
    opening: T,
    pub last_gain: T,
    /// The largest difference between a trial and the centre, in this round and the last.
    swing: T,
    last_swing: T,
    /// The value when a crawl was last looked for; under noise, at the last real progress.
    milestone: T,
    /// The furthest that a parameter has come from its start, in steps.
    pub travel: T,
    /// No probe need move a parameter by more steps than this.
    pub horizon: T,
    /// Checks since the milestone, under noise.
    pub idle_rounds: u8,
    rounds: u8,
    gainless_rounds: u8,
    quiet_rounds: u8,
    /// Counts down the rounds after a trial that tied with the centre.
    ties: u8,
    has_begun: bool,
}

stored!(Progress<T> {
    opening: T,
    last_gain: T,
    swing: T,
    last_swing: T,
    milestone: T,
    travel: T,
    horizon: T,
    idle_rounds: u8,
    rounds: u8,
    gainless_rounds: u8,
    quiet_rounds: u8,
    ties: u8,
    has_begun: bool,
});

impl<T: Float> Progress<T> {
    pub const EMPTY: Self = Self {
        opening: T::ZERO,
        last_gain: T::ZERO,
        swing: T::ZERO,
        last_swing: T::ZERO,
        milestone: T::ZERO,
        travel: T::ZERO,
        horizon: T::ZERO,
        idle_rounds: 0,
        rounds: 0,
        gainless_rounds: 0,
        quiet_rounds: 0,
        ties: 0,
        has_begun: false,
    };

    pub fn begin_round<const N: usize>(
        &mut self,
        walker: &Walker<T, N>,
        is_exact: bool,
        space: &Space<T, N>,
    ) {
        let (value, travel) = (walker.value(), space.travel(&walker.position));
        if !self.has_begun {
            (self.opening, self.milestone, self.has_begun) = (value, value, true);
        }
        // Only a cost that does not respond is worth probing far beyond the way come so far.
        let horizon = match !is_exact || travel > T::ZERO {
            true => T::of(NEAREST_HORIZON),
            false if space.is_closed() => far(),
            false => T::of(LONGEST_STEPS),
        };
        // A way that noise has led counts for nothing, or each stray would allow a longer one.
        if self.idle_rounds == 0 {
            self.travel = travel;
        }
        self.horizon = self.travel.times(HORIZON_OF_TRAVEL).at_least(horizon);
        if is_exact && self.ties > 0 && self.gainless_rounds > 0 {
            self.horizon = self.horizon.times(STAIR_HORIZONS);
        }
        self.last_gain = self.opening - value;
        (self.opening, self.ties) = (value, self.ties.saturating_sub(1));
        self.last_swing = core::mem::replace(&mut self.swing, T::ZERO);
    }

    /// The largest change that a trial has lately made.
    pub fn swing(&self) -> T {
        self.swing.at_least(self.last_swing)
    }

    /// Whether a trial that rose by this much is so far from anything recent that it should be
    /// measured again. `floor` is the change that noise and rounding make.
    pub fn is_wild(&self, rise: T, floor: T) -> bool {
        let swing = self.swing().at_least(floor);
        self.swing() > T::ZERO && (rise > swing.times(WILD_RISE) || -rise > swing.times(WILD_FALL))
    }

    pub fn record(&mut self, rise: T) {
        self.swing = rise.abs().at_least(self.swing);
        if rise == T::ZERO {
            self.ties = TIE_ROUNDS;
        }
    }

    pub fn end_round<const N: usize>(&mut self, round: Round, walker: &Walker<T, N>, noise: T) {
        if round == Round::Roaming {
            *self = Self { swing: self.swing, ..Self::EMPTY };
            return;
        }
        let (value, rounding, doubt) =
            (walker.value(), walker.rounding(), noise.times(SIGNIFICANT));
        self.rounds = self.rounds.wrapping_add(1);
        if self.opening - value > rounding + doubt {
            self.forget_stall();
        } else if round == Round::Thorough {
            self.gainless_rounds = self.gainless_rounds.saturating_add(1);
            let is_quiet = match &walker.aim {
                aim if noise > T::ZERO => !aim.could_shorten && self.swing > doubt,
                _ if self.gainless_rounds > GAINLESS_ROUNDS => true,
                aim if self.swing == T::ZERO => !aim.could_lengthen,
                aim => self.swing <= rounding.times(QUIET_SWING) || !aim.could_shorten,
            };
            self.quiet_rounds = self.quiet_rounds.saturating_add(is_quiet.into());
        }
        // Along a kink every round may gain a little, for ever.
        if noise == T::ZERO && self.rounds.is_multiple_of(LOOK_ROUNDS) {
            let way = walker.reach() * T::count(LOOK_ROUNDS.into());
            if self.milestone - value < value.abs() && way < nearest_neighbour() {
                self.quiet_rounds = QUIET_ROUNDS;
            }
            self.milestone = value;
        }
    }

    /// Under noise, progress shows only in the checked centre, over many rounds.
    pub fn take_noisy_check(&mut self, value: T, noise: T) {
        self.idle_rounds = self.idle_rounds.saturating_add(1);
        if self.milestone - value > noise.times(REAL_PROGRESS) {
            (self.milestone, self.idle_rounds) = (value, 0);
        }
    }

    /// A false low may be pinning the search. Each repeat that agrees makes that less likely, so they
    /// thin out, unless a coarse sensor hides the noise.
    pub fn wants_check(&self, round: Round) -> bool {
        round == Round::Thorough
            && (self.gainless_rounds.is_power_of_two() || self.ties == TIE_ROUNDS)
    }

    pub fn has_stalled(&self) -> bool {
        self.quiet_rounds >= QUIET_ROUNDS || self.idle_rounds >= NOISY_ROUNDS
    }

    pub fn forget_stall(&mut self) {
        (self.gainless_rounds, self.quiet_rounds) = (0, 0);
    }
}
