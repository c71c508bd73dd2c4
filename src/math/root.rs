//! W = L⁻¹ for the Cholesky factor L of a covariance matrix, so that its inverse is WᵀW.

use crate::math::float::Float;
use crate::math::slots::Slots;
use crate::math::vector::add_scaled;

/// Only the lower triangle is used. The first rows are the root of the first points alone.
#[derive(Clone, Debug)]
pub struct Root<T, const N: usize, const K: usize> {
    rows: Slots<Slots<T, N, K>, N, K>,
}

impl<T: Float, const N: usize, const K: usize> Root<T, N, K> {
    pub const EMPTY: Self = Self { rows: Slots::filled(Slots::ZERO) };

    /// Takes the matrix's `index`-th row, up to its diagonal, after those before it. No pivot falls
    /// below the share `jitter` of the diagonal, which rounding could cause.
    #[inline(never)]
    pub fn add_row(&mut self, index: usize, row: &mut Slots<T, N, K>, jitter: T) {
        let diagonal = row[index];
        let most = diagonal.sqrt();
        for j in 0..index {
            // Until the inversion, the diagonal holds its reciprocal.
            let earlier = &self.rows[j];
            row[j] = ((row[j] - row.dot(earlier, j)) * earlier[j]).at_most(most).at_least(-most);
        }
        let pivot = (diagonal - row.dot(row, index)).at_least(diagonal * jitter).at_least(T::TINY);
        row[index] = T::ONE / pivot.sqrt();
        self.rows[index].each_with(row, index + 1, |own, &new| *own = new);
    }

    /// Turns the `count` rows of L into those of W.
    #[inline(never)]
    pub fn invert(&mut self, count: usize) {
        let mut sum = Slots::ZERO;
        for i in 1..count {
            sum.first_mut(i).for_each(|entry| *entry = T::ZERO);
            for j in 0..i {
                sum.add_scaled(self.rows[i][j], &self.rows[j], j + 1);
            }
            let factor = -self.rows[i][i];
            self.rows[i].each_with(&sum, i, |own, &sum| *own = factor * sum);
        }
    }

    /// Each column of `values` becomes W times itself.
    #[inline(never)]
    pub fn whiten<const D: usize>(&self, values: &mut Slots<[T; D], N, K>, count: usize) {
        for i in (0..count).rev() {
            let mut sum = [T::ZERO; D];
            for (weights, values) in self.rows[i].parts(i + 1).into_iter().zip(values.parts(i + 1))
            {
                weights
                    .iter()
                    .zip(values)
                    .for_each(|(&weight, value)| add_scaled(&mut sum, weight, value));
            }
            values[i] = sum;
        }
    }

    /// Each column of `values` becomes Wᵀ times itself.
    #[inline(never)]
    pub fn colour<const D: usize>(&self, values: &mut Slots<[T; D], N, K>, count: usize) {
        for i in 0..count {
            let white = core::mem::replace(&mut values[i], [T::ZERO; D]);
            values.each_with(&self.rows[i], i + 1, |value, &weight| {
                add_scaled(value, weight, &white)
            });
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
            sums.each_with(&self.rows[i], i + 1, |sum, &entry| *sum += entry * entry)
        });
        sums
    }

    /// The `index`-th row of the inverse, up to its diagonal.
    #[inline(never)]
    pub fn inverse_row(&self, index: usize, count: usize, row: &mut Slots<T, N, K>) {
        row.first_mut(index + 1).for_each(|entry| *entry = T::ZERO);
        for later in (index..count).map(|k| &self.rows[k]) {
            row.add_scaled(later[index], later, index + 1);
        }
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
        for i in 0..COUNT {
            (0..=i).for_each(|j| row[j] = entry(i, j));
            root.add_row(i, &mut row, 0.0);
        }
        root.invert(COUNT);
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
