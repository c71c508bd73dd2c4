//! Dense N×N matrices, in place. Only the first `dimension` rows and columns are used.

use crate::math::factor::{Matrix, set_diagonal};
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};

/// Each of the `rows` times `vector`.
#[inline(never)]
pub fn times<T: Float, const N: usize>(
    rows: &Matrix<T, N>,
    vector: &[T; N],
    dimension: usize,
) -> [T; N] {
    let mut product = [T::ZERO; N];
    product.iter_mut().zip(rows).take(dimension).for_each(|(entry, row)| *entry = dot(row, vector));
    product
}

/// The sum of the `rows`, with these `weights`.
#[inline(never)]
pub fn mix<T: Float, const N: usize>(
    rows: &Matrix<T, N>,
    weights: &[T; N],
    dimension: usize,
) -> [T; N] {
    let mut sum = [T::ZERO; N];
    rows.iter()
        .zip(weights)
        .take(dimension)
        .for_each(|(row, &weight)| add_scaled(&mut sum, weight, row));
    sum
}

/// Adds `weight`·vvᵀ.
#[inline(never)]
pub fn add_square<T: Float, const N: usize>(
    matrix: &mut Matrix<T, N>,
    weight: T,
    vector: &[T; N],
    dimension: usize,
) {
    matrix
        .iter_mut()
        .zip(vector)
        .take(dimension)
        .for_each(|(row, &entry)| add_scaled(row, weight * entry, vector));
}

/// Makes `inverse` the rows that are dual to the rows of `matrix`, which it spoils, by Gauss and
/// Jordan's elimination. `None` if it is singular.
#[inline(never)]
pub fn dual_rows<T: Float, const N: usize>(
    matrix: &mut Matrix<T, N>,
    inverse: &mut Matrix<T, N>,
    dimension: usize,
) -> Option<()> {
    let dimension = dimension.min(N);
    (0..dimension).for_each(|i| {
        (0..i).for_each(|j| (matrix[i][j], matrix[j][i]) = (matrix[j][i], matrix[i][j]))
    });
    set_diagonal(inverse, dimension, T::ONE);
    for j in 0..dimension {
        let weight = |i: usize| matrix[i.min(N - 1)][j].abs();
        let pivot = (j..dimension)
            .fold(j, |best, i| if weight(i) > weight(best) { i } else { best })
            .min(N - 1);
        for rows in [&mut *matrix, &mut *inverse] {
            (0..N).for_each(|i| (rows[j][i], rows[pivot][i]) = (rows[pivot][i], rows[j][i]));
        }
        let (mut row, mut dual) = (matrix[j], inverse[j]);
        let factor = Some(T::ONE / row[j]).filter(|factor| factor.abs().is_positive_normal())?;
        vector::scale(&mut row, factor);
        vector::scale(&mut dual, factor);
        for (other, other_dual) in matrix.iter_mut().zip(&mut *inverse).take(dimension) {
            let share = -other[j];
            add_scaled(other, share, &row);
            add_scaled(other_dual, share, &dual);
        }
        (matrix[j], inverse[j]) = (row, dual);
    }
    Some(())
}

/// Jacobi's method. It returns the eigenvalues of the symmetric `matrix`, which it spoils, and makes
/// the rows of `axes` their vectors. A pair that is coupled by less than `slight` is left alone.
#[inline(never)]
pub fn eigen<T: Float, const N: usize>(
    matrix: &mut Matrix<T, N>,
    axes: &mut Matrix<T, N>,
    dimension: usize,
    sweeps: usize,
    slight: T,
) -> [T; N] {
    let dimension = dimension.min(N);
    set_diagonal(axes, dimension, T::ONE);
    for _ in 0..sweeps {
        for q in 1..dimension {
            for p in 0..q {
                let (first, second, both) = (matrix[p][p], matrix[q][q], matrix[p][q]);
                let ratio = (second - first).half() / both;
                if !(both * both > slight * slight * (first * second).abs()
                    && ratio.squared().is_finite())
                {
                    continue;
                }
                let tangent =
                    T::ONE.with_sign_of(ratio) / (ratio.abs() + (ratio * ratio + T::ONE).sqrt());
                let cosine = T::ONE / (tangent * tangent + T::ONE).sqrt();
                let sine = tangent * cosine;
                for rows in [&mut *matrix, &mut *axes] {
                    let (mut low, mut high) = (rows[p], rows[q]);
                    for (a, b) in low.iter_mut().zip(&mut high) {
                        (*a, *b) = (cosine * *a - sine * *b, sine * *a + cosine * *b);
                    }
                    (rows[p], rows[q]) = (low, high);
                }
                (0..dimension)
                    .for_each(|i| (matrix[i][p], matrix[i][q]) = (matrix[p][i], matrix[q][i]));
                (matrix[p][p], matrix[q][q]) = (first - tangent * both, second + tangent * both);
                (matrix[p][q], matrix[q][p]) = (T::ZERO, T::ZERO);
            }
        }
    }
    core::array::from_fn(|i| if i < dimension { matrix[i][i] } else { T::ZERO })
}

#[cfg(test)]
mod tests {
    use super::*;

    const MATRIX: Matrix<f64, 4> =
        [[2.0, -1.0, 0.0, 0.0], [-1.0, 2.0, -1.0, 0.0], [0.0, -1.0, 2.0, 0.0], [0.0; 4]];

    #[test]
    fn the_eigenvalues_of_a_second_difference_are_found() {
        let mut axes = [[0.0; 4]; 4];
        let mut values = eigen(&mut { MATRIX }, &mut axes, 3, 6, 0.0);
        for (value, axis) in values.iter().zip(&axes) {
            assert!(
                vector::length(&vector::difference(
                    &times(&MATRIX, axis, 3),
                    &axis.map(|x| x * value)
                )) < 1e-12
            );
        }
        values.sort_by(f64::total_cmp);
        assert!(
            (values[1] - 2.0 + 2.0_f64.sqrt()).abs() < 1e-12 && (values[2] - 2.0).abs() < 1e-12
        );
    }

    #[test]
    fn dual_rows_are_found_though_the_diagonal_has_zeros() {
        let (rows, mut inverse) =
            ([[0.0, 2.0, 1.0], [3.0, 0.0, 0.0], [1.0, 1.0, 0.0_f64]], [[0.0; 3]; 3]);
        dual_rows(&mut { rows }, &mut inverse, 3).unwrap();
        for (i, j) in (0..9).map(|k| (k / 3, k % 3)) {
            assert!((dot(&rows[i], &inverse[j]) - f64::from(i == j)).abs() < 1e-12);
        }
        assert_eq!(dual_rows(&mut [[1.0, 2.0], [2.0, 4.0_f64]], &mut [[0.0; 2]; 2], 2), None);
    }
}
