//! Costs, and the arithmetic that they are made of.

use crate::real::Real;

pub fn dot<T: Real>(a: &[T], b: &[T]) -> T {
    a.iter().zip(b).fold(T::from(0.0), |sum, (&a, &b)| sum + a * b)
}

/// Its minimum is 0, at (1, 1, …).
pub fn rosenbrock<T: Real>(point: &[T]) -> T {
    let term = |x: &[T]| {
        let (across, along) = (x[1] - x[0] * x[0], T::from(1.0) - x[0]);
        T::from(100.0) * (across * across) + along * along
    };
    point.windows(2).map(term).fold(T::from(0.0), |sum, term| sum + term)
}
