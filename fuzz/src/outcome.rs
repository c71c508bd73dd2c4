//! What one experiment gives.

use arbitrary::{Result, Unstructured};
use kit::tuner::Reply;

use crate::setup::Shape;
use crate::subject::{LIMITS, RESIDUALS};

const SUM_ROUNDINGS: f64 = 8.0;

/// Readings that the optimizer does not take are zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    pub cost: f64,
    pub residuals: [f64; RESIDUALS],
    pub limits: [f64; LIMITS],
}

impl Outcome {
    pub fn draw(input: &mut Unstructured, shape: Shape) -> Result<Self> {
        let mut outcome = Self { cost: shape.width.draw(input)?, ..Self::default() };
        let residuals = outcome.residuals.iter_mut().take(shape.residuals);
        for reading in residuals.chain(outcome.limits.iter_mut().take(shape.limits)) {
            *reading = shape.width.draw(input)?;
        }
        Ok(outcome)
    }

    /// As an optimizer of this shape receives it.
    pub fn fitted(mut self, shape: Shape) -> Self {
        self.residuals[shape.residuals..].fill(0.0);
        self.limits[shape.limits..].fill(0.0);
        self.map(|reading| shape.width.round(reading))
    }

    pub fn reply(&self) -> Reply {
        Reply { cost: self.cost, residuals: self.residuals.into(), limits: self.limits.into() }
    }

    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        let (residuals, limits) = (self.residuals.map(&change), self.limits.map(&change));
        Self { cost: change(self.cost), residuals, limits }
    }

    pub fn is_finite(&self) -> bool {
        self.residuals.iter().chain(&self.limits).chain([&self.cost]).all(|x| x.is_finite())
    }

    pub fn squares(&self) -> f64 {
        self.residuals.iter().map(|residual| residual * residual).sum()
    }

    /// Whether `value` is its total. The library adds the squares in an order of its own.
    pub fn has_total(&self, value: f64, shape: Shape) -> bool {
        (value - (self.cost + self.squares())).abs() <= self.rounding(shape)
    }

    pub fn rounding(&self, shape: Shape) -> f64 {
        let of = |size: f64| (size * shape.width.epsilon() + shape.width.tiny()) * SUM_ROUNDINGS;
        if shape.residuals == 0 { 0.0 } else { of(self.cost.abs()) + of(self.squares()) }
    }

    pub fn meets_limits(&self) -> bool {
        self.limits.iter().all(|&limit| limit <= 0.0)
    }
}
