//! What one experiment gives, and how two points are compared.

use crate::math::float::Float;
use crate::math::vector::{dot, safe_length};
use crate::snapshot::{Extent, Reader, Stored, Writer, are_finite, is_finite, read_field};
use crate::tuning::noise::SAME_ROUNDINGS;
use crate::tuning::stall::BLUR_OF_MISFIT;

/// What a limit that is only padding reads.
pub const PADDED_LIMIT: f32 = -1.0;

/// One experiment that did not fail, or the mean of several. Every number is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Readings<T, const R: usize, const L: usize> {
    /// The total to minimize.
    pub value: T,
    pub residuals: [T; R],
    pub limits: [T; L],
}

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

    /// A change of the value up to this size may be the residuals' rounding.
    pub fn blur(&self) -> T {
        dot(&self.residuals, &self.residuals).times(BLUR_OF_MISFIT)
    }

    pub fn meets_limits(&self) -> bool {
        self.limits.iter().all(|&limit| limit <= T::ZERO)
    }

    /// Whether it has less excess than `other`, or as little and a value lower by over `margin`.
    pub fn beats(&self, other: &Self, margin: T, units: &[T; L]) -> bool {
        let (own, others) = (excess(&self.limits, units), excess(&other.limits, units));
        own < others || (own == others && self.value < other.value - margin)
    }
}

/// How far the `limits` are exceeded, each in its own unit; 0 only if all are met.
pub fn excess<T: Float, const L: usize>(limits: &[T; L], units: &[T; L]) -> T {
    if limits.iter().all(|&limit| limit <= T::ZERO) {
        return T::ZERO;
    }
    let beyond = |i: usize| {
        if limits[i] > T::ZERO { (limits[i] / units[i]).at_most(T::HUGE) } else { T::ZERO }
    };
    safe_length::<T, L>(&core::array::from_fn(beyond)).within(T::TINY, T::HUGE)
}

/// Nothing overflows, and equal readings stay as they are.
pub fn blend<T: Float>(own: T, other: T, share: T) -> T {
    (own * (T::ONE - share) + other * share).within(own.at_most(other), own.at_least(other))
}

/// How far apart two readings are; 0 if that is only rounding.
#[inline(never)]
pub fn difference<T: Float>(a: T, b: T) -> T {
    let difference = (a - b).abs().at_most(T::HUGE);
    if difference <= a.abs() * T::EPSILON.times(SAME_ROUNDINGS) { T::ZERO } else { difference }
}

impl<T: Float, const R: usize, const L: usize> Stored for Readings<T, R, L> {
    const STORED_SIZE: usize = (1 + R + L) * T::STORED_SIZE;

    #[inline(never)]
    fn write(&self, writer: &mut Writer<'_>) {
        self.value.write(writer);
        self.residuals.write(writer);
        self.limits.write(writer);
    }

    #[inline(never)]
    fn read(&mut self, reader: &mut Reader<'_>) {
        reader.checked(&mut self.value, is_finite);
        read_field!(reader, &mut self.residuals, T, [R], is_finite);
        read_limits(reader, &mut self.limits);
    }
}

/// The readings by which repeats are compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally<T, const L: usize> {
    pub value: T,
    pub limits: [T; L],
}

impl<T: Float, const L: usize> Tally<T, L> {
    pub const EMPTY: Self = Self { value: T::ZERO, limits: [T::ZERO; L] };
}

impl<T: Float, const L: usize> Stored for Tally<T, L> {
    const STORED_SIZE: usize = (1 + L) * T::STORED_SIZE;

    fn write(&self, writer: &mut Writer<'_>) {
        self.value.write(writer);
        self.limits.write(writer);
    }

    fn read(&mut self, reader: &mut Reader<'_>) {
        reader.checked(&mut self.value, is_finite);
        read_limits(reader, &mut self.limits);
    }
}

fn read_limits<T: Float, const L: usize>(reader: &mut Reader<'_>, limits: &mut [T; L]) {
    read_field!(reader, limits, T, [L], is_finite);
    for limit in limits.iter_mut().skip(reader.count(Extent::L)) {
        reader.store(limit, T::of(PADDED_LIMIT));
    }
}
