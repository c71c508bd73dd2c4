//! A metric Σ = AAᵀ, held as its factor A. It knows only vectors.
//!
//! Rows and columns past the number of free parameters hold zero.

use crate::api::error::MetricError;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled};
use crate::snapshot::{Reader, Stored, Writer};

pub type Matrix<T, const N: usize> = [[T; N]; N];

/// No entry of a stored factor is larger; updates stay far below it.
const LARGEST_ENTRY: f32 = 1e15;

#[derive(Clone, Debug)]
pub struct Factor<T, const N: usize> {
    columns: Matrix<T, N>,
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
    /// An error changes nothing.
    pub fn set_shape(&mut self, metric: &Matrix<T, N>, dimension: usize) -> Result<T, MetricError> {
        *self = Self::cholesky(metric, dimension)?;
        let size = self.largest_entry().at_least(T::TINY);
        self.scale(T::ONE / size);
        Ok(size)
    }

    /// The Cholesky factor of `matrix`, in O(N³).
    fn cholesky(matrix: &Matrix<T, N>, dimension: usize) -> Result<Self, MetricError> {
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
                return Err(MetricError::NotPositiveDefinite);
            }
            factor.columns[j] = column;
        }
        Ok(factor)
    }

    /// The inverse of a positive definite `matrix`, in O(N³).
    pub fn invert(matrix: &Matrix<T, N>, dimension: usize) -> Result<Matrix<T, N>, MetricError> {
        let lower = Self::cholesky(matrix, dimension)?.columns;
        // With matrix = LLᵀ, the inverse is BBᵀ for B = L⁻ᵀ, and B·Lᵀ = I gives B column by column.
        let mut inverse = Self::EMPTY;
        for j in 0..dimension.min(N) {
            let mut column = [T::ZERO; N];
            column[j] = T::ONE;
            for (earlier, lower) in inverse.columns.iter().zip(&lower).take(j) {
                add_scaled(&mut column, -lower[j], earlier);
            }
            vector::scale(&mut column, T::ONE / lower[j][j]);
            inverse.columns[j] = column;
        }
        let inverse = inverse.metric(T::ONE);
        let is_finite = inverse.as_flattened().iter().all(|entry| entry.is_finite());
        if is_finite { Ok(inverse) } else { Err(MetricError::NotFinite) }
    }

    /// `scale`·AAᵀ, in O(N³). The diagonal is raised by the worst rounding error of the sums, so
    /// that the result is positive definite however badly A is conditioned.
    pub fn metric(&self, scale: T) -> Matrix<T, N> {
        let mut metric = [[T::ZERO; N]; N];
        for (i, row) in metric.iter_mut().enumerate() {
            for column in &self.columns {
                add_scaled(row, column[i], column);
            }
            vector::scale(row, scale);
            row[i] *= T::ONE + T::count(2 * N + 4) * T::EPSILON;
        }
        metric
    }

    pub fn column(&self, index: usize) -> &[T; N] {
        &self.columns[index.min(N - 1)]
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
        vector::largest(self.columns.as_flattened())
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

impl<T: Float, const N: usize> Stored for Factor<T, N> {
    const STORED_SIZE: usize = N * N * T::SIZE;

    fn write(&self, writer: &mut Writer<'_>) {
        self.columns.iter().for_each(|&column| writer.put(column));
    }

    fn read(&mut self, reader: &mut Reader<'_>) {
        for (j, column) in self.columns.iter_mut().enumerate() {
            let stored: [T; N] = reader.take();
            let rows = if j < reader.dimension() { reader.dimension() } else { 0 };
            reader.require(crate::snapshot::is_padded_within(&stored, rows, T::of(LARGEST_ENTRY)));
            reader.store(column, stored);
        }
    }
}
