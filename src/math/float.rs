//! The two float types, and the arithmetic that the library needs of them.

use core::fmt::Debug;
use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

/// `f32` or `f64`: the type of parameters and costs, and of all arithmetic on them.
///
/// This trait is sealed. Generic code may use its arithmetic operators.
pub trait Float: Real + Copy + Debug + PartialOrd + Send + Sync + 'static {}

// Users can reach the operators through `Float`, so none may be taken away.
pub(crate) trait Real:
    Copy
    + Debug
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
{
    const ZERO: Self;
    const ONE: Self;
    const EPSILON: Self;
    /// The smallest positive normal number.
    const TINY: Self;
    const HUGE: Self;
    const INFINITY: Self;

    fn of(constant: f32) -> Self;
    /// The bit pattern, zero-extended.
    fn bits(self) -> u64;
    fn of_bits(bits: u64) -> Self;
    fn abs(self) -> Self;
    fn is_nan(self) -> bool;
    fn is_finite(self) -> bool;
    fn sqrt(self) -> Self;
    /// A square root that may be 6% off, for where that only bends a direction or a step length.
    fn rough_sqrt(self) -> Self;
    fn ln(self) -> Self;
    fn exp(self) -> Self;
    fn floor(self) -> Self;

    #[inline]
    fn count(count: usize) -> Self {
        Self::of(count as f32)
    }

    #[inline]
    fn squared(self) -> Self {
        self * self
    }

    #[inline]
    fn half(self) -> Self {
        self * Self::of(0.5)
    }

    #[inline]
    fn times(self, constant: f32) -> Self {
        self * Self::of(constant)
    }

    /// NaN becomes `lowest`.
    #[inline]
    fn at_least(self, lowest: Self) -> Self {
        if self > lowest { self } else { lowest }
    }

    /// NaN becomes `highest`.
    #[inline]
    fn at_most(self, highest: Self) -> Self {
        if self < highest { self } else { highest }
    }

    /// NaN becomes `lowest`, which also wins if the limits cross. Unlike `clamp`, it cannot panic.
    #[inline(never)] // Its many copies would take 360 bytes of flash.
    fn within(self, lowest: Self, highest: Self) -> Self {
        if self > highest { highest } else { self }.at_least(lowest)
    }

    /// Held within ±`limit`.
    #[inline]
    fn capped(self, limit: Self) -> Self {
        self.within(-limit, limit)
    }

    /// This `share` of the way to `goal`.
    #[inline]
    fn toward(self, goal: Self, share: Self) -> Self {
        self + (goal - self) * share
    }

    #[inline]
    fn with_sign_of(self, other: Self) -> Self {
        if other < Self::ZERO { -self } else { self }
    }

    /// Positive, finite and not subnormal, so that it is safe to divide by.
    #[inline]
    fn is_positive_normal(self) -> bool {
        self >= Self::TINY && self <= Self::HUGE
    }
}

#[cfg(feature = "micromath")]
#[inline]
fn rough_sqrtf(value: f32) -> f32 {
    micromath::F32(value).sqrt().0
}

#[cfg(not(feature = "micromath"))]
use libm::sqrtf as rough_sqrtf;

macro_rules! real {
    ($float:ident, $sqrt:path, $rough_sqrt:path, $ln:path, $exp:path, $floor:path) => {
        impl Float for $float {}

        impl Real for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const EPSILON: Self = $float::EPSILON;
            const TINY: Self = $float::MIN_POSITIVE;
            const HUGE: Self = $float::MAX;
            const INFINITY: Self = $float::INFINITY;

            #[inline(always)]
            fn of(constant: f32) -> Self {
                constant.into()
            }
            #[inline]
            fn bits(self) -> u64 {
                self.to_bits().into()
            }
            #[inline]
            fn of_bits(bits: u64) -> Self {
                $float::from_bits(bits as _)
            }
            #[inline]
            fn is_nan(self) -> bool {
                $float::is_nan(self)
            }
            #[inline]
            fn abs(self) -> Self {
                $float::abs(self)
            }
            #[inline]
            fn is_finite(self) -> bool {
                $float::is_finite(self)
            }
            #[inline]
            fn sqrt(self) -> Self {
                $sqrt(self)
            }
            #[inline]
            fn rough_sqrt(self) -> Self {
                $rough_sqrt(self)
            }
            #[inline]
            fn ln(self) -> Self {
                $ln(self)
            }
            #[inline]
            fn exp(self) -> Self {
                $exp(self)
            }
            #[inline]
            fn floor(self) -> Self {
                $floor(self)
            }
        }
    };
}

real!(f32, libm::sqrtf, rough_sqrtf, libm::logf, libm::expf, libm::floorf);
real!(f64, libm::sqrt, libm::sqrt, libm::log, libm::exp, libm::floor);
