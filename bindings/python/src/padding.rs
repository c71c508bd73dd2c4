//! Between Python's lists and the arrays of a capacity. What fills the rest changes no query.

use vmrp::{Float, Param};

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

/// At 0, as [`pad`] fills a point.
pub fn fixed_param<T: Real>() -> Param<T> {
    let zero = T::nearest(0.0);
    Param::new(zero).bounds(zero, zero)
}

pub fn pad<T: Real, const CAPACITY: usize>(given: &[f64]) -> [T; CAPACITY] {
    let mut padded = [T::nearest(0.0); CAPACITY];
    padded.iter_mut().zip(given).for_each(|(slot, &value)| *slot = T::nearest(value));
    padded
}

pub fn widen<T: Real>(values: &[T]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

pub fn trim<Item>(mut padded: Vec<Item>, count: usize) -> Vec<Item> {
    padded.truncate(count);
    padded
}
