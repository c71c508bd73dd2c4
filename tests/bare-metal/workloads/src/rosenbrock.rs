//! Rosenbrock's function, which the checks and `benches/mcu` share.

use core::ops::Range;

use crate::kind::Number;

/// The function is the sum of the squares of 2(N − 1) terms.
pub fn term<T: Number, const N: usize>(point: &[T; N], index: usize) -> T {
    let (x, next) = (point[index / 2], point[index / 2 + 1]);
    if index.is_multiple_of(2) { T::from(10.0) * (next - x * x) } else { T::from(1.0) - x }
}

pub fn squares<T: Number, const N: usize>(point: &[T; N], terms: Range<usize>) -> T {
    terms.map(|index| term(point, index)).fold(T::from(0.0), |sum, term| sum + term * term)
}

pub fn total<T: Number, const N: usize>(point: &[T; N]) -> T {
    squares(point, 0..2 * (N - 1))
}

/// A limit that keeps a pair of parameters from the lowest point.
pub fn disc<T: Number, const N: usize>(point: &[T; N], pair: usize) -> T {
    let (x, y) = (point[2 * pair], point[2 * pair + 1]);
    x * x + y * y - T::from(0.5)
}
