//! Estimates noise from repeated readings of one point.

use super::readings::Tally;
use crate::math::float::Float;
use crate::snapshot::{Reader, Stored, Writer, is_size, stored};
use crate::tuning::noise::*;

#[derive(Clone, Debug)]
pub struct Noise<T, const L: usize> {
    /// σ of the value; 0 if none has been noticed.
    pub deviation: T,
    /// The size of the value when σ was last measured.
    pub level: T,
    /// σ of each limit.
    pub of_limits: [T; L],
    /// How many repeats these rest on.
    pub weight: u8,
    /// Repeats that agreed far better than σ, running.
    calm: u8,
    /// The least change between two readings running: of a coarse sensor, its step. 0 until there is one.
    grain: T,
}

stored!(Noise<T; L> {
    deviation: T => is_size,
    level: T => is_size,
    of_limits: [T; L] => |sizes| sizes.iter().all(is_size),
    weight: u8,
});

/// How far apart two values are; 0 if that is only rounding.
#[inline(never)]
pub fn difference<T: Float>(a: T, b: T) -> T {
    let difference = (a - b).abs().at_most(T::HUGE);
    if difference <= a.abs() * T::EPSILON.times(SAME_ROUNDINGS) { T::ZERO } else { difference }
}

impl<T: Float, const L: usize> Noise<T, L> {
    pub const EMPTY: Self = Self {
        deviation: T::ZERO,
        level: T::ZERO,
        of_limits: [T::ZERO; L],
        weight: 0,
        calm: 0,
        grain: T::ZERO,
    };

    pub const WORK_SIZE: usize = 1 + T::STORED_SIZE;

    pub fn set_hint(&mut self, deviation: T) {
        (self.deviation, self.level) = (deviation, T::ZERO);
        self.weight = u8::from(deviation > T::ZERO);
    }

    pub fn is_present(&self) -> bool {
        self.deviation > T::ZERO || self.of_limits.iter().any(|&deviation| deviation > T::ZERO)
    }

    /// σ where the cost is `value`. Much noise is a share of the cost, and assuming so costs
    /// little: the next repeat shows if it is not. A fall that noise could have made does not count,
    /// or σ would ratchet down.
    #[inline(never)]
    pub fn at(&self, value: T) -> T {
        let scales = !cfg!(vmrp_without = "proportional-noise")
            && self.level > self.deviation.times(PROPORTIONAL_ABOVE)
            && value.abs() < self.level - self.deviation.times(SIGNIFICANT);
        if scales { self.deviation * (value.abs() / self.level) } else { self.deviation }
    }

    /// Whether noise explains the difference between two readings of one point.
    #[inline(never)]
    pub fn explains(&self, old: &Tally<T, L>, new: &Tally<T, L>) -> bool {
        // A first difference that is small beside the reading would do no harm as a wild one.
        let share = T::of(if self.weight == 0 { FIRST_SHARE } else { 0.0 });
        let is_near = |old: T, new, deviation: T| {
            difference(old, new) <= deviation.times(DISAGREEMENT) + old.abs() * share
        };
        is_near(old.value, new.value, self.deviation)
            && (0..L).all(|i| is_near(old.limits[i], new.limits[i], self.of_limits[i]))
    }

    /// Takes the `gaps` between readings of a point whose cost is about `value`. The estimate rests
    /// on at most `memory` repeats. A coarse sensor often repeats itself, which proves nothing.
    pub fn observe(&mut self, gaps: &Tally<T, L>, value: T, memory: u8, is_coarse: bool) {
        let (known, sample) = (self.at(value), gaps.value.times(DEVIATION_OF_DIFFERENCE));
        let is_coarse = is_coarse || (sample == T::ZERO && self.grain > known.half());
        let is_calm = sample <= known.times(CALM_SHARE) && !is_coarse;
        self.calm = if is_calm { self.calm.saturating_add(1) } else { 0 };
        self.weight =
            self.weight.saturating_add(1).min(memory.clamp(SHORTEST_MEMORY, LONGEST_MEMORY));
        let share = T::ONE / T::count(self.weight.into());
        let is_outdated = self.calm >= CALM_REPEATS
            || known == T::ZERO
            || (known < self.deviation && sample > known.times(DISAGREEMENT));
        self.deviation = if is_outdated { sample } else { known.toward(sample, share) };
        if is_coarse && self.deviation > T::ZERO {
            self.deviation =
                self.grain.times(DEVIATION_OF_GRAIN).at_least(self.deviation).at_most(T::HUGE);
        }
        self.level = value.abs();
        for (deviation, gap) in self.of_limits.iter_mut().zip(gaps.limits) {
            let sample = gap.times(DEVIATION_OF_DIFFERENCE);
            let is_outdated =
                *deviation == T::ZERO || (gap == T::ZERO && self.calm >= CALM_REPEATS);
            *deviation = if is_outdated { sample } else { deviation.toward(sample, share) };
        }
    }

    pub fn grain(&self) -> T {
        self.grain
    }

    /// Takes any two readings running.
    pub fn observe_grain(&mut self, old: T, new: T) {
        let change = (new - old).abs();
        if change > T::ZERO && (change < self.grain || self.grain == T::ZERO) {
            self.grain = change;
        }
    }

    pub fn forget_work(&mut self) {
        (self.calm, self.grain) = (0, T::ZERO);
    }

    pub fn write_work(&self, writer: &mut Writer<'_>) {
        self.calm.write(writer);
        self.grain.write(writer);
    }

    pub fn read_work(&mut self, reader: &mut Reader<'_>) {
        self.calm.read(reader);
        self.grain.read(reader);
    }
}
