//! The four published bounds, each on the expected factor of one step with an exact line search.

use crate::quadratic::{Matrix, relative_extremes};

/// On f: 1 − λmin(H)/Tr H
pub fn random_pursuit(hessian: &Matrix) -> f64 {
    1.0 - hessian.symmetric_eigenvalues().min() / hessian.trace()
}

/// On f: 1 − λmin(HΣ)/(Tr HΣ + 2λmax(HΣ))
pub fn fixed_metric(hessian: &Matrix, metric: &Matrix) -> f64 {
    let (least, greatest) = relative_extremes(hessian, metric);
    1.0 - least / ((hessian * metric).trace() + 2.0 * greatest)
}

/// On ‖X − H‖²_F: 1 − 2/(n(n + 2))
pub fn hessian_update(dimension: usize) -> f64 {
    1.0 - 2.0 / (dimension * (dimension + 2)) as f64
}

/// On f, once ‖X − H‖_F ≤ c·λmin(H) with c < 1: 1 − (1 − c)²/(n + 2)
pub fn variable_metric(dimension: usize, c: f64) -> f64 {
    1.0 - (1.0 - c).powi(2) / (dimension + 2) as f64
}
