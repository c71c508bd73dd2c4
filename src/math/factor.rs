//! A metric Σ = AAᵀ, held as its factor A. It knows only vectors.
//!
//! Rows and columns past the number of free parameters hold zero.

use crate::math::float::Float;
use crate::math::vector::{self, add_scaled};

pub type Matrix<T, const N: usize> = [[T; N]; N];

/// For each coordinate of a new space, the old one that it was and how many new units that had in
/// one of its own; `None` if it was fixed.
pub type Lineage<T, const N: usize> = [Option<(usize, T)>; N];

#[derive(Clone, Debug)]
pub struct Factor<T, const N: usize> {
    pub columns: Matrix<T, N>,
}

impl<T: Float, const N: usize> Factor<T, N> {
    pub const EMPTY: Self = Self { columns: [[T::ZERO; N]; N] };

    pub fn set_identity(&mut self, dimension: usize) {
        set_diagonal(&mut self.columns, dimension, T::ONE);
    }

    /// The matrix of a linear `map`.
    pub fn from_images(dimension: usize, map: impl Fn([T; N]) -> [T; N]) -> Self {
        let mut factor = Self::EMPTY;
        factor.set_identity(dimension);
        factor.columns.iter_mut().for_each(|column| *column = map(*column));
        factor
    }

    /// Becomes the factor of `metric`, divided by its own largest entry, which is returned.
    /// `None`, and no change, unless it is positive definite.
    pub fn set_shape(&mut self, metric: &Matrix<T, N>, dimension: usize) -> Option<T> {
        *self = Self::cholesky(metric, dimension)?;
        let size = self.largest_entry().at_least(T::TINY);
        self.scale(T::ONE / size);
        Some(size)
    }

    /// The Cholesky factor of `matrix`, in O(N³).
    fn cholesky(matrix: &Matrix<T, N>, dimension: usize) -> Option<Self> {
        let mut factor = Self::EMPTY;
        for j in 0..dimension.min(N) {
            let mut column = matrix[j];
            for earlier in factor.columns.iter().take(j) {
                add_scaled(&mut column, -earlier[j], earlier);
            }
            let pivot = column[j];
            vector::scale(&mut column, T::ONE / pivot.sqrt());
            column[..j].fill(T::ZERO);
            if !(pivot > matrix[j][j] * T::EPSILON && column.iter().all(|entry| entry.is_finite()))
            {
                return None;
            }
            factor.columns[j] = column;
        }
        Some(factor)
    }

    /// The inverse of `matrix`, in O(N³); `None` unless that is positive definite. It may overflow.
    pub fn invert(matrix: &Matrix<T, N>, dimension: usize) -> Option<Matrix<T, N>> {
        let mut factor = Self::cholesky(matrix, dimension)?;
        factor.invert_transpose(dimension);
        Some(factor.metric(T::ONE))
    }

    /// A lower triangular L becomes B = L⁻ᵀ, so that BBᵀ is the inverse of LLᵀ. In O(N³).
    pub fn invert_transpose(&mut self, dimension: usize) {
        // B·Lᵀ = I gives B column by column. Each takes the place of a row of L that is spent.
        for j in 0..dimension.min(N) {
            let mut column = [T::ZERO; N];
            column[j] = T::ONE;
            for (k, earlier) in self.columns.iter().enumerate().take(j) {
                for (entry, &above) in column.iter_mut().zip(earlier).take(k + 1) {
                    *entry -= earlier[j] * above;
                }
            }
            let pivot = self.columns[j][j];
            for (entry, solved) in self.columns[j].iter_mut().zip(column).take(j + 1) {
                *entry = solved / pivot;
            }
        }
        for (j, column) in self.columns.iter_mut().enumerate() {
            column.iter_mut().skip(j + 1).for_each(|entry| *entry = T::ZERO);
        }
    }

    /// `scale`·AAᵀ, in O(N³). The diagonal is raised by the worst rounding error of the sums, so
    /// that the result is positive definite however badly A is conditioned.
    pub fn metric(&self, scale: T) -> Matrix<T, N> {
        let mut metric = [[T::ZERO; N]; N];
        let terms = self.columns.iter().filter(|column| **column != [T::ZERO; N]).count();
        for (i, row) in metric.iter_mut().enumerate() {
            for column in &self.columns {
                add_scaled(row, column[i], column);
            }
            vector::scale(row, scale);
            row[i] *= T::ONE + T::count(2 * terms + 4) * T::EPSILON;
        }
        metric
    }

