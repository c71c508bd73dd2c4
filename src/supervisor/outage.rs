//! Failures: which are worth another try, and when the rig is out.

use super::*;

/// After this many failures running the rig may be out, and after this many it is.
const SUSPECT: u16 = 4;
const LONGEST: u16 = 300;
/// This many failed points are run again, after one that has both failed and worked. An answer is
/// given up if it keeps failing while as many points around it work.
const RETRIES: u8 = 6;

stored! {
    pub struct Outage {
        fields {
            retries: u8,
            /// Points that have worked during the outage.
            alive: u8,
            /// Failures running.
            streak: u16,
        }
    }
}

impl Outage {
    /// A new run has a third of its retries, since most rigs never fail by chance.
    pub fn reset(&mut self) {
        *self = Self { retries: RETRIES / 3, alive: 0, streak: 0 };
    }

    pub fn is_on(&self) -> bool {
        self.streak >= SUSPECT
    }

    pub fn is_final(&self) -> bool {
        self.streak >= LONGEST
    }

    /// Counts a failure. True if the point should have another try before anyone hears of it.
    pub fn fail(&mut self, has_worked: bool, is_retry: bool) -> bool {
        self.streak = self.streak.saturating_add(1);
        let retries = has_worked || (!is_retry && self.retries > 0);
        self.retries = if has_worked { RETRIES } else { self.retries - u8::from(retries) };
        retries && !self.is_on()
    }

    /// Counts an experiment that worked. True if the answer should be given up.
    pub fn succeed(&mut self, ends_it: bool, has_failed: bool) -> bool {
        self.alive = self.alive.wrapping_add(1);
        let is_lost = self.alive >= RETRIES;
        if ends_it || is_lost || !self.is_on() {
            (self.alive, self.streak) = (0, 0);
        }
        self.retries = if has_failed { RETRIES } else { self.retries };
        is_lost
    }

    /// The answer takes turns with points scattered around it, ever nearer and further. Returns the
    /// spread of the next in steps, or `None` for the answer. A `draw` is from −1 to 1.
    pub fn scatter<T: Float>(&self, draw: T, has_answer: bool) -> Option<T> {
        let turn = self.streak.wrapping_add(self.alive.into());
        let stays = turn % if has_answer { 2 } else { 4 } == 0;
        let spread = T::count((turn.min(if has_answer { 8 } else { 35 })).pow(2) / 8);
        let factor = T::ONE + spread * draw.squared().squared();
        (!stays).then_some(if draw < T::ZERO { factor.inverse() } else { factor })
    }
}
