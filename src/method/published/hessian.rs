//! The Hessian estimate X of D. Leventhal and A. S. Lewis, *Randomized Hessian estimation and
//! directional search*, 2011, and directions from N(0, X⁻¹).
//!
//! X is often indefinite. Clipping its eigenvalues would take an eigendecomposition in each step, so
//! only the sampling is repaired: with X = LDLᵀ, directions come from L|D|Lᵀ.

use {super::directions::Directions, crate::prelude::*};

/// A curvature within this factor of X agrees with it. One false direction shifts it by only 1/N.
const AGREEMENT: f32 = 1.2;

stored! {
    pub struct Hessian<T, const N> {
        fields {
            /// False while X is the identity, which has no unit of cost.
            is_scaled: bool,
            /// Measured curvatures running that agreed with X.
            agreements: u32,
            entries: [[T; N]; N],
        }
    }
}

impl<T: Float, const N: usize> Hessian<T, N> {
    pub fn estimate(&self) -> Option<&Matrix<T, N>> {
        self.is_scaled.then_some(&self.entries)
    }

    /// Visits each entry, with that of vvᵀ.
    fn each(&mut self, v: &[T; N], visit: &mut impl FnMut(&mut T, T)) {
        for (row, &own) in self.entries.iter_mut().zip(v) {
            row.iter_mut().zip(v).for_each(|(entry, &other)| visit(entry, own * other));
        }
    }

    /// Turns each of the `draws` into L⁻ᵀ|D/d|^(−½) times itself, and returns d, the largest diagonal
    /// entry. L stands below the diagonal meanwhile, so that no second matrix is needed.
    #[inline(never)]
    fn whiten(&mut self, draws: &mut [[T; N]], dimension: usize) -> T {
        let (x, n, mut pivots) = (&mut self.entries, dimension.min(N), filled::<T, N>(T::ZERO));
        let largest = (0..n).fold(T::TINY, |most, i| most.at_least(x[i][i].abs()));
        for j in 0..n {
            for i in j..n {
                let rest = (0..j).fold(x[j][i], |rest, k| rest - x[i][k] * pivots[k] * x[j][k]);
                if i > j {
                    x[i][j] = rest / pivots[j];
                } else {
                    let least = largest * T::EPSILON;
                    pivots[j] = if rest.abs() > least { rest } else { least };
                }
            }
        }
        for j in (0..N).rev().filter(|&j| j < n) {
            for draw in &mut *draws {
                draw[j] *= (largest / pivots[j].abs()).fine_sqrt();
                draw[j] = (j + 1..N).fold(draw[j], |rest, i| rest - x[i][j] * draw[i]);
            }
            (j + 1..N).for_each(|i| x[i][j] = x[j][i]);
        }
        largest
    }
}

impl<T: Float, const N: usize> Directions<T, N> for Hessian<T, N> {
    const LEARNS: bool = true;

    fn clear(&mut self, dimension: usize) {
        set_identity(&mut self.entries, dimension);
        (self.is_scaled, self.agreements) = (false, 0);
    }

    fn colour(&mut self, draw: &mut [T; N], dimension: usize) {
        self.whiten(core::slice::from_mut(draw), dimension);
    }

    /// On demand, it is not once two rounds of lines have agreed with X.
    fn wants_curvature(&self, on_demand: bool, dimension: usize) -> bool {
        !on_demand || (self.agreements as usize) < 2 * (dimension + 4)
    }

    /// X ← X + (c − vᵀXv)·vvᵀ
    fn learn(&mut self, unit: &[T; N], curvature: T, was_wanted: bool, dimension: usize) {
        if was_wanted && !self.is_scaled && curvature.abs() > T::TINY {
            set_diagonal(&mut self.entries, dimension, curvature.abs());
            self.is_scaled = true;
        }
        let mut expected = T::ZERO;
        self.each(unit, &mut |entry, weight| expected += *entry * weight);
        let (ratio, miss) = (curvature / expected, curvature - expected);
        let agrees = ratio > T::of(1.0 / AGREEMENT) && ratio < T::of(AGREEMENT);
        self.agreements = if agrees { self.agreements.saturating_add(1) } else { 0 };
        if was_wanted && self.is_scaled && miss.times(1e3).is_finite() {
            self.each(unit, &mut |entry, weight| *entry += miss * weight);
        }
    }

    fn factor(&self, dimension: usize) -> Option<Matrix<T, N>> {
        let mut factor = [[T::ZERO; N]; N];
        set_identity(&mut factor, dimension);
        let largest = self.clone().whiten(&mut factor, dimension);
        scale(factor.as_flattened_mut(), largest.sqrt().inverse());
        self.is_scaled.then_some(factor)
    }

    fn set_factor(&mut self, factor: &Matrix<T, N>, dimension: usize) {
        self.set_hessian(&expand(&dual(factor, dimension)));
    }

    fn set_hessian(&mut self, hessian: &Matrix<T, N>) {
        (self.entries, self.is_scaled, self.agreements) = (*hessian, true, 0);
    }
}
