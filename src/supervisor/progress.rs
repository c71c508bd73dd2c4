//! Whether a descent still gains, and how much a reading may gain without surprise.

use crate::math::*;
use crate::snapshot::Empty;

/// What was lately seen fades by this with each experiment.
const FADING: f32 = 0.8;
/// The readings around the centre are averaged over this many.
const AROUND: f32 = 250.0;

stored! {
    pub struct Progress<T> {
        fields {
            /// The descent began at the answer, to test it, or away from it; and has yet to beat it.
            is_testing: bool,
            is_elsewhere: bool,
            /// Some reading has differed from the answer's by far more than noise.
            has_responded: bool,
            /// Experiments since the last progress.
            idle: u32,
            /// The excess and the value at the last progress.
            excess: T,
            milestone: T,
            /// The largest change lately seen.
            swing: T,
            /// How much higher than the centre the points around it read.
            around: Mean<T>,
        }
    }
}

impl<T: Float> Progress<T> {
    getters! { is_testing: bool, is_elsewhere: bool, has_responded: bool, swing: T }
    getters! { &around: Mean<T> }

    pub fn begin(&mut self, is_elsewhere: bool) {
        (self.is_testing, self.is_elsewhere, self.idle) = (is_elsewhere, is_elsewhere, 0);
        self.forget_milestone();
    }

    /// What follows tests an answer of this `excess` and `value`, until it gains on that.
    pub fn test(&mut self, excess: T, value: T) {
        (self.is_testing, self.excess, self.milestone) = (true, excess, value);
    }

    pub fn forget_milestone(&mut self) {
        (self.excess, self.milestone) = (T::INFINITY, T::INFINITY);
    }

    /// Takes the `change` from the answer to a reading, and its `rise` over the centres.
    pub fn note_change(&mut self, change: T, responds: bool, rise: Option<T>) {
        // A wild high raises it only slowly.
        let most = if self.swing > T::ZERO { self.swing + self.swing } else { T::HUGE };
        self.swing = self.swing.times(FADING).at_least(change.at_most(most)).at_least(-change);
        self.has_responded |= responds;
        if let Some(rise) = rise {
            self.around.add(rise, AROUND);
        }
    }

    /// Counts an experiment, after which the descent has got this far. Progress is a gain of `least`.
    pub fn watch(&mut self, excess: T, value: T, least: T) {
        self.idle = self.idle.saturating_add(1);
        if excess < self.excess.times(0.99) || (excess == T::ZERO && value < self.milestone - least)
        {
            (self.excess, self.milestone, self.idle) = (excess, value, 0);
            self.is_testing &= self.is_elsewhere;
        }
    }

    /// The answer has been beaten, which brings a descent elsewhere home.
    pub fn arrive(&mut self) {
        self.is_testing &= !core::mem::take(&mut self.is_elsewhere);
    }

    pub fn restart_clock(&mut self) {
        (self.idle, self.around) = (0, Mean::EMPTY);
    }

    pub fn idle(&self) -> T {
        T::count(self.idle as usize)
    }
}
