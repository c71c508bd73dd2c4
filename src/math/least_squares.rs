//! Linear least squares by QR, one row at a time, with Gentleman's rotations, which need no square
//! root. The normal equations would square the condition number, which `f32` cannot afford.

use crate::math::factor::{Factor, Matrix};
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled};

/// Σ weight·(row·s + level)² as Σ pivotⱼ·((Us)ⱼ + levelⱼ)² and a constant, with U unit triangular.
pub struct LeastSquares<T, const N: usize> {
    pub pivots: [T; N],
    /// The rows of U, above the diagonal.
    upper: Matrix<T, N>,
    levels: [T; N],
    dimension: usize,
}

impl<T: Float, const N: usize> LeastSquares<T, N> {
    pub fn new(dimension: usize) -> Self {
        Self { pivots: [T::ZERO; N], upper: [[T::ZERO; N]; N], levels: [T::ZERO; N], dimension }
    }

    /// Adds `weight`·(`row`·s + `level`)².
    #[inline(never)]
    pub fn add(&mut self, mut weight: T, mut row: [T; N], mut level: T) {
        for j in 0..self.dimension.min(N) {
            let (entry, pivot) = (row[j], self.pivots[j]);
            let sum = pivot + weight * entry * entry;
            if entry == T::ZERO || !sum.is_positive_normal() {
                continue;
            }
            let (kept, taken) = (pivot / sum, weight * entry / sum);
            let turn = |own: &mut T, new: &mut T| {
                (*own, *new) = (kept * *own + taken * *new, *new - entry * *own)
            };
            self.upper[j]
                .iter_mut()
                .zip(&mut row)
                .skip(j + 1)
                .for_each(|(own, new)| turn(own, new));
            turn(&mut self.levels[j], &mut level);
            (self.pivots[j], weight) = (sum, weight * kept);
        }
    }

    /// Adds `damping`·|s|².
    pub fn damp(&mut self, damping: T) {
        for j in 0..self.dimension.min(N) {
            let mut axis = [T::ZERO; N];
            axis[j] = T::ONE;
            self.add(damping, axis, T::ZERO);
        }
    }

    /// Makes `factor` the B for which the sum is |w − w*|² at s = Bw, and returns w*. It must have
    /// been damped.
    #[inline(never)]
    pub fn whiten(&self, factor: &mut Factor<T, N>) -> [T; N] {
        factor.set_identity(self.dimension);
        let mut least = [T::ZERO; N];
        for (j, least) in (0..self.dimension.min(N)).zip(&mut least) {
            // Column j of U⁻¹ is final, and the later ones build on it.
            let column = factor.columns[j];
            for (later, &entry) in factor.columns.iter_mut().zip(&self.upper[j]).skip(j + 1) {
                add_scaled(later, -entry, &column);
            }
            let root = self.pivots[j].at_least(T::TINY).sqrt();
            vector::scale(&mut factor.columns[j], T::ONE / root);
            *least = -root * self.levels[j];
        }
        least
    }
}
