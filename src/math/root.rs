//! W = L⁻¹ for the Cholesky factor L of a covariance matrix, so that its inverse is WᵀW.

use crate::math::float::Float;
use crate::math::slots::Slots;

/// It is lower triangular. The first rows are the root of the first points alone.
#[derive(Clone, Debug)]
pub struct Root<T, const N: usize, const K: usize> {
    rows: Slots<Slots<T, N, K>, N, K>,
}

impl<T: Float, const N: usize, const K: usize> Root<T, N, K> {
    pub const EMPTY: Self = Self { rows: Slots::filled(Slots::ZERO) };

    /// Becomes the root of a matrix of `count` rows, each of which `fill` writes from its diagonal
    /// on. No pivot falls below the share `jitter` of the diagonal, which rounding could cause.
    ///
    /// This is Gauss's elimination on the matrix beside I, in one square: right of its diagonal a row
    /// holds Lᵀ, and each column of that is cleared once it has served.
    #[inline(always)]
    pub fn factorize(
        &mut self,
        count: usize,
        jitter: T,
        fill: impl Fn(usize, &mut Slots<T, N, K>),
    ) {
        let (mut weights, mut sum) = (Slots::ZERO, Slots::ZERO);
        for i in 0..count {
            fill(i, &mut self.rows[i]);
            for (rows, weights) in
                self.rows.parts_mut(0..i).into_iter().zip(weights.parts_mut(0..i))
            {
                for (row, weight) in rows.iter_mut().zip(weights) {
                    *weight = core::mem::replace(&mut row[i], T::ZERO);
                }
            }
            let diagonal = self.rows[i][i];
            let pivot = diagonal - weights.dot(&weights, i);
            if pivot.at_least(T::ZERO) == T::ZERO {
                let most = diagonal.sqrt();
                weights.first_mut(i).for_each(|weight| *weight = weight.capped(most));
            }
            let factor = T::ONE / pivot.at_least(diagonal * jitter).at_least(T::TINY).sqrt();
            sum.mix(count, (&self.rows, i), &weights, 0..i);
            let row = &mut self.rows[i];
            row.each_with(&sum, 0..i, |own, &sum| *own = -factor * sum);
            row.each_with(&sum, i..count, |own, &sum| *own = (*own - sum) * factor);
            row[i] = factor;
        }
    }

    /// Each column of `values` becomes W times itself.
    #[inline(never)]
    pub fn whiten<const D: usize>(&self, values: &mut Slots<[T; D], N, K>, count: usize) {
        for i in (0..count).rev() {
            values[i] =
                values.weighted_sum(&self.rows[i], 0..i + 1, |value, &weight| (value, weight));
        }
    }

    /// Each column of `values` becomes Wᵀ times itself.
    #[inline(never)]
    pub fn colour<const D: usize>(&self, values: &mut Slots<[T; D], N, K>, count: usize) {
        for i in 0..count {
            values[i] = values.weighted_sum(&self.rows, i..count, |value, row| (value, row[i]));
        }
    }

    /// |W·`column`|²: how much of a variance the points explain, given its covariances with them.
    #[inline(never)]
    pub fn explained(&self, column: &Slots<T, N, K>, count: usize) -> T {
        (0..count).fold(T::ZERO, |sum, i| sum + self.rows[i].dot(column, i + 1).squared())
    }

    /// The diagonal of the inverse.
    pub fn precisions(&self, count: usize) -> Slots<T, N, K> {
        let mut sums = Slots::ZERO;
        (0..count).for_each(|i| {
            sums.each_with(&self.rows[i], 0..i + 1, |sum, &entry| *sum += entry * entry)
        });
        sums
    }

    /// The `index`-th row of the inverse, left of its diagonal.
    #[inline(never)]
    pub fn inverse_row(&self, index: usize, count: usize, row: &mut Slots<T, N, K>) {
        let mut column = Slots::ZERO;
        column.each_with(&self.rows, index..count, |entry, later| *entry = later[index]);
        row.mix(index, (&self.rows, count), &column, index..count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_solves_a_system_that_spans_both_parts_of_its_rows() {
        const COUNT: usize = 21;
        let entry = |i: usize, j: usize| 0.8_f64.powi(i.abs_diff(j) as i32);
        let (mut root, mut row) = (Root::<f64, 2, 3>::EMPTY, Slots::ZERO);
        root.factorize(COUNT, 0.0, |i, row| (i..COUNT).for_each(|j| row[j] = entry(i, j)));
        let mut values = Slots::filled([0.0]);
        (0..COUNT).for_each(|i| values[i] = [(0..COUNT).map(|j| entry(i, j) * j as f64).sum()]);
        root.whiten(&mut values, COUNT);
        root.colour(&mut values, COUNT);
        assert!((0..COUNT).all(|i| (values[i][0] - i as f64).abs() < 1e-10));
        // The inverse of this matrix is tridiagonal.
        root.inverse_row(18, COUNT, &mut row);
        assert!(row[16].abs() < 1e-12 && (row[17] + 0.8 / 0.36).abs() < 1e-12);
        assert!((root.precisions(COUNT)[18] - 1.64 / 0.36).abs() < 1e-12);
    }
}
