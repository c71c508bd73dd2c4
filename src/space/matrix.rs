//! Symmetric matrices between the user's units and coordinates, linearized at one position.

use super::{Axis, Space};
use crate::api::error::MetricError;
use crate::math::factor::Matrix;
use crate::math::float::Float;

impl<T: Float, const N: usize> Space<T, N> {
    /// A metric in the user's units, with zeros for fixed parameters; `None` on overflow.
    pub fn export_metric(&self, position: &[T; N], metric: &Matrix<T, N>) -> Option<Matrix<T, N>> {
        self.export(position, metric, |entry, rate| entry * rate)
    }

    /// Like `export_metric`, for the inverse of a metric.
    pub fn export_hessian(
        &self,
        position: &[T; N],
        hessian: &Matrix<T, N>,
    ) -> Option<Matrix<T, N>> {
        self.export(position, hessian, |entry, rate| entry / rate)
    }

    /// One number for each parameter from one for each coordinate, with zeros for fixed parameters.
    pub fn unpack(&self, packed: &[T; N]) -> [T; N] {
        let mut unpacked = [T::ZERO; N];
        for (axis, &entry) in self.free().iter().zip(packed) {
            if let Some(slot) = unpacked.get_mut(axis.index()) {
                *slot = entry;
            }
        }
        unpacked
    }

    /// Lengths in the user's units from lengths in steps, with zeros for fixed parameters.
    pub fn export_lengths(&self, position: &[T; N], steps: &[T; N]) -> [T; N] {
        let mut lengths = *steps;
        for ((axis, &coordinate), length) in self.free().iter().zip(position).zip(&mut lengths) {
            *length = (*length * axis.rate(axis.value_at(coordinate))).at_most(T::HUGE);
        }
        self.unpack(&lengths)
    }

    /// The block of the free parameters, in coordinates. One that was fixed when the metric was
    /// read has only zeros there, and is given the mean of the others.
    pub fn import_metric(
        &self,
        position: &[T; N],
        metric: &Matrix<T, N>,
    ) -> Result<Matrix<T, N>, MetricError> {
        let mut packed = [[T::ZERO; N]; N];
        self.for_each_pair(position, |(i, j), (row, column), (rate_i, rate_j)| {
            packed[i][j] = metric[row][column] / rate_i / rate_j;
        });
        if !is_finite(metric) || !is_finite(&packed) {
            return Err(MetricError::NotFinite);
        }
        let sizes = (0..N).map(|i| packed[i][i]).filter(|&size| size != T::ZERO);
        let count = T::count(sizes.clone().count());
        let mean = sizes.fold(T::ZERO, |mean, size| mean + size / count);
        for (i, row) in packed.iter_mut().enumerate().take(self.dimension()) {
            if *row == [T::ZERO; N] {
                row[i] = mean;
            }
        }
        // √ε admits a matrix that was computed, by inversion for instance.
        let is_symmetric = |i: usize, j: usize| {
            let size = metric[i][i].abs().sqrt() * metric[j][j].abs().sqrt();
            (metric[i][j] - metric[j][i]).abs() <= size * T::EPSILON.sqrt()
        };
        let symmetric = (0..N).all(|i| (0..i).all(|j| is_symmetric(i, j)));
        if symmetric { Ok(packed) } else { Err(MetricError::NotSymmetric) }
    }

    fn export(
        &self,
        position: &[T; N],
        packed: &Matrix<T, N>,
        convert: impl Fn(T, T) -> T,
    ) -> Option<Matrix<T, N>> {
        let mut matrix = [[T::ZERO; N]; N];
        self.for_each_pair(position, |(i, j), (row, column), (rate_i, rate_j)| {
            matrix[row][column] = convert(convert(packed[i][j], rate_i), rate_j);
            matrix[column][row] = matrix[row][column];
        });
        is_finite(&matrix).then_some(matrix)
    }

    /// Visits each pair of coordinates, with their parameters' indices and their rates.
    fn for_each_pair(
        &self,
        position: &[T; N],
        mut visit: impl FnMut((usize, usize), (usize, usize), (T, T)),
    ) {
        let axes = || (0..N).zip(self.free());
        for (i, first) in axes() {
            for (j, second) in axes() {
                if first.index() < N && second.index() < N {
                    let rate = |axis: &Axis<T>, k: usize| axis.rate(axis.value_at(position[k]));
                    let rates = (rate(first, i), rate(second, j));
                    visit((i, j), (first.index(), second.index()), rates);
                }
            }
        }
    }
}

pub fn is_finite<T: Float, const N: usize>(matrix: &Matrix<T, N>) -> bool {
    matrix.as_flattened().iter().all(|entry| entry.is_finite())
}
