//! Where a pursuit's directions come from.

use crate::prelude::*;

pub(crate) trait Directions<T: Float, const N: usize>:
    Stored + Clone + core::fmt::Debug + Send + Sync
{
    const LEARNS: bool = false;

    fn clear(&mut self, _dimension: usize) {}

    /// Turns a draw from N(0, I) into one from a multiple of N(0, Σ).
    fn colour(&mut self, _draw: &mut [T; N], _dimension: usize) {}

    /// Whether to spend two evaluations on the curvature along a uniform direction, before a line.
    fn wants_curvature(&self, _on_demand: bool, _dimension: usize) -> bool {
        false
    }

    /// Takes the curvature along a `unit` vector: one that was wanted, or one that a line met.
    fn learn(&mut self, _unit: &[T; N], _curvature: T, _was_wanted: bool, _dimension: usize) {}

    /// F, where FFᵀ is Σ.
    fn factor(&self, _dimension: usize) -> Option<Matrix<T, N>> {
        None
    }

    fn set_factor(&mut self, _factor: &Matrix<T, N>, _dimension: usize) {}

    fn set_hessian(&mut self, _hessian: &Matrix<T, N>) {}
}

/// N(0, I), which has no state.
pub type Uniform = [u8; 0];

impl<T: Float, const N: usize> Directions<T, N> for Uniform {}

stored! {
    /// N(0, AAᵀ), with the user's A.
    pub struct Fixed<T, const N> {
        fields {
            columns: [[T; N]; N],
        }
    }
}

impl<T: Float, const N: usize> Directions<T, N> for Fixed<T, N> {
    fn clear(&mut self, dimension: usize) {
        set_identity(&mut self.columns, dimension);
    }

    fn colour(&mut self, draw: &mut [T; N], _: usize) {
        *draw = mix(&self.columns, draw);
    }

    fn factor(&self, _: usize) -> Option<Matrix<T, N>> {
        Some(self.columns)
    }

    fn set_factor(&mut self, factor: &Matrix<T, N>, _: usize) {
        (self.columns, _) = with_unit_peak(factor);
    }
}
