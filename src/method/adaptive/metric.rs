//! The default method's metric, in the user's hands.

use super::Gaits;
use super::gait::Gait;
use crate::api::error::MetricError;
use crate::math::factor::Matrix;
use crate::math::float::Float;
use crate::method::strategy::{HoldsMetric, Learns};
use crate::method::walker::Walker;
use crate::method::{Adaptive, Context, Searcher};

impl HoldsMetric for Adaptive {
    fn set_metric<T: Float, const N: usize, const L: usize>(
        gaits: &mut Gaits<T, N, 0, L>,
        walker: &mut Walker<T, N, L>,
        metric: &Matrix<T, N>,
        dimension: usize,
    ) -> Result<(), MetricError> {
        let size = gaits
            .learned
            .factor
            .set_shape(metric, dimension)
            .ok_or(MetricError::NotPositiveDefinite)?;
        walker.set_curvature(T::ONE / size / size);
        Ok(())
    }
}

impl Learns for Adaptive {
    fn metric<T: Float, const N: usize, const R: usize, const L: usize>(
        gaits: &Gaits<T, N, R, L>,
        walker: &Walker<T, N, L>,
        dimension: usize,
    ) -> Option<Matrix<T, N>> {
        let _ = dimension;
        Some(gaits.learned.factor.metric(T::ONE / walker.curvature()?))
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Searcher<T, N, Adaptive, R, L> {
    /// The standard error of each coordinate of the centre, as an estimate of the optimum.
    pub fn uncertainty(&self, context: &Context<'_, T, N, L>) -> Option<[T; N]> {
        match &self.strategy.work.gait {
            Gait::Stencil(stencil) if context.noise > T::ZERO => {
                stencil.uncertainty(&self.strategy.learned.factor, context)
            }
            _ => None,
        }
    }
}
