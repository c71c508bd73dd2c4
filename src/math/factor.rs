//! A symmetric matrix as FFᵀ, where F is an array of columns. This is the form in which a metric
//! passes between the user, old snapshots and the methods.

use {super::*, core::array::from_fn};

/// FFᵀ
pub fn expand<T: Float, const N: usize>(factor: &Matrix<T, N>) -> Matrix<T, N> {
    let mut product = [[T::ZERO; N]; N];
    factor.iter().for_each(|column| add_outer(&mut product, T::ONE, column, column));
    product
}

/// Replaces `matrix` by its Cholesky factor. `None` unless it is positive definite beyond rounding.
pub fn cholesky<T: Float, const N: usize>(matrix: &mut Matrix<T, N>, size: usize) -> Option<()> {
    let diagonal: [T; N] = from_fn(|i| matrix[i][i]);
    for j in 0..size.min(N) {
        let (mut column, pivot) = (matrix[j], matrix[j][j]);
        (pivot > (diagonal[j] * T::EPSILON).at_least(T::ZERO)).then_some(())?;
        column[..j].fill(T::ZERO);
        scale(&mut column, pivot.sqrt().inverse());
        matrix[j] = column;
        (j + 1..N).for_each(|later| add_scaled(&mut matrix[later], -column[later], &column));
    }
    Some(())
}

/// Makes F lower triangular by Householder's reflections, which leave FFᵀ as it is.
pub fn triangularize<T: Float, const N: usize>(factor: &mut Matrix<T, N>, size: usize) {
    for i in 0..size.min(N) {
        let mut normal: [T; N] = from_fn(|j| if j < i { T::ZERO } else { factor[j][i] });
        let reach = length(&normal);
        normal[i] += if normal[i] < T::ZERO { -reach } else { reach };
        let (image, square) = (mix(factor, &normal), dot(&normal, &normal));
        if square > T::ZERO {
            add_outer(factor, T::of(-2.0) / square, &image, &normal);
        }
        factor.iter_mut().skip(i + 1).for_each(|column| column[i] = T::ZERO);
    }
}

/// The rows of the inverse of a lower triangular F. They are the columns of a factor of (FFᵀ)⁻¹.
pub fn invert<T: Float, const N: usize>(factor: &Matrix<T, N>, size: usize) -> Matrix<T, N> {
    let mut rows = [[T::ZERO; N]; N];
    set_identity(&mut rows, size);
    for (j, column) in factor.iter().enumerate().take(size) {
        scale(&mut rows[j], column[j].inverse());
        let row = rows[j];
        (j + 1..N).for_each(|later| add_scaled(&mut rows[later], -column[later], &row));
    }
    rows
}

/// A factor of (FFᵀ)⁻¹, for any F.
pub fn dual<T: Float, const N: usize>(factor: &Matrix<T, N>, size: usize) -> Matrix<T, N> {
    let mut triangle = *factor;
    triangularize(&mut triangle, size);
    invert(&triangle, size)
}

pub fn diagonal<T: Float, const N: usize>(factor: &Matrix<T, N>) -> [T; N] {
    from_fn(|i| factor.iter().fold(T::ZERO, |sum, column| sum + column[i].squared()))
}
