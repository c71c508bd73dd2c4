//! Costs whose minimum is 0, computed in the float type under test.

use std::array::from_fn;

pub use kit::problems::dot;
use nalgebra::DMatrix;

use super::{Chance, Point, Real, head};

pub fn bowl<const N: usize>(point: &[Real; N]) -> Real {
    bowl_at([1.0; N])(point)
}

pub fn bowl_at<const N: usize>(centre: [Real; N]) -> impl Fn(&[Real; N]) -> Real + Copy {
    move |point| point.iter().zip(centre).map(|(x, centre)| (x - centre).powi(2)).sum()
}

pub fn distance<const N: usize>(a: &[Real; N], b: &[Real; N]) -> Real {
    bowl_at(*a)(b).sqrt()
}

/// The largest difference in the parameters that both have.
pub fn gap(a: &[Real], b: &[Real]) -> Real {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, Real::max)
}

pub fn squares(values: &[Real]) -> Real {
    dot(values, values)
}

/// For as many parameters as `b` has.
pub fn minus<const K: usize>(a: &[Real], b: &[Real; K]) -> [Real; K] {
    from_fn(|i| a[i] - b[i])
}

/// Rosenbrock's function of the first two parameters.
pub fn bent_valley(point: &Point) -> Real {
    rosenbrock::<2>(&head(point))
}

pub fn rosenbrock<const N: usize>(point: &[Real; N]) -> Real {
    kit::problems::rosenbrock(point)
}

/// A rotated quadratic around (1, 1, …), with weights spaced evenly by ratio from 1 to `condition`.
pub struct Ellipsoid<const N: usize> {
    /// Each axis is as long as the root of its weight.
    axes: [[Real; N]; N],
}

impl<const N: usize> Ellipsoid<N> {
    pub fn new(condition: Real, chance: &mut Chance) -> Self {
        let rotation = DMatrix::from_fn(N, N, |_, _| chance.normal()).qr().q();
        let length = |i: usize| condition.powf(0.5 * i as Real / (N - 1) as Real);
        Self { axes: from_fn(|i| from_fn(|j| length(i) * rotation[(i, j)])) }
    }

    pub fn cost(&self, point: &[Real; N]) -> Real {
        self.cost_around(&[1.0; N], point)
    }

    pub fn inverse_hessian(&self) -> [[Real; N]; N] {
        let share =
            |axis: &[Real; N], i: usize, j: usize| axis[i] * axis[j] / squares(axis).powi(2);
        from_fn(|i| from_fn(|j| self.axes.iter().map(|axis| 0.5 * share(axis, i, j)).sum()))
    }

    pub fn cost_around(&self, centre: &[Real; N], point: &[Real; N]) -> Real {
        let along = |axis: &[Real; N]| (0..N).map(|j| axis[j] * (point[j] - centre[j])).sum();
        self.axes.iter().map(along).map(|length: Real| length * length).sum()
    }
}

/// Twenty residuals, by their number.
pub fn samples(residual: impl Fn(Real) -> Real) -> [Real; 20] {
    from_fn(|i| residual(i as Real))
}

/// Noise in data that were measured once.
pub fn scatter(sample: Real) -> Real {
    (1.7 * sample * sample + 0.3).sin()
}
