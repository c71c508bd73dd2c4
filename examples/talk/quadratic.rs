//! Quadratics with a chosen spectrum, randomly rotated.

use nalgebra::DMatrix;
use rand::SeedableRng;
use rand_distr::{Distribution, StandardNormal};
use rand_pcg::Pcg64;

pub type Matrix = DMatrix<f64>;

/// The talk's two spectra. Each has the eigenvalues 1 and κ only.
#[derive(Clone, Copy, Debug)]
pub enum Spectrum {
    OneSmall,
    HalfSmall,
}

impl Spectrum {
    pub const BOTH: [Self; 2] = [Self::OneSmall, Self::HalfSmall];

    pub fn rotated<const N: usize>(self, condition: f64, seed: u64) -> Quadratic<N> {
        let small = match self {
            Self::OneSmall => 1,
            Self::HalfSmall => N / 2,
        };
        Quadratic::rotated(std::array::from_fn(|i| if i < small { 1.0 } else { condition }), seed)
    }
}

/// f(x) = ½xᵀHx, with H = Q·diag(λ)·Qᵀ.
#[derive(Clone, Debug)]
pub struct Quadratic<const N: usize> {
    pub eigenvalues: [f64; N],
    pub eigenvectors: [[f64; N]; N],
}

impl<const N: usize> Quadratic<N> {
    pub fn rotated(eigenvalues: [f64; N], seed: u64) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let gaussian = Matrix::from_fn(N, N, |_, _| StandardNormal.sample(&mut random));
        Self { eigenvalues, eigenvectors: to_rows(&gaussian.qr().q()) }
    }

    /// The coordinates of `point` along the eigenvectors.
    pub fn unrotate(&self, point: &[f64; N]) -> [f64; N] {
        self.eigenvectors.map(|axis| axis.iter().zip(point).map(|(a, x)| a * x).sum())
    }

    /// A sum of squares, so that nothing cancels however badly H is conditioned.
    pub fn value(&self, point: &[f64; N]) -> f64 {
        self.unrotate(point).iter().zip(&self.eigenvalues).map(|(y, l)| 0.5 * l * y * y).sum()
    }

    /// One unit out along every eigenvector.
    pub fn corner(&self) -> [f64; N] {
        std::array::from_fn(|i| self.eigenvectors.iter().map(|axis| axis[i]).sum())
    }

    pub fn hessian(&self) -> Matrix {
        let axes = from_rows(&self.eigenvectors);
        axes.transpose() * Matrix::from_partial_diagonal(N, N, &self.eigenvalues) * axes
    }
}

pub fn from_rows<const N: usize>(rows: &[[f64; N]; N]) -> Matrix {
    Matrix::from_row_slice(N, N, rows.as_flattened())
}

pub fn to_rows<const N: usize>(matrix: &Matrix) -> [[f64; N]; N] {
    std::array::from_fn(|i| std::array::from_fn(|j| matrix[(i, j)]))
}

/// The metric that suits a positive definite `hessian`: its inverse.
pub fn metric_for<const N: usize>(hessian: &Matrix) -> [[f64; N]; N] {
    to_rows(&hessian.clone().cholesky().expect("positive definite").inverse())
}

/// The least and the greatest eigenvalue of HΣ, which are both 1 when Σ = H⁻¹.
pub fn relative_extremes(hessian: &Matrix, metric: &Matrix) -> (f64, f64) {
    let factor = metric.clone().cholesky().expect("positive definite").unpack();
    let eigenvalues = (factor.transpose() * hessian * factor).symmetric_eigenvalues();
    (eigenvalues.min(), eigenvalues.max())
}
