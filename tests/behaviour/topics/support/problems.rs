//! Costs whose minimum is 0, computed in the float type under test.

use nalgebra::DMatrix;

use super::{Chance, Real};

pub fn bowl<const N: usize>(centre: [Real; N]) -> impl Fn(&[Real; N]) -> Real + Copy {
    move |point| point.iter().zip(centre).map(|(x, centre)| (x - centre).powi(2)).sum()
}

pub fn distance<const N: usize>(a: &[Real; N], b: &[Real; N]) -> Real {
    bowl(*a)(b).sqrt()
}

pub fn rosenbrock<const N: usize>(point: &[Real; N]) -> Real {
    point.windows(2).map(|x| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2)).sum()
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
        Self {
            axes: std::array::from_fn(|i| std::array::from_fn(|j| length(i) * rotation[(i, j)])),
        }
    }

    pub fn cost(&self, point: &[Real; N]) -> Real {
        self.cost_around(&[1.0; N], point)
    }

    pub fn cost_around(&self, centre: &[Real; N], point: &[Real; N]) -> Real {
        let along = |axis: &[Real; N]| (0..N).map(|j| axis[j] * (point[j] - centre[j])).sum();
        self.axes.iter().map(along).map(|length: Real| length * length).sum()
    }
}
