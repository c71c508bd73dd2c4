//! "Measure this point": it walks there under the move caps, retries, repeats, and outvotes wild
//! values. It hands up observations, so that nothing above it is steered by a raw value.

mod noise;
mod readings;
mod repeats;
mod stored;

pub use self::noise::{Noise, difference};
pub use self::readings::{Observation, Readings, Tally};
use crate::math::float::Float;
use crate::space::Space;
use crate::tuning::noise::{WILD_FALL, WILD_RISE};

#[derive(Clone, Debug)]
pub struct Sampler<T, const N: usize, const R: usize, const L: usize> {
    /// The point to measure.
    goal: [T; N],
    /// The open query: the goal, or a point on the way there.
    query: [T; N],
    /// The last experiment, from which the move caps count. New declarations may not admit it.
    last: [T; N],
    pub noise: Noise<T, L>,
    phase: Phase,
    /// The first reading of the goal, in the phases that have one.
    first: Tally<T, L>,
    /// The last reading that did not fail.
    held: Readings<T, R, L>,
    /// `held` is of `last`.
    holds_last: bool,
}

/// Which reading of the goal comes next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)] // So that the first variant is all zeros.
enum Phase {
    /// The only one, unless it is wild.
    Trial,
    /// The second, since the first was wild.
    Retrial,
    First {
        attempts: u8,
    },
    /// The first counts only if it is fresh: if not, it may have been chosen for its luck.
    Second {
        attempts: u8,
        is_fresh: bool,
    },
    /// The first two disagreed.
    Third {
        attempts: u8,
        is_fresh: bool,
    },
}

/// What the search has lately seen, by which a reading is judged.
#[derive(Clone, Copy, Debug)]
pub struct Recent<T> {
    /// The value at the centre.
    pub value: T,
    /// The largest difference from it in a trial, but no less than noise and rounding.
    pub swing: T,
    /// Different points have given the same value.
    pub is_coarse: bool,
    /// For how many repeats the noise should have stayed the same.
    pub memory: u8,
}

pub enum Outcome<T, const R: usize, const L: usize> {
    Pending,
    Failed,
    Seen(Observation<T, R, L>),
}

/// What a reading has led to.
pub struct Report<T, const R: usize, const L: usize> {
    pub outcome: Outcome<T, R, L>,
    /// A point has given two readings that noise does not explain.
    pub has_dissent: bool,
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Sampler<T, N, R, L> {
    pub const EMPTY: Self = Self {
        goal: [T::ZERO; N],
        query: [T::ZERO; N],
        last: [T::ZERO; N],
        noise: Noise::EMPTY,
        phase: Phase::Trial,
        first: Tally::EMPTY,
        held: Readings::EMPTY,
        holds_last: false,
    };

    pub fn reset(&mut self, start: &[T; N], noise: T) {
        *self = Self::EMPTY;
        (self.goal, self.query, self.last) = (*start, *start, *start);
        self.noise.set_hint(noise);
    }

    pub fn goal(&self) -> &[T; N] {
        &self.goal
    }

    pub fn query(&self) -> &[T; N] {
        &self.query
    }

    /// The earlier reading that the next is to confirm.
    pub fn earlier(&self) -> Option<Tally<T, L>> {
        matches!(self.phase, Phase::Second { is_fresh: false, .. }).then_some(self.first)
    }

    /// Asks for one reading, at the point that `aim` makes of the last goal.
    pub fn try_once(&mut self, aim: impl FnOnce(&mut [T; N])) {
        aim(&mut self.goal);
        self.phase = Phase::Trial;
    }

    /// Asks for readings until two agree, of which an `earlier` one may be the first. It gives up
    /// after this many `attempts` have failed.
    #[inline(never)]
    pub fn make_sure(&mut self, point: &[T; N], earlier: Option<Tally<T, L>>, attempts: u8) {
        self.goal = *point;
        self.phase = match earlier {
            Some(first) => {
                self.first = first;
                Phase::Second { attempts, is_fresh: false }
            }
            None => Phase::First { attempts },
        };
    }

    /// Opens the next query.
    pub fn set_out(&mut self, space: &Space<T, N>) {
        self.query = self.goal;
        space.approach(&self.last, &mut self.query);
    }

    /// Replaces a query that may or may not have been applied, so it keeps near to both.
    pub fn turn_aside(&mut self, space: &Space<T, N>) {
        let withdrawn = core::mem::replace(&mut self.query, self.goal);
        space.approach(&withdrawn, &mut self.query);
        space.approach(&self.last, &mut self.query);
    }

    /// Takes the reading of the open query; `None` if it failed.
    pub fn tell(
        &mut self,
        reading: Option<&Readings<T, R, L>>,
        recent: &Recent<T>,
    ) -> Report<T, R, L> {
        let mut report = Report { outcome: Outcome::Pending, has_dissent: false };
        if let Some(new) = reading.filter(|_| self.holds_last) {
            self.noise.observe_grain(self.held.value, new.value);
        }
        if self.query == self.goal {
            match (self.phase, reading) {
                (Phase::Trial, Some(new)) if is_wild(new.value, recent) => {
                    (self.phase, self.first) = (Phase::Retrial, new.tally());
                }
                (Phase::Trial, Some(new)) => {
                    report.outcome = Outcome::Seen(Observation::single(new))
                }
                (Phase::Trial, None) => report.outcome = Outcome::Failed,
                (Phase::Retrial, _) => report = self.retrial(reading, recent),
                (_, Some(new)) => report = self.repeat(new, recent),
                (Phase::First { attempts: 0..=1 }, None)
                | (Phase::Second { attempts: 0..=1, .. }, None)
                | (Phase::Third { attempts: 0..=1, .. }, None) => report.outcome = Outcome::Failed,
                (_, None) => {
                    if let Phase::First { attempts }
                    | Phase::Second { attempts, .. }
                    | Phase::Third { attempts, .. } = &mut self.phase
                    {
                        *attempts -= 1;
                    }
                }
            }
        }
        (self.last, self.holds_last) = (self.query, reading.is_some());
        if let Some(reading) = reading {
            self.held = *reading;
        }
        report
    }

    /// Of two readings of a trial, the one nearer to the centre's value.
    fn retrial(&self, second: Option<&Readings<T, R, L>>, recent: &Recent<T>) -> Report<T, R, L> {
        let Some(second) = second else {
            return Report {
                outcome: Outcome::Failed,
                has_dissent: self.first.value < recent.value,
            };
        };
        let is_nearer =
            (second.value - recent.value).abs() < (self.held.value - recent.value).abs();
        Report {
            outcome: Outcome::Seen(Observation::single(if is_nearer {
                second
            } else {
                &self.held
            })),
            has_dissent: !self.noise.explains(&self.first, &second.tally()),
        }
    }
}

/// Whether `value` is so far from anything recent that it should be measured again.
fn is_wild<T: Float>(value: T, recent: &Recent<T>) -> bool {
    let rise = value - recent.value;
    rise > recent.swing.times(WILD_RISE) || -rise > recent.swing.times(WILD_FALL)
}
