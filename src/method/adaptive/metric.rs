//! The metric A, whose columns reach the edge of the trust region.

use crate::math::factor::{invert, triangularize};
use crate::math::*;

/// The metric keeps the Hessian nearly diagonal, so this many of Jacobi's sweeps do. They leave a
/// correlation below the second figure alone.
const SWEEPS: usize = 2;
const CORRELATION: f32 = 0.003;
/// A trust region that is opened again is at most this many times as long as it is wide.
const LONGEST_ASPECT: f32 = 1000.0;

stored! {
    pub struct Metric<T, const N> {
        fields {
            /// The cost's curvature along each column; 0 until it is measured.
            bends: [T; N],
            columns: [[T; N]; N],
            /// The rows of A⁻¹.
            inverse: [[T; N]; N],
        }
    }
}

impl<T: Float, const N: usize> Metric<T, N> {
    getters! { &columns: Matrix<T, N>, &bends: [T; N] }

    pub fn reset(&mut self, radii: &[T; N], dimension: usize) {
        set_identity(&mut self.columns, dimension);
        set_diagonal(&mut self.inverse, dimension, &[T::ONE; N]);
        self.bends = [T::ZERO; N];
        (0..dimension.min(N)).for_each(|column| self.stretch(column, radii[column]));
    }

    pub fn set_bend(&mut self, column: usize, bend: T) {
        self.bends[column.min(N - 1)] = bend;
    }

    /// The median of the curvatures that are known, so that a cliff or an idle parameter does not set it.
    #[inline(never)]
    pub fn usual_bend(&self) -> T {
        let known = || self.bends.iter().filter(|bend| **bend > T::ZERO && bend.is_finite());
        let is_high = |own: &&T| 2 * known().filter(|bend| bend <= own).count() >= known().count();
        let usual = known().filter(is_high).fold(T::INFINITY, |least, &bend| least.at_most(bend));
        if usual.is_finite() { usual } else { T::ZERO }
    }

    /// From the metric's coordinates to steps.
    pub fn apply(&self, offset: &[T; N]) -> [T; N] {
        mix(&self.columns, offset)
    }

    /// From steps to the metric's coordinates.
    pub fn whiten(&self, steps: &[T; N]) -> [T; N] {
        times(&self.inverse, steps)
    }

    /// The length of the longest column, in steps.
    #[inline(never)]
    pub fn extent(&self) -> T {
        self.columns.iter().fold(T::TINY, |most, column| most.at_least(dot(column, column))).sqrt()
    }

    #[inline(never)]
    pub fn stretch(&mut self, column: usize, factor: T) {
        let column = column.min(N - 1);
        scale(&mut self.columns[column], factor);
        scale(&mut self.inverse[column], factor.inverse());
        self.bends[column] *= factor * factor;
    }

    /// Doubles the columns, which changes no bit of the metric, until the longest is about this many
    /// `steps`. False if it was that long.
    pub fn widen(&mut self, steps: T, dimension: usize) -> bool {
        let longest = self.extent();
        for column in 0..dimension.min(N) {
            let least = (length(&self.columns[column]) / longest)
                .at_least(T::of(1.0 / LONGEST_ASPECT))
                * steps;
            for _ in 0..u8::MAX {
                if longest + longest < steps && length(&self.columns[column]).times(2.0) < least {
                    self.stretch(column, T::of(2.0));
                }
            }
        }
        longest + longest < steps
    }

    /// Turns the columns to the eigenvectors of `hessian`, which becomes diagonal. The rows of `turn`
    /// become the new axes.
    #[inline(never)]
    pub fn diagonalize(
        &mut self,
        hessian: &mut Matrix<T, N>,
        turn: &mut Matrix<T, N>,
        dimension: usize,
    ) {
        set_identity(turn, dimension);
        for _ in 0..SWEEPS {
            for q in 1..dimension.min(N) {
                for p in 0..q {
                    let (off, own, other) = (hessian[p][q], hessian[p][p], hessian[q][q]);
                    if !(off * off > (own * other).abs().times(CORRELATION * CORRELATION)) {
                        continue;
                    }
                    let ratio = (other - own) / (off + off);
                    let root = (T::ONE + ratio * ratio).sqrt();
                    let tangent =
                        (if ratio < T::ZERO { ratio - root } else { ratio + root }).inverse();
                    let cosine = (T::ONE + tangent * tangent).sqrt().inverse();
                    for matrix in [&mut *hessian, &mut self.columns, &mut self.inverse, &mut *turn]
                    {
                        let (head, tail) = matrix.split_at_mut(q);
                        rotate(&mut head[p], &mut tail[0], cosine, tangent * cosine);
                    }
                    (hessian[p][p], hessian[q][q]) = (own - tangent * off, other + tangent * off);
                    (hessian[p][q], hessian[q][p]) = (T::ZERO, T::ZERO);
                    (0..N).for_each(|k| {
                        (hessian[k][p], hessian[k][q]) = (hessian[p][k], hessian[q][k])
                    });
                }
            }
        }
    }

    /// F, where FFᵀ estimates the inverse Hessian. A metric that `is_frozen` keeps its own shape.
    pub fn factor(&self, is_frozen: bool) -> Option<Matrix<T, N>> {
        let (usual, mut factor) = (self.usual_bend(), self.columns);
        for (column, &bend) in factor.iter_mut().zip(&self.bends) {
            let is_known = bend > T::ZERO && bend.is_finite() && !is_frozen;
            scale(column, (if is_known { bend } else { usual }).sqrt().inverse());
        }
        (usual > T::ZERO).then_some(factor)
    }

    pub fn set_factor(&mut self, factor: &Matrix<T, N>, dimension: usize) {
        let size =
            factor.as_flattened().iter().fold(T::TINY, |most, entry| most.at_least(entry.abs()));
        self.columns = *factor;
        scale(self.columns.as_flattened_mut(), size.inverse());
        triangularize(&mut self.columns, dimension);
        self.inverse = invert(&self.columns, dimension);
        self.bends = [T::ZERO; N];
        self.bends.iter_mut().take(dimension).for_each(|bend| *bend = size.inverse().squared());
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn rotate<T: Float, const N: usize>(a: &mut [T; N], b: &mut [T; N], cosine: T, sine: T) {
    in_fours(N, |i| (a[i], b[i]) = (cosine * a[i] - sine * b[i], sine * a[i] + cosine * b[i]));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snapshot::Empty;

    #[test]
    fn turning_finds_the_eigenvalues_and_keeps_the_inverse() {
        let (mut metric, mut turn) = (Metric::<f64, 2>::EMPTY, [[0.0; 2]; 2]);
        let mut hessian = [[2.0, 1.0], [1.0, 2.0]];
        metric.reset(&[3.0, 0.5], 2);
        metric.diagonalize(&mut hessian, &mut turn, 2);
        assert_eq!(hessian, [[1.0, 0.0], [0.0, 3.0]]);
        let [x, y] = metric.whiten(&metric.apply(&[1.0, 2.0]));
        assert!((x - 1.0).abs() + (y - 2.0).abs() < 1e-12);
    }
}
