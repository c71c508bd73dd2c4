//! What one experiment gives.

use arbitrary::{Result, Unstructured};

use crate::setup::Shape;
use crate::subject::{LIMITS, RESIDUALS};

/// Readings that the optimizer does not take are zeros.
#[derive(Clone, Copy, Debug, Default)]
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

    pub fn excess(&self) -> f64 {
        self.limits.into_iter().fold(0.0, f64::max)
    }
}
