//! What outlasts a fit, beside the memory and the metric.

use super::surface::Surface;
use crate::math::float::Float;
use crate::math::vector::{self, safe_length};
use crate::readings::excess;
use crate::snapshot::{is_size, stored};
use crate::tuning::choice::*;
use crate::tuning::model::{FIRST_BEND, LARGEST_SHARE};

/// One of the surfaces.
#[derive(Clone, Copy, PartialEq)]
pub enum Which {
    Limit(usize),
    /// Unless there are residuals, with the limits and bounds priced in, so that its Hessian is the Lagrangian's.
    Cost,
    Residuals,
}

#[derive(Clone, Debug)]
pub struct Knowledge<T, const N: usize, const L: usize> {
    pub cost: Surface<T>,
    pub residuals: Surface<T>,
    pub limits: [Surface<T>; L],
    /// The length, in the metric, over which the surfaces are sized.
    pub span: T,
    /// Of the trust region, and of a probe under noise.
    pub radius: T,
    pub probe: T,
    /// The curvature along each column of the metric, over c₀; 0 where it is just that.
    pub bends: [T; N],
    /// The Lagrange multipliers of the limits, and those of the bounds as a slope for each step.
    pub prices: [T; L],
    pub held: [T; N],
    /// The prices as the user is told them: under noise, averaged over many steps.
    pub quotes: [T; L],
    /// The residuals up to the last that has been other than 0.
    pub residual_count: u32,
    /// How much higher than before repeats have lately read, in σ.
    pub trend: T,
    /// A point has both failed and worked.
    pub is_flaky: bool,
    /// Where this many earlier units ended on average, in steps from the start.
    pub usual_end: [T; N],
    pub units: u8,
}

stored!(Knowledge<T; N, L> {
    cost: Surface<T>,
    residuals: Surface<T>,
    limits: Surface<T>[L],
    span: T,
    radius: T,
    probe: T,
    bends: T[N],
    prices: T[L] => is_size,
    held: T[N],
    quotes: T[L] => is_size,
    residual_count: u32,
    trend: T,
    is_flaky: bool,
    usual_end: T[N],
    units: u8,
});

impl<T: Float, const N: usize, const L: usize> Knowledge<T, N, L> {
    pub const EMPTY: Self = Self {
        cost: Surface::EMPTY,
        residuals: Surface::EMPTY,
        limits: [Surface::EMPTY; L],
        span: T::ZERO,
        radius: T::ZERO,
        probe: T::ZERO,
        bends: [T::ZERO; N],
        prices: [T::ZERO; L],
        held: [T::ZERO; N],
        quotes: [T::ZERO; L],
        residual_count: 0,
        trend: T::ZERO,
        is_flaky: false,
        usual_end: [T::ZERO; N],
        units: 0,
    };

    pub fn is_fit(&self) -> bool {
        self.residual_count > 0
    }

    /// The surface whose slopes the probes are for.
    pub fn main(&self) -> Which {
        if self.is_fit() { Which::Residuals } else { Which::Cost }
    }

    /// In the order in which they are fitted, which ends with the main one.
    pub fn all(&self) -> impl Iterator<Item = Which> + use<T, N, L> {
        let which = |index: usize| {
            if index < L {
                Which::Limit(index)
            } else if index == L {
                Which::Cost
            } else {
                Which::Residuals
            }
        };
        (0..L + 1 + usize::from(self.is_fit())).map(which)
    }

    pub fn surface(&self, which: Which) -> &Surface<T> {
        match which {
            Which::Limit(index) => self.limits.get(index).unwrap_or(&self.cost),
            Which::Cost => &self.cost,
            Which::Residuals => &self.residuals,
        }
    }

    pub fn surface_mut(&mut self, which: Which) -> &mut Surface<T> {
        match which {
            Which::Limit(index) => self.limits.get_mut(index).unwrap_or(&mut self.cost),
            Which::Cost => &mut self.cost,
            Which::Residuals => &mut self.residuals,
        }
    }

