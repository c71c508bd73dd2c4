//! What successive readings show of the sensor: its step, a lag, or that it is stuck.

use {super::*, core::mem::replace};

/// A sensor's step hides a change as noise of this share of it does.
const STEP_AS_NOISE: f32 = 0.40625;
/// A repeat is still on its way if it changes by this many deviations. After the first, it must also
/// go on the same way and slow down by this factor, as a drift does not.
const SETTLED: f32 = 4.0;
const SLOWING: f32 = 0.875;
/// A lag of this share of a move does no harm.
const LEAST_LAG: f32 = 2e-4;
/// No point is repeated more often than this for it.
const LONGEST_DWELL: u8 = 6;
/// With this much evidence of a lag each point is read until it settles, which brings more. At four
/// times as much it is certain.
const LAG_EVIDENCE: u8 = 4;

stored! {
    pub struct Sensor<T> {
        fields {
            /// How many changes have had the size of the step, while all have: as from a win to a loss.
            flips: u8,
            /// A move has changed nothing, since the last change that was finer than any before.
            is_coarse: bool,
            /// Repeats of the last point, and evidence of a lag.
            dwell: u8,
            evidence: u8,
            /// Moves running that changed nothing.
            ties: u32,
            /// The least change between readings; the last one, the change at its move, and its own.
            step: T,
            last: T,
            jump: T,
            change: T,
            /// The deviation that immediate repeats show.
            jitter: Mean<T>,
        }
    }
}

impl<T: Float> Sensor<T> {
    getters! { step: T, ties: u32 }

    /// Takes every value. False while a sensor that lags is still on its way. With several benches
    /// no repeat is immediate, so a lag shows only on one that `is_alone`.
    pub fn has_settled(&mut self, value: T, has_moved: bool, is_alone: bool) -> bool {
        let change = value - replace(&mut self.last, value);
        if !change.is_finite() {
            return true;
        }
        self.note_step(change.abs(), has_moved);
        let decay = change / replace(&mut self.change, change);
        if has_moved || !is_alone {
            (self.dwell, self.jump) = (0, change.abs());
            return !self.is_slow() || !is_alone;
        }
        self.dwell = self.dwell.saturating_add(1);
        let goes_on = self.dwell == 1 || (decay > T::ZERO && decay < T::of(SLOWING));
        let is_moving = goes_on && self.is_large(change) && self.dwell <= LONGEST_DWELL;
        // The very first repeat is judged by the second.
        let is_second = self.dwell == 2 && self.jitter.weight() == T::ZERO;
        if is_moving || (is_second && decay.abs() < T::of(1.0 / (SETTLED * SETTLED))) {
            self.evidence = self.evidence.saturating_add(2);
        } else if self.dwell == 1 && !self.lags() {
            self.evidence = self.evidence.saturating_sub(1);
        }
        if !is_moving {
            self.jitter.add(change.abs().times(0.875), MEMORY);
        }
        !is_moving || !self.is_slow()
    }

    pub fn note_step(&mut self, change: T, has_moved: bool) {
        if change == T::ZERO {
            // A tie within the rounding of the floats is not the sensor's.
            self.is_coarse |= has_moved && self.step > self.last.abs() * T::EPSILON.times(4.0);
            self.ties = self.ties.wrapping_add(has_moved.into());
            return;
        }
        let is_flip = self.step == T::ZERO || (self.flips > 0 && change == self.step);
        (self.flips, self.ties) = (if is_flip { 1 + self.flips.min(1) } else { 0 }, 0);
        if is_flip || change < self.step {
            (self.step, self.is_coarse) = (change, false);
        }
    }

    pub fn jitter(&self) -> T {
        self.jitter.value()
    }

    /// The deviation that a coarse sensor's step amounts to; 0 for a fine one.
    #[inline(never)]
    pub fn blur(&self) -> T {
        if self.is_coarse || self.is_coin() { self.step.times(STEP_AS_NOISE) } else { T::ZERO }
    }

    /// A sensor that has gone to and fro between two values is a coin, until it shows a third.
    pub fn is_coin(&self) -> bool {
        self.flips > 1
    }

    pub fn may_be_coin(&self) -> bool {
        self.flips > 0
    }

    /// Whether immediate repeats never change by this much, so that a lag may be the cause.
    #[inline(never)]
    pub fn is_large(&self, change: T) -> bool {
        let usual = self.jitter().at_least(self.blur());
        change.abs() > usual.times(SETTLED) + self.jump.times(LEAST_LAG)
    }

    /// The very first repeat that differs needs a second, to tell a lag from noise.
    pub fn wants_repeat(&self) -> bool {
        self.dwell == 1 && self.jitter.weight() == T::ZERO
    }

    /// It may lag, so each point is read until it settles.
    pub fn is_slow(&self) -> bool {
        self.evidence >= LAG_EVIDENCE
    }

    pub fn lags(&self) -> bool {
        self.evidence >= 4 * LAG_EVIDENCE
    }

    pub fn reset(&mut self) {
        (self.flips, self.is_coarse, self.dwell, self.evidence) = (0, false, 0, 0);
        (self.step, self.jump, self.change, self.jitter) = (T::ZERO, T::ZERO, T::ZERO, Mean::EMPTY);
    }

    pub fn break_off(&mut self) {
        (self.last, self.ties) = (T::INFINITY, 0);
    }
}
