//! When a point is read again, to learn the noise and to let the answer follow the search.

use crate::math::*;
use crate::method::search::Context;

/// The first repeat comes after this many rounds of n + 1 experiments, when there is something to
/// judge it by and a better point than the start to confirm.
const FIRST_ROUNDS: f32 = 1.0;
/// Under noise a check is due after this many rounds, or this share of the run...
const CHECK_ROUNDS: f32 = 3.5;
const CHECK_SHARE: f32 = 0.03;
/// ...and while readings are exact, after this share.
const EXACT_SHARE: f32 = 0.6;
/// A noisy run spends this share of its experiments on its last answer, but no more than this many.
const CLOSING_SHARE: f32 = 0.025;
const MOST_CLOSING: f32 = 16.0;

/// A point that is to be read again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    None,
    Answer,
    Centre,
    Start,
}

stored_enum!(Check: None, Answer, Centre, Start);

stored! {
    pub struct Schedule<T> {
        fields {
            /// It comes next, whatever the clocks say.
            wanted: Check,
            /// Experiments since the centre was read, and since any point was repeated.
            unchecked: T,
            unrepeated: T,
        }
    }
}

impl<T: Float> Schedule<T> {
    pub fn note(&mut self, is_centre: bool, is_repeat: bool) {
        self.unchecked = if is_centre { T::ZERO } else { self.unchecked + T::ONE };
        self.unrepeated = if is_repeat { T::ZERO } else { self.unrepeated + T::ONE };
    }

    pub fn want(&mut self, check: Check) {
        self.wanted = check;
    }

    /// The check that is due, which is then taken off the schedule. The centre `is_answer` or not.
    pub fn due<const N: usize, const L: usize>(
        &mut self,
        is_answer: bool,
        context: &Context<T, N, L>,
    ) -> Check {
        let (round, clock) = (context.space.count() + T::ONE, T::count(context.clock as usize));
        let is_exact = context.noise.is_exact() && !context.is_tracking;
        let period = match () {
            _ if !context.noise.is_measured() => round.times(FIRST_ROUNDS),
            _ if is_exact => (round + round).at_least(clock.times(EXACT_SHARE)),
            _ => clock
                .times(CHECK_SHARE)
                .within(round.times(CHECK_ROUNDS), round.times(2.5 * CHECK_ROUNDS)),
        };
        // The budget's last experiments let the answer catch up, and then refine its value.
        let spare = closing(clock) - T::count(context.left as usize);
        let is_closing = !is_exact && context.left > 0 && spare >= T::ZERO;
        let check = match core::mem::replace(&mut self.wanted, Check::None) {
            _ if is_closing && spare >= T::ONE => Check::Answer,
            _ if is_closing && !is_answer => Check::Centre,
            Check::None if self.unrepeated >= period => Check::Answer,
            Check::None if self.unchecked >= period && !is_exact && context.noise.is_measured() => {
                Check::Centre
            }
            check => check,
        };
        match check {
            Check::Centre => self.unchecked = T::ZERO,
            Check::Answer => self.unrepeated = T::ZERO,
            Check::None | Check::Start => {}
        }
        check
    }
}

/// The readings that a noisy run of this many experiments spends on its last answer.
#[inline(never)]
pub fn closing<T: Float>(experiments: T) -> T {
    experiments.times(CLOSING_SHARE).within(T::ONE, T::of(MOST_CLOSING))
}
