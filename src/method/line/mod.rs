//! The line search: at most three evaluations. It knows only step lengths and values.
//!
//! Step 0 is the current point, whose value is known. `None` is a failed experiment.

mod choice;
#[cfg(test)]
mod tests;

use self::choice::{better, conclude, landing, retry_step, second_step, third_step, within_room};
use crate::math::float::Float;
use crate::snapshot::{stored_enum, word};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample<T> {
    step: T,
    /// Infinite for a failure, which then loses every comparison and gives no parabola.
    value: T,
}

impl<T: Float> Sample<T> {
    const NONE: Self = Self { step: T::ZERO, value: T::INFINITY };

    fn new(step: T, value: Option<T>) -> Self {
        Self { step, value: value.unwrap_or(T::INFINITY) }
    }

    fn has_failed(self) -> bool {
        self.value == T::INFINITY
    }
}

/// Each variant waits for the value at its `step`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineSearch<T> {
    Probing {
        step: T,
    },
    /// The second point, which gives a parabola.
    Predicting {
        step: T,
        first: Sample<T>,
    },
    /// The parabola's vertex, or a retreat from a failure.
    Correcting {
        step: T,
        first: Sample<T>,
        second: Sample<T>,
    },
    /// The slope at 0 is known, so each value gives a parabola.
    Descending {
        step: T,
        slope: T,
        best: Sample<T>,
        tries: u8,
    },
}

/// Where to put the second evaluation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Second<T> {
    /// Opposite the first.
    Mirror,
    /// Beyond the first if that gained, since the other side is then uphill; else opposite it.
    Downhill,
    /// At the vertex that this curvature gives.
    Vertex(T),
}

/// When to spend the third evaluation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Third {
    /// Only the curvature is wanted.
    Never,
    IfWorthwhile,
    Always,
}

/// What the caller knows about the line.
#[derive(Clone, Copy, Debug)]
pub struct Rules<T> {
    /// The value at step 0.
    pub origin: T,
    pub second: Second<T>,
    pub third: Third,
    /// The deviation of a value, if it matters on this line; else 0.
    pub noise: T,
    /// Steps closer than this give the same point.
    pub grain: T,
    /// The least and the greatest step that may be tried. An end is a candidate like any other.
    pub room: [T; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape<T> {
    Curved(T),
    /// Curved, with the vertex at step 0, to within a small share of the probe.
    Centred(T),
    /// On one side at least, the value equalled the origin's, and none was lower.
    Level,
    /// The best point is an end of the room, so the cost may slope there and need not bend.
    Pinned,
    /// Too few values for a parabola.
    Unknown,
}

/// The best point of a finished line, which may be step 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome<T> {
    pub step: T,
    pub value: T,
    pub shape: Shape<T>,
    /// At step 0; 0 if it is not known.
    pub slope: T,
    /// The length of the step that the line began with; 0 if its slope was known.
    pub probe: T,
}

impl<T: Float> LineSearch<T> {
    /// All zeros, so that it takes no flash in a `static`.
    pub const EMPTY: Self = Self::Probing { step: T::ZERO };

    pub fn probing(step: T) -> Self {
        Self::Probing { step }
    }

    pub fn descending(step: T, slope: T) -> Self {
        Self::Descending { step, slope, best: Sample::NONE, tries: 0 }
    }

    /// Where to evaluate next.
    pub fn step(&self) -> T {
        match *self {
            Self::Probing { step }
            | Self::Predicting { step, .. }
            | Self::Correcting { step, .. }
            | Self::Descending { step, .. } => step,
        }
    }

    /// Takes the value at `step()`, and returns the outcome if that ends the line.
    pub fn tell(&mut self, value: Option<T>, rules: &Rules<T>) -> Option<Outcome<T>> {
        let sample = Sample::new(self.step(), value);
        *self = match *self {
            Self::Probing { .. } => {
                Self::Predicting { step: second_step(sample, rules), first: sample }
            }
            Self::Predicting { first, .. } => match third_step(first, sample, rules)
                .and_then(|step| within_room(step, [first, sample], rules))
            {
                Some(step) => Self::Correcting { step, first, second: sample },
                None => return Some(conclude(first, sample, Sample::NONE, rules)),
            },
            Self::Correcting { first, second, .. } => {
                return Some(conclude(first, second, sample, rules));
            }
            Self::Descending { slope, best, tries, .. } => {
                let best = better(best, sample);
                let retry = retry_step(sample, slope, best, rules).filter(|_| tries < 2);
                match retry.and_then(|step| within_room(step, [sample, best], rules)) {
                    Some(step) => Self::Descending { step, slope, best, tries: tries + 1 },
                    None => {
                        let (step, value) = landing(best, rules.origin);
                        return Some(Outcome {
                            step,
                            value,
                            shape: Shape::Unknown,
                            slope,
                            probe: T::ZERO,
                        });
                    }
                }
            }
        };
        None
    }
}

word!(Sample<T> { step: T, value: T });

stored_enum!(LineSearch<T>, size 1 + T::SIZE + 2 * <Sample<T>>::SIZE, {
    0 => Probing { step },
    1 => Predicting { step, first },
    2 => Correcting { step, first, second },
    3 => Descending { step, slope, best, tries },
});
