//! Square matrices, as arrays of their columns or of their rows.

use super::*;

pub type Matrix<T, const N: usize> = [[T; N]; N];

/// Σ weightⱼ·columnⱼ
pub fn mix<T: Float, const N: usize>(columns: &Matrix<T, N>, weights: &[T; N]) -> [T; N] {
    let mut sum = filled(T::ZERO);
    columns.iter().zip(weights).for_each(|(column, &weight)| add_scaled(&mut sum, weight, column));
    sum
}

/// Each row's product with `vector`.
#[inline(never)]
pub fn times<T: Float, const N: usize>(rows: &Matrix<T, N>, vector: &[T; N]) -> [T; N] {
    let mut product = [T::ZERO; N];
    product.iter_mut().zip(rows).for_each(|(entry, row)| *entry = dot(row, vector));
    product
}

/// Adds `factor`·`weights`ⱼ·`vector` to each column j.
pub fn add_outer<T: Float, const N: usize>(
    columns: &mut Matrix<T, N>,
    factor: T,
    vector: &[T; N],
    weights: &[T; N],
) {
    for (column, &weight) in columns.iter_mut().zip(weights) {
        add_scaled(column, factor * weight, vector);
    }
}

/// Zeros, but for the first `dimension` entries of the diagonal.
pub fn set_diagonal<T: Float, const N: usize>(
    matrix: &mut Matrix<T, N>,
    dimension: usize,
    diagonal: &[T; N],
) {
    for (i, row) in matrix.iter_mut().enumerate() {
        clear(row);
        row[i] = if i < dimension { diagonal[i] } else { T::ZERO };
    }
}

pub fn set_identity<T: Float, const N: usize>(matrix: &mut Matrix<T, N>, dimension: usize) {
    set_diagonal(matrix, dimension, &filled(T::ONE));
}

/// Takes the parts along the orthonormal `basis` out of `vector`, and returns them.
#[inline(never)]
pub fn project_out<T: Float, const N: usize>(basis: &[[T; N]], vector: &mut [T; N]) -> [T; N] {
    let mut parts = [T::ZERO; N];
    for (part, row) in parts.iter_mut().zip(basis) {
        *part = dot(row, vector);
        add_scaled(vector, -*part, row);
    }
    parts
}

/// The `matrix` over its largest entry, and that entry's size.
pub fn with_unit_peak<T: Float, const N: usize>(matrix: &Matrix<T, N>) -> (Matrix<T, N>, T) {
    let peak = matrix.as_flattened().iter().fold(T::TINY, |most, x| most.at_least(x.abs()));
    (matrix.map(|row| row.map(|entry| entry / peak)), peak)
}

pub fn is_finite<T: Float, const N: usize>(matrix: &Matrix<T, N>) -> bool {
    matrix.as_flattened().iter().all(|entry| entry.is_finite())
}
