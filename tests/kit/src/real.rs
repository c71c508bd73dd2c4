//! Either float, and the way from `f64` and back.

use std::array::from_fn;

pub trait Real: vmrp::Float + From<f32> + Into<f64> {
    fn narrow(number: f64) -> Self;
}

impl Real for f32 {
    fn narrow(number: f64) -> Self {
        number as Self
    }
}

impl Real for f64 {
    fn narrow(number: f64) -> Self {
        number
    }
}

/// Cut to `K` numbers, or padded with zeros.
pub fn widen<T: Real, const K: usize>(numbers: &[T]) -> [f64; K] {
    from_fn(|i| numbers.get(i).map_or(0.0, |&number| number.into()))
}

/// Cut to `K` numbers, or padded with the `filler`.
pub fn narrow<T: Real, const K: usize>(numbers: &[f64], filler: f64) -> [T; K] {
    from_fn(|i| T::narrow(*numbers.get(i).unwrap_or(&filler)))
}

pub fn widen_matrix<T: Real, const N: usize, const K: usize>(rows: [[T; N]; N]) -> [[f64; K]; K] {
    from_fn(|i| rows.get(i).map_or([0.0; K], |row| widen(row)))
}
