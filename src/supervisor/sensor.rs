//! What successive readings show of the sensor: its step, a lag, or that it is stuck.

use super::*;

/// A sensor's step hides a change as noise of this share of it does.
const STEP_AS_NOISE: f32 = 0.40625;
/// A repeat is still on its way if it goes on by this many deviations, and this share of the jump.
const SETTLED: f32 = 4.0;
const LEAST_LAG: f32 = 0.02;
/// With this much evidence of a lag each point is read until it settles, which brings more. Three
/// times as much is reported.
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
            ties: u16,
            last: T,
            /// The least change between successive readings, and the change since the point before.
            step: T,
            jump: T,
            /// The deviation that immediate repeats show.
            jitter: Mean<T>,
        }
    }
}

impl<T: Float> Sensor<T> {
    getters! { step: T }

    /// Takes every value. False while a sensor that lags is still on its way.
    pub fn has_settled(&mut self, value: T, has_moved: bool) -> bool {
        let change = value - core::mem::replace(&mut self.last, value);
        if !change.is_finite() {
            return true;
        }
        self.note_step(change.abs(), has_moved);
        if has_moved {
            (self.jump, self.dwell) = (change, 0);
            return !self.is_slow();
        }
        let large = self.jitter().at_least(self.blur()).times(SETTLED);
        let (goes_on, is_large) = (change / self.jump > T::of(LEAST_LAG), change.abs() > large);
        // A delay shows in the first repeat, whichever way that goes.
        let is_delay = self.dwell == 0 && self.jitter.weight() > T::ZERO;
        let is_moving = is_large && (goes_on || is_delay) && self.dwell < LAG_EVIDENCE;
        if is_moving {
            self.evidence = self.evidence.saturating_add(2);
        } else if !is_large || (self.dwell > 0 && !(change / self.jump > T::ZERO)) {
            self.jitter.add(change.abs().times(0.875), MEMORY);
            let tells = self.jump.abs() > large || self.jitter.weight() < T::of(SETTLED);
            // A later repeat that goes far back is noise that has grown.
            let against = if is_large { 4 } else { u8::from(self.dwell == 0 && tells) };
            self.evidence -= self.evidence.min(if self.lags() { 0 } else { against });
        }
        (self.jump, self.dwell) = (self.jump + change, self.dwell.saturating_add(1));
        !is_moving || !self.is_slow()
    }

    pub fn note_step(&mut self, change: T, has_moved: bool) {
        if change == T::ZERO {
            // A tie within the rounding of the floats is not the sensor's.
            self.is_coarse |= has_moved && self.step > self.last.abs() * T::EPSILON.times(4.0);
            self.ties = self.ties.saturating_add(has_moved.into());
            return;
        }
        let is_flip = self.step == T::ZERO || (self.flips > 0 && change == self.step);
        (self.flips, self.ties) = (if is_flip { 1 + self.flips.min(1) } else { 0 }, 0);
        if is_flip || change < self.step {
            self.is_coarse &= change > self.step.times(0.75);
            self.step = change;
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

    /// Whether another repeat would tell a lag from noise: the first, or a second until one has.
    pub fn wants_repeat(&self) -> bool {
        self.dwell <= u8::from(self.jitter.weight() < T::of(2.0))
    }

    pub fn ties(&self) -> usize {
        self.ties.into()
    }

    /// It may lag, so each point is read until it settles.
    pub fn is_slow(&self) -> bool {
        self.evidence >= LAG_EVIDENCE
    }

    pub fn lags(&self) -> bool {
        self.evidence >= 3 * LAG_EVIDENCE
    }

    pub fn break_off(&mut self) {
        (self.last, self.ties) = (T::INFINITY, 0);
    }
}