    pub fn column(&self, index: usize) -> &[T; N] {
        &self.columns[index.min(N - 1)]
    }

    /// How one coordinate changes along each column.
    #[inline(never)]
    pub fn row(&self, index: usize) -> [T; N] {
        core::array::from_fn(|j| self.columns[j][index.min(N - 1)])
    }

    /// Restates the metric for other coordinates. One that is gone is held still, and a new one
    /// gets a column of its own.
    pub fn inherit(&mut self, lineage: &Lineage<T, N>, old_dimension: usize, dimension: usize) {
        let mut kept = old_dimension.min(N);
        for old in 0..old_dimension.min(N) {
            if lineage.iter().flatten().all(|&(heir, _)| heir != old) {
                // All of that coordinate goes into the last column, which is dropped.
                kept = kept.saturating_sub(1);
                if let Some(normal) = mirror_onto(self.row(old), kept) {
                    self.add_outer(&self.apply(&normal), &normal.map(|entry| entry.times(-2.0)), N);
                }
                self.columns[kept.min(N - 1)] = [T::ZERO; N];
            }
        }
        for column in &mut self.columns {
            let old = *column;
            *column =
                lineage.map(|from| from.map_or(T::ZERO, |(i, rate)| old[i.min(N - 1)] * rate));
        }
        let size = self.largest_entry();
        let new = (0..N).zip(lineage).take(dimension).filter(|(_, from)| from.is_none());
        for (column, (coordinate, _)) in self.columns.iter_mut().skip(kept).zip(new) {
            column[coordinate.min(N - 1)] = if size.is_positive_normal() { size } else { T::ONE };
        }
    }

    /// A·`weights`
    pub fn apply(&self, weights: &[T; N]) -> [T; N] {
        let mut image = [T::ZERO; N];
        for (column, &weight) in self.columns.iter().zip(weights) {
            if weight != T::ZERO {
                add_scaled(&mut image, weight, column);
            }
        }
        image
    }

    /// A ← A + `image`·`weights`ᵀ
    pub fn add_outer(&mut self, image: &[T; N], weights: &[T; N], dimension: usize) {
        for (column, &weight) in self.columns.iter_mut().zip(weights).take(dimension) {
            if weight != T::ZERO {
                add_scaled(column, weight, image);
            }
        }
    }

    pub fn scale_column(&mut self, index: usize, factor: T) {
        vector::scale(&mut self.columns[index.min(N - 1)], factor);
    }

    pub fn scale(&mut self, factor: T) {
        for column in &mut self.columns {
            vector::scale(column, factor);
        }
    }

    pub fn largest_entry(&self) -> T {
        vector::largest(&self.columns.each_ref().map(vector::largest))
    }
}

#[inline(never)]
pub fn set_diagonal<T: Float, const N: usize>(
    matrix: &mut Matrix<T, N>,
    dimension: usize,
    value: T,
) {
    matrix.as_flattened_mut().fill(T::ZERO);
    for (j, column) in matrix.iter_mut().enumerate().take(dimension) {
        column[j] = value;
    }
}

/// The unit v for which Householder's reflection I − 2vvᵀ turns `vector` onto `axis`. `None` if it is
/// there already.
#[inline(never)]
pub fn mirror_onto<T: Float, const N: usize>(mut vector: [T; N], axis: usize) -> Option<[T; N]> {
    let along = core::mem::replace(vector.get_mut(axis)?, T::ZERO);
    let size = vector::largest(&vector);
    size.is_positive_normal().then_some(())?;
    vector[axis] = along;
    vector::scale(&mut vector, T::ONE / size.at_least(along.abs()));
    let length = vector::length(&vector);
    vector[axis] += length.with_sign_of(along);
    let weight = T::ONE / (length * vector[axis].abs()).times(2.0).sqrt();
    vector::scale(&mut vector, weight);
    Some(vector)
}