    pub fn surfaces(&mut self) -> impl Iterator<Item = &mut Surface<T>> {
        [&mut self.cost, &mut self.residuals].into_iter().chain(&mut self.limits)
    }

    /// σ of one total, near `residuals`.
    #[inline(never)]
    pub fn noise<const R: usize>(&self, residuals: &[T; R]) -> T {
        if R == 0 || !self.is_fit() {
            return self.cost.noise;
        }
        let (each, size) = (
            self.residuals.noise / T::count(self.residual_count as usize).sqrt(),
            safe_length(residuals),
        );
        // The noise's own squares scatter too, which is all that is left of σ in a perfect fit.
        safe_length(&[
            self.cost.noise,
            each * (size + size),
            each * self.residuals.noise * T::of(2.0).sqrt(),
        ])
    }

    /// How far beyond the limits these readings clearly are, each in its own unit.
    pub fn clear_excess(&self, limits: &[T; L], units: &[T; L]) -> T {
        let clear = |i: usize| limits[i] - self.limits[i].noise.times(CLEAR_BREACH);
        excess(&core::array::from_fn(clear), units)
    }

    /// Takes the multipliers of a step from a centre with these `limits`.
    pub fn follow_prices(&mut self, multipliers: [T; L], limits: &[T; L], is_hazy: bool) {
        for (i, (price, new)) in self.prices.iter_mut().zip(multipliers).enumerate() {
            let Surface { noise, steepness, .. } = self.limits[i];
            let is_near =
                -limits[i] < noise.times(NEAR_LIMIT_NOISE) + steepness.times(NEAR_LIMIT_RISE);
            // A short step may miss the limit that holds the centre back.
            if is_near && !is_hazy && multipliers == [T::ZERO; L] {
                continue;
            }
            let is_gradual = *price > T::ZERO && if new > T::ZERO { is_hazy } else { is_near };
            let next = if is_gradual { price.toward(new, T::of(PRICE_RATE)) } else { new };
            *price = if next.is_positive_normal() { next } else { T::ZERO };
            let quote = &mut self.quotes[i];
            if !is_hazy || *quote == T::ZERO || !(is_near || new > T::ZERO) {
                *quote = *price;
            } else if new.is_positive_normal() {
                *quote = quote.toward(new, T::of(QUOTE_RATE));
            }
        }
    }

    /// Sizes the surfaces over another span.
    pub fn set_span(&mut self, span: T) {
        let ratio = span / core::mem::replace(&mut self.span, span);
        if ratio.is_positive_normal() {
            self.surfaces().for_each(|surface| surface.rescale(ratio));
        }
    }

    /// Takes a far longer `radius`, over which the higher terms must be learned again.
    pub fn widen(&mut self, radius: T, curvature: T) {
        (self.radius, self.probe) = (radius, self.probe.at_least(radius.half()));
        self.set_span(radius);
        let bend = if self.is_fit() {
            T::ZERO
        } else {
            (curvature * radius * radius).at_most(T::HUGE.times(LARGEST_SHARE))
        };
        for (index, surface) in self.surfaces().enumerate().filter(|(_, surface)| surface.varies())
        {
            let bend = if index == 0 { bend } else { T::ZERO };
            surface.seed(
                surface.steepness.at_least(bend),
                bend.at_least(surface.steepness.times(FIRST_BEND)),
            );
        }
    }

    /// The metric's columns have become this many times shorter.
    pub fn restate(&mut self, factor: T) {
        let mut lengths = [self.span, self.radius, self.probe];
        vector::scale(&mut lengths, factor);
        [self.span, self.radius, self.probe] = lengths;
    }

    /// Keeps only the noise.
    pub fn forget_shape(&mut self) {
        self.surfaces().for_each(|surface| surface.seed(T::ZERO, T::ZERO));
        (self.bends, self.held) = ([T::ZERO; N], [T::ZERO; N]);
    }
}
