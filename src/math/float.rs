//! The two float types, and the arithmetic that the library needs of them.

use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use {crate::snapshot::Stored, core::fmt::Debug, libm::Libm};

/// `f32` or `f64`: the type of parameters and costs, and of all arithmetic on them.
///
/// This trait is sealed. Generic code may use its arithmetic operators.
pub trait Float: Real + Copy + Debug + PartialOrd + Send + Sync + 'static {}

// Users can reach the operators through `Float`, so none may be taken away.
pub(crate) trait Real:
    Copy
    + Stored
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
    const LOWEST: Self;
    const INFINITY: Self;

    fn of(constant: f32) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn ln(self) -> Self;
    fn exp(self) -> Self;
    fn floor(self) -> Self;

    /// A square root of a positive number that may be 0.2% off, and with `micromath` 6%. It takes a
    /// tenth of the flash of `sqrt`, which only the default method links.
    fn rough_sqrt(self) -> Self;

    /// The same to about a rounding, by two of Heron's steps.
    #[inline(never)]
    fn fine_sqrt(self) -> Self {
        (0..2).fold(self.rough_sqrt(), |root, _| (root + self / root).half())
    }

    fn count(count: impl Into<usize>) -> Self {
        Self::of(count.into() as f32)
    }

    fn times(self, constant: f32) -> Self {
        self * Self::of(constant)
    }

    fn half(self) -> Self {
        self.times(0.5)
    }

    fn squared(self) -> Self {
        self * self
    }

    fn inverse(self) -> Self {
        Self::ONE / self
    }

    fn is_finite(self) -> bool {
        self.abs() < Self::INFINITY
    }

    /// NaN becomes `lowest`.
    #[cfg_attr(target_os = "none", inline(never))]
    fn at_least(self, lowest: Self) -> Self {
        if self > lowest { self } else { lowest }
    }

    /// NaN becomes `highest`.
    #[cfg_attr(target_os = "none", inline(never))]
    fn at_most(self, highest: Self) -> Self {
        if self < highest { self } else { highest }
    }

    /// NaN becomes `lowest`. Unlike `clamp`, it cannot panic.
    #[cfg_attr(target_os = "none", inline(never))]
    fn within(self, lowest: Self, highest: Self) -> Self {
        let raised = if self > lowest { self } else { lowest };
        if raised < highest { raised } else { highest }
    }

    fn toward(self, goal: Self, share: Self) -> Self {
        self + (goal - self) * share
    }

    fn power(self, exponent: f32) -> Self {
        self.ln().times(exponent).exp()
    }
}

macro_rules! real {
    ($float:ident, $rough_sqrt:expr) => {
        impl Float for $float {}

        impl Real for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const EPSILON: Self = $float::EPSILON;
            const TINY: Self = $float::MIN_POSITIVE;
            const HUGE: Self = $float::MAX;
            const LOWEST: Self = $float::MIN;
            const INFINITY: Self = $float::INFINITY;

            #[inline(always)]
            fn of(constant: f32) -> Self {
                constant.into()
            }
            #[inline(always)]
            fn abs(self) -> Self {
                $float::abs(self)
            }
            #[inline(never)]
            fn sqrt(self) -> Self {
                Libm::<Self>::sqrt(self)
            }
            fn ln(self) -> Self {
                Libm::<Self>::log(self)
            }
            fn exp(self) -> Self {
                Libm::<Self>::exp(self)
            }
            fn floor(self) -> Self {
                Libm::<Self>::floor(self)
            }
            fn rough_sqrt(self) -> Self {
                $rough_sqrt(self)
            }
        }
    };
}

real!(f32, rough_sqrt);
real!(f64, Real::sqrt);

#[cfg(feature = "micromath")]
fn rough_sqrt(square: f32) -> f32 {
    micromath::F32(square).sqrt().0
}

/// Halves the exponent, and takes one of Heron's steps.
#[cfg(not(feature = "micromath"))]
#[cfg_attr(target_os = "none", inline(never))]
fn rough_sqrt(square: f32) -> f32 {
    let guess = f32::from_bits((square.to_bits() >> 1) + (1.0_f32.to_bits() >> 1));
    0.5 * (guess + square / guess)
}
