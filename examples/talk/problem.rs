//! The test functions. Each has the least value 0.

use std::array::from_fn;
use std::f64::consts::TAU;

use vmrp::{Config, Param};

use crate::quadratic::{Matrix, Quadratic, Spectrum};

/// A run has arrived when its cost is this low.
pub const ACCURACY: f64 = 1e-9;
/// A run that has not arrived by now is given up.
pub const BUDGET: u64 = 30_000;

type Cost<const N: usize> = Box<dyn Fn(&[f64; N]) -> f64>;

pub struct Problem<const N: usize> {
    pub cost: Cost<N>,
    pub config: Config<f64, N>,
    /// At the global minimum.
    pub hessian: Matrix,
}

impl<const N: usize> Problem<N> {
    pub fn quadratic(spectrum: Spectrum, condition: f64, seed: u64) -> Self {
        let quadratic = spectrum.rotated(condition, seed);
        Self {
            config: config(quadratic.corner().map(|x| Param::new(x).step(1.0)), seed),
            hessian: quadratic.hessian(),
            cost: Box::new(move |x| quadratic.value(x)),
        }
    }

    /// Σ 100(xᵢ₊₁ − xᵢ²)² + (1 − xᵢ)²: one long, curved valley.
    pub fn rosenbrock(seed: u64) -> Self {
        let term = |x: &[f64]| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2);
        let term_hessian = nalgebra::Matrix2::new(802.0, -400.0, -400.0, 200.0);
        let mut hessian = Matrix::zeros(N, N);
        for i in 0..N - 1 {
            let mut block = hessian.fixed_view_mut::<2, 2>(i, i);
            block += term_hessian;
        }
        Self {
            cost: Box::new(move |x| x.windows(2).map(term).sum()),
            config: config([Param::new(0.0).step(0.5); N], seed),
            hessian,
        }
    }

    /// Σ yᵢ² + 10(1 − cos 2πyᵢ) for a rotation y of x: a minimum near every whole y.
    pub fn rastrigin(seed: u64) -> Self {
        let bowl = Quadratic::rotated([2.0 + 10.0 * TAU * TAU; N], seed);
        let term = |y: f64| y * y + 10.0 * (1.0 - (TAU * y).cos());
        let params = from_fn(|_| Param::new(3.0).step(2.0).bounds(-4.0, 6.0));
        Self {
            config: config(params, seed),
            hessian: bowl.hessian(),
            cost: Box::new(move |x| bowl.unrotate(x).into_iter().map(term).sum()),
        }
    }

    pub fn with(self, change: impl Fn(Config<f64, N>) -> Config<f64, N>) -> Self {
        Self { config: change(self.config), ..self }
    }
}

fn config<const N: usize>(params: [Param<f64>; N], seed: u64) -> Config<f64, N> {
    Config::new(params).seed(seed).target(ACCURACY).budget(BUDGET)
}

pub fn spectrum_name(spectrum: Spectrum) -> &'static str {
    match spectrum {
        Spectrum::OneSmall => "One small eigenvalue",
        Spectrum::HalfSmall => "Half of them small",
    }
}
