//! Watches the values of each round, for wild ones and for a stall.

use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::Round;
use crate::method::walker::Cursor;
use crate::snapshot::stored;
use crate::tuning::noise::{FIRST_REPEAT_ROUND, WILD_FALL, WILD_RISE};
use crate::tuning::restart::{LAGGING_ROUNDS, LAGGING_SHARE};
use crate::tuning::stall::*;

#[derive(Clone, Debug)]
pub struct Progress<T> {
    /// The value with which the round began.
    opening: T,
    /// The largest difference between a trial and the current point, in this round and the last.
    swing: T,
    last_swing: T,
    /// The value at the last look around.
    milestone: T,
    /// Wraps, so that the checks that it times go on in a long run.
    rounds: u8,
    gainless_rounds: u8,
    quiet_rounds: u8,
    /// Rounds running in which a restart hardly caught up with the solution.
    lagging_rounds: u8,
    /// Some trial since the last gain has changed the value.
    has_responded: bool,
}

stored!(Progress<T> {
    opening: T,
    swing: T,
    last_swing: T,
    milestone: T,
    rounds: u8,
    gainless_rounds: u8,
    quiet_rounds: u8,
    lagging_rounds: u8,
    has_responded: bool,
});

impl<T: Float> Progress<T> {
    /// Until there are differences, the size of the `value` is the only scale.
    pub const fn new(value: T) -> Self {
        Self {
            opening: value,
            swing: value,
            last_swing: T::ZERO,
            milestone: value,
            rounds: 0,
            gainless_rounds: 0,
            quiet_rounds: 0,
            lagging_rounds: 0,
            has_responded: false,
        }
    }

    pub fn begin_round(&mut self, value: T) {
        self.opening = value;
        self.last_swing = core::mem::replace(&mut self.swing, T::ZERO).abs();
    }

    /// Whether `value` is so far from anything recent that it should be measured again.
    pub fn is_wild<const N: usize>(&self, value: T, cursor: &Cursor<T, N>) -> bool {
        let usual =
            self.swing.at_least(self.last_swing).at_least(cursor.aim.noise + cursor.rounding());
        let rise = value - cursor.value;
        rise > usual.times(WILD_RISE) || -rise > usual.times(WILD_FALL)
    }

    pub fn record(&mut self, rise: T) {
        self.swing = rise.abs().at_least(self.swing);
        self.has_responded |= rise != T::ZERO;
    }

    /// Since the round began.
    pub fn gain<const N: usize>(&self, cursor: &Cursor<T, N>) -> T {
        self.opening - cursor.value
    }

    /// `rival` is the value that a restart has yet to beat.
    pub fn end_round<const N: usize>(
        &mut self,
        round: Round,
        cursor: &Cursor<T, N>,
        rival: Option<T>,
    ) {
        if round == Round::Roaming {
            *self = Self { swing: self.swing, ..Self::new(cursor.value) };
            return;
        }
        let (gain, rounding) = (self.gain(cursor), cursor.rounding());
        let lags = |rival: T| gain.at_least(T::ZERO) < (cursor.value - rival).times(LAGGING_SHARE);
        self.lagging_rounds =
            if rival.is_some_and(lags) { self.lagging_rounds.saturating_add(1) } else { 0 };
        self.rounds = self.rounds.wrapping_add(1);
        if gain > rounding {
            self.forget_stall();
        } else if round == Round::Thorough {
            self.gainless_rounds = self.gainless_rounds.saturating_add(1);
            let is_level = self.swing == T::ZERO;
            let is_quiet = if is_level {
                !cursor.aim.could_lengthen
            } else {
                self.swing <= rounding.times(QUIET_SWING) || !cursor.aim.could_shorten
            };
            if is_quiet || self.gainless_rounds > GAINLESS_ROUNDS {
                self.quiet_rounds = self.quiet_rounds.saturating_add(1);
            }
        }
        if self.wants_look() && self.is_crawling(cursor) {
            self.quiet_rounds = QUIET_ROUNDS;
        }
    }

    /// Along a kink every round may gain a little, for ever.
    fn is_crawling<const N: usize>(&self, cursor: &Cursor<T, N>) -> bool {
        self.milestone - cursor.value < cursor.value.abs()
            && cursor.reach() * T::count(LOOK_ROUNDS.into()) < nearest_neighbour()
    }

    /// Noise may have been missed, or a false low may be pinning the search. Each repeat that
    /// agrees makes that less likely, so they thin out.
    pub fn wants_repeat(&self, round: Round) -> bool {
        (round == Round::Thorough && self.gainless_rounds.is_power_of_two())
            || (self.rounds >= FIRST_REPEAT_ROUND && self.rounds.is_power_of_two())
            || self.wants_look()
    }

    pub fn wants_look(&self) -> bool {
        self.has_stalled() || self.rounds % LOOK_ROUNDS == LOOK_ROUNDS - 1
    }

    /// Whether one probe's `value` gains more than the method has since the last look around, or,
    /// at a stall, far more than rounding.
    pub fn is_outdone_by<const N: usize>(&self, value: T, cursor: &Cursor<T, N>) -> bool {
        let gained = if self.has_stalled() { T::ZERO } else { self.milestone - cursor.value };
        cursor.value - value > gained.at_least(cursor.rounding().times(QUIET_SWING))
    }

    pub fn set_milestone(&mut self, value: T) {
        self.milestone = value;
    }

    /// Whether a restart is settling in a basin that is worse than the solution's.
    pub fn is_hopeless(&self) -> bool {
        self.lagging_rounds >= LAGGING_ROUNDS && !cfg!(vmrp_without = "giving-up")
    }

    pub fn has_stalled(&self) -> bool {
        self.quiet_rounds >= QUIET_ROUNDS
    }

    /// What a stall means.
    pub fn verdict(&self) -> Status {
        if self.has_responded { Status::Converged } else { Status::Flat }
    }

    pub fn forget_stall(&mut self) {
        (self.gainless_rounds, self.quiet_rounds, self.has_responded) = (0, 0, false);
    }
}
