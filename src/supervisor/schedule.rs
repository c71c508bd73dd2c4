//! When a point is read again, to learn the noise and to let the answer follow the search.

use super::*;

/// Under noise a check is due after this many half rounds of n + 1 experiments; late in a run,
/// after one in this many of its experiments, up to nine rounds.
const HALF_ROUNDS: u32 = 7;
const CHECK_SHARE: u32 = 32;
/// A noisy run spends one in this many of its experiments on its last answer, up to 16.
const CLOSING_SHARE: u32 = 64;

/// What the next query is for: a point that is to be read again, or one that has been written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    None,
    Answer,
    Centre,
    Start,
    Held,
    Written,
}
stored_enum!(Check: None, Answer, Centre, Start);

stored! {
    pub struct Schedule {
        fields {
            /// It comes next, this many times, whatever the clocks say.
            wanted: Check,
            owed: u8,
            /// Experiments since the centre was read, and since any point was repeated.
            unchecked: u32,
            unrepeated: u32,
        }
    }
}

impl Schedule {
    getters! { unrepeated: u32 }

    pub fn note(&mut self, is_centre: bool, is_repeat: bool) {
        self.unchecked = if is_centre { 0 } else { self.unchecked.wrapping_add(1) };
        self.unrepeated = if is_repeat { 0 } else { self.unrepeated.wrapping_add(1) };
    }

    pub fn want(&mut self, check: Check, times: u32) {
        (self.wanted, self.owed) = (check, times as u8);
    }

    pub fn wanted(&mut self) -> Check {
        let Some(owed) = self.owed.checked_sub(1) else { return Check::None };
        self.owed = owed;
        self.wanted
    }

    /// The same for one that is due by the clocks. The answer `may_follow` the centre, or not.
    pub fn due<T: Float, const N: usize, const L: usize>(
        &mut self,
        may_follow: bool,
        context: &Context<T, N, L>,
    ) -> Check {
        let (round, clock) = (context.space.round(), context.clock);
        let is_noisy = !context.noise.is_exact() || context.is_tracking;
        let period = match () {
            // The first repeat waits for a better point than the start to confirm.
            _ if !context.noise.is_measured() => round,
            _ if is_noisy => (clock / CHECK_SHARE).max(round * HALF_ROUNDS / 2).min(round * 9),
            _ => (clock / 2).max(round * 2),
        };
        // The budget's last experiments let the answer catch up, and then refine its value.
        let is_closing = is_noisy && (1..=closing(clock)).contains(&context.left);
        // Only a return shows drift, so the answer is read before the centre may take its place.
        let is_return_due = self.unrepeated >= period && self.unchecked > 0;
        let is_centre_due = is_noisy && self.unchecked >= period && !is_return_due;
        if is_closing && context.left < closing(clock) {
            Check::Answer
        } else if may_follow && (is_closing || is_centre_due) {
            self.unchecked = 0;
            Check::Centre
        } else if is_return_due {
            self.unrepeated = 0;
            Check::Answer
        } else {
            Check::None
        }
    }
}

pub fn closing(experiments: u32) -> u32 {
    (experiments / CLOSING_SHARE).min(15) + 1
}
