//! The standard errors of a fit's parameters.

use super::{Fit, Model};
use crate::math::factor::Matrix;
use crate::math::float::Float;
use crate::math::vector::{self, dot};
use crate::tuning::fit::{BEND, UNSEEN_ERROR, UNSEEN_ROUNDINGS, UNSEEN_SLOPE};

impl<T: Float, const N: usize, const R: usize> Model<T, N, R> {
    /// For residuals that repeat exactly, the usual s²(JᵀJ)⁻¹: their own scatter about the fit is
    /// the only sign of error.
    pub fn errors_of_regression(&self, residuals: &[T; R], dimension: usize) -> Option<[T; N]> {
        let count =
            (0..R).filter(|&i| residuals[i] != T::ZERO || self.slopes[i] != [T::ZERO; N]).count();
        let freedom = count.checked_sub(dimension).filter(|&freedom| freedom > 0)?;
        let deviation = (dot(residuals, residuals).times(2.0) / T::count(freedom)).sqrt();
        let (factor, steepness) = (self.inverse_hessian(T::ZERO, dimension)?, self.steepness());
        Some(core::array::from_fn(|i| {
            let size = vector::safe_length(&factor.row(i));
            let is_unseen = size * steepness * T::EPSILON.times(UNSEEN_ROUNDINGS) > T::ONE;
            (size * deviation).at_least(if is_unseen { T::of(UNSEEN_ERROR) } else { T::ZERO })
        }))
    }

    /// For noisy residuals: the error of the levels, and that of the slopes times the misfit.
    pub fn errors_of_filter(
        &self,
        fit: &Fit<T>,
        doubt: &Matrix<T, N>,
        cost_curvature: T,
        dimension: usize,
    ) -> Option<[T; N]> {
        let factor = self.inverse_hessian(cost_curvature, dimension)?;
        let curvature = self.steepness().times(BEND) / T::count(dimension).sqrt();
        // The variance of one residual for each unit of doubt.
        let unit = curvature.squared() / self.count();
        Some(core::array::from_fn(|i| {
            let row = factor.row(i);
            let (own, response) = (dot(&row, &row).times(2.0), factor.apply(&row));
            let slopes =
                (0..N).fold(T::ZERO, |sum, j| sum + response[j] * dot(&doubt[j], &response));
            // The gradient of Σ residual² is 2Jᵀr.
            let variance = unit * (fit.level_doubt * own + (self.squares() * slopes).times(4.0));
            let is_unseen = (own * curvature.squared() * doubt[i][i]).times(UNSEEN_SLOPE) > T::ONE;
            variance.sqrt().at_least(if is_unseen { T::of(UNSEEN_ERROR) } else { T::ZERO })
        }))
    }
}
