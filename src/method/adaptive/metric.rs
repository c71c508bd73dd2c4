//! The default method's metric, in the user's hands.

use super::Gaits;
use super::gait::Gait;
use crate::api::error::MetricError;
use crate::math::factor::Matrix;
use crate::math::float::Float;
use crate::method::strategy::{HoldsMetric, Learns};
use crate::method::walker::Walker;
use crate::method::{Adaptive, Context, Searcher};
use crate::tuning::fit::FLATTEST_DIRECTION;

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
        if R > 0 && matches!(gaits.work.gait, Gait::Fit(_) | Gait::Standing) {
            // During a fit's first probes the curvature is still that of an earlier gait.
            let is_current = gaits.has_planes() || !gaits.is_fitting();
            let curvature = walker.curvature().filter(|_| is_current).unwrap_or(T::ZERO);
            let model = &gaits.learned.model;
            // A direction that no residual sees gets a curvature that can still be inverted.
            let least =
                model.steepness().squared() * T::EPSILON.times(FLATTEST_DIRECTION * N as f32);
            return Some(
                model.inverse_hessian(curvature.at_least(least), dimension)?.metric(T::ONE),
            );
        }
        Some(gaits.learned.factor.metric(T::ONE / walker.curvature()?))
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Searcher<T, N, Adaptive, R, L> {
    /// The standard error of each coordinate of the centre, as an estimate of the optimum.
    pub fn uncertainty(
        &self,
        residuals: &[T; R],
        context: &Context<'_, T, N, L>,
    ) -> Option<[T; N]> {
        let (learned, dimension) = (&self.strategy.learned, context.space.dimension());
        match &self.strategy.work.gait {
            Gait::Fit(_) if !self.strategy.has_planes() => None,
            Gait::Fit(fit) if R > 0 && fit.is_noisy() => {
                let curvature = self.walker.curvature().unwrap_or(T::ZERO);
                learned.model.errors_of_filter(fit, &learned.factor.columns, curvature, dimension)
            }
            Gait::Stencil(stencil) if context.noise > T::ZERO => {
                stencil.uncertainty(&learned.factor, context)
            }
            _ if R > 0 && context.noise == T::ZERO => {
                learned.model.errors_of_regression(residuals, dimension)
            }
            _ => None,
        }
    }
}
