//! Square matrices, as arrays of their columns or of their rows.

use super::*;

pub type Matrix<T, const N: usize> = [[T; N]; N];

/// Σ weightⱼ·columnⱼ
pub fn mix<T: Float, const N: usize>(columns: &Matrix<T, N>, weights: &[T; N]) -> [T; N] {
    let mut sum = filled(T::ZERO);
    columns.iter().zip(weights).for_each(|(column, &weight)| add_scaled(&mut sum, weight, column));
    sum
}

#[inline(never)]
pub fn times<T: Float, const N: usize>(rows: &Matrix<T, N>, vector: &[T; N]) -> [T; N] {
    let mut product = [T::ZERO; N];
    product.iter_mut().zip(rows).for_each(|(entry, row)| *entry = dot(row, vector));
    product
}

/// Adds `a`·`v`ⱼ·`u` to each column j.
pub fn add_outer<T: Float, const N: usize>(to: &mut Matrix<T, N>, a: T, u: &[T; N], v: &[T; N]) {
    to.iter_mut().zip(v).for_each(|(column, &weight)| add_scaled(column, a * weight, u));
}

/// Zeros, but for the first `size` entries of the diagonal.
#[inline(never)]
pub fn set_diagonal<T: Float, const N: usize>(of: &mut Matrix<T, N>, size: usize, to: T) {
    for (i, row) in of.iter_mut().enumerate() {
        for (j, entry) in row.iter_mut().enumerate() {
            *entry = if i == j && i < size { to } else { T::ZERO };
        }
    }
}

pub fn set_identity<T: Float, const N: usize>(matrix: &mut Matrix<T, N>, dimension: usize) {
    set_diagonal(matrix, dimension, T::ONE);
}

/// Takes the parts along the orthonormal `basis` out of `vector`, and returns them.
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
