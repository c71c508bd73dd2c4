//! Estimates noise from repeated values of one point.

use crate::math::float::Float;
use crate::snapshot::{is_size, stored};
use crate::tuning::noise::*;

#[derive(Clone, Debug)]
pub struct Noise<T> {
    /// σ; 0 if none has been noticed.
    deviation: T,
    /// The size of the cost when σ was last measured.
    level: T,
    /// Repeats that agreed far better than σ, running.
    calm: u8,
}

stored!(Noise<T> { deviation: T => is_size, level: T => is_size, calm: u8 });

/// How far apart two values are; 0 if that is only rounding.
#[inline(never)]
pub fn difference<T: Float>(a: T, b: T) -> T {
    let difference = (a - b).abs().at_most(T::HUGE);
    if difference <= a.abs() * T::EPSILON.times(SAME_ROUNDINGS) { T::ZERO } else { difference }
}

impl<T: Float> Noise<T> {
    pub const fn new(deviation: T) -> Self {
        Self { deviation, level: T::ZERO, calm: 0 }
    }

    pub fn is_present(&self) -> bool {
        self.deviation > T::ZERO
    }

    /// σ where the cost is `value`. Much noise is a share of the cost, and assuming so costs
    /// little: the next repeat shows if it is not.
    #[inline(never)]
    pub fn at(&self, value: T) -> T {
        let scales = !cfg!(vmrp_without = "proportional-noise")
            && self.level > self.deviation.times(PROPORTIONAL_ABOVE)
            && value.abs() < self.level;
        if scales { self.deviation * (value.abs() / self.level) } else { self.deviation }
    }

    /// Whether noise explains the difference between two values of one point.
    pub fn explains(&self, old: T, new: T) -> bool {
        difference(old, new) <= self.at(old).times(DISAGREEMENT)
    }

    /// Takes the difference between two values of a point whose cost is about `value`, as it has
    /// been for `rounds`.
    pub fn observe(&mut self, difference: T, value: T, rounds: u16) {
        let (known, sample) = (self.at(value), difference.times(DEVIATION_OF_DIFFERENCE));
        let is_calm = sample <= known.times(CALM_SHARE);
        self.calm = if is_calm { self.calm.saturating_add(1) } else { 0 };
        self.deviation = if self.calm >= CALM_REPEATS || difference > known.times(DISAGREEMENT) {
            sample
        } else {
            known
                + (sample - known) / T::count(rounds.clamp(SHORTEST_MEMORY, LONGEST_MEMORY).into())
        };
        self.level = value.abs();
    }
}
