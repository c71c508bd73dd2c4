//! What one experiment gives, and what is believed of a point.

use crate::math::float::Float;
use crate::math::vector::dot;
use crate::snapshot::{are_finite, is_finite, stored};

/// One experiment that did not fail. Every number is finite.
#[derive(Clone, Copy, Debug)]
pub struct Readings<T, const R: usize, const L: usize> {
    /// The total to minimize.
    pub value: T,
    pub residuals: [T; R],
    pub limits: [T; L],
}

stored!(Readings<T; R, L> {
    value: T => is_finite,
    residuals: [T; R] => are_finite,
    limits: [T; L] => are_finite,
});

impl<T: Float, const R: usize, const L: usize> Readings<T, R, L> {
    pub const EMPTY: Self = Self { value: T::ZERO, residuals: [T::ZERO; R], limits: [T::ZERO; L] };

    /// `None` for a failure.
    pub fn new(cost: T, residuals: &[T; R], limits: &[T; L]) -> Option<Self> {
        let value = if R == 0 { cost } else { cost + dot(residuals, residuals) };
        (value.is_finite() && are_finite(limits)).then_some(Self {
            value,
            residuals: *residuals,
            limits: *limits,
        })
    }

    /// The part of the total that is not residuals.
    pub fn cost(&self) -> T {
        if R == 0 { self.value } else { self.value - dot(&self.residuals, &self.residuals) }
    }

    /// Moves every reading this `share` of the way to `other`.
    #[inline(never)]
    pub fn blend(&mut self, other: &Self, share: T) {
        let blend = |own: &mut T, other: T| *own = blend(*own, other, share);
        blend(&mut self.value, other.value);
        self.residuals.iter_mut().zip(other.residuals).for_each(|(own, other)| blend(own, other));
        self.limits.iter_mut().zip(other.limits).for_each(|(own, other)| blend(own, other));
    }

    pub fn tally(&self) -> Tally<T, L> {
        Tally { value: self.value, limits: self.limits }
    }
}

/// Nothing overflows, and equal readings stay as they are.
pub fn blend<T: Float>(own: T, other: T, share: T) -> T {
    (own * (T::ONE - share) + other * share).within(own.at_most(other), own.at_least(other))
}

/// The numbers by which points are compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally<T, const L: usize> {
    pub value: T,
    pub limits: [T; L],
}

stored!(Tally<T; L> { value: T => is_finite, limits: [T; L] => are_finite });

impl<T: Float, const L: usize> Tally<T, L> {
    pub const EMPTY: Self = Self { value: T::ZERO, limits: [T::ZERO; L] };

    /// How far the worst limit is exceeded; 0 if all are met.
    pub fn excess(&self) -> T {
        self.limits.iter().fold(T::ZERO, |most, &limit| limit.at_least(most))
    }

    /// Whether it has less excess than `other`, or as little and a value lower by over `margin`.
    pub fn beats(&self, other: &Self, margin: T) -> bool {
        let (own, others) = (self.excess(), other.excess());
        own < others || (own == others && self.value < other.value - margin)
    }
}

/// What the sampler vouches for at a point.
#[derive(Clone, Copy, Debug)]
pub struct Observation<T, const R: usize, const L: usize> {
    pub readings: Readings<T, R, L>,
    /// The part of the value that is not residuals.
    pub cost: T,
    /// How many readings it rests on.
    pub count: u8,
    /// The distance between the residuals of two readings of the point, if there were two running.
    pub scatter: Option<T>,
}

impl<T: Float, const R: usize, const L: usize> Observation<T, R, L> {
    pub fn single(readings: &Readings<T, R, L>) -> Self {
        Self { readings: *readings, cost: readings.cost(), count: 1, scatter: None }
    }

    pub fn value(&self) -> T {
        self.readings.value
    }
}
