//! Between Python's lists and the arrays of a capacity. What fills the rest changes no query.

use vmrp::{Float, Param};

const FIXED_AT: f64 = 0.0;
const IDLE_RESIDUAL: f64 = 0.0;
const IDLE_LIMIT: f64 = -1.0;

pub trait Real: Float + Into<f64> + Send + Sync + 'static {
    fn nearest(value: f64) -> Self;
}

impl Real for f32 {
    fn nearest(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    fn nearest(value: f64) -> Self {
        value
    }
}

pub fn fixed_param<T: Real>() -> Param<T> {
    let at = T::nearest(FIXED_AT);
    Param::new(at).bounds(at, at)
}

pub fn point<T: Real, const N: usize>(given: &[f64]) -> [T; N] {
    pad(given, FIXED_AT)
}

pub fn residuals<T: Real, const R: usize>(given: &[f64]) -> [T; R] {
    pad(given, IDLE_RESIDUAL)
}

pub fn limits<T: Real, const L: usize>(given: &[f64]) -> [T; L] {
    pad(given, IDLE_LIMIT)
}

pub fn is_idle(residuals: &[f64], limits: &[f64]) -> bool {
    residuals.iter().all(|&value| value == IDLE_RESIDUAL)
        && limits.iter().all(|&value| value == IDLE_LIMIT)
}

pub fn widen<T: Real>(values: &[T]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

pub fn trim<Item>(mut padded: Vec<Item>, count: usize) -> Vec<Item> {
    padded.truncate(count);
    padded
}

fn pad<T: Real, const CAPACITY: usize>(given: &[f64], filler: f64) -> [T; CAPACITY] {
    std::array::from_fn(|i| T::nearest(given.get(i).copied().unwrap_or(filler)))
}
