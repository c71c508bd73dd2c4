//! The types of optimizer that are fuzzed. Each one is compiled by itself, so they are few.

use vmrp::Optimizer;
use vmrp::method::{Adaptive, FixedMetric, Lean, OnePlusOneEs, RandomPursuit, VariableMetric};

use super::convert::Number;
use super::{LIMITS, RESIDUALS, Subject};
use crate::setup::Shape;

macro_rules! shapes {
    ($($method:ident, $residuals:tt, $limits:tt: $($float:ident $dimension:literal),*;)*) => {
        /// One row for each method and kind of readings.
        pub const SHAPES: &[&[Shape]] = &[$(&[$(Shape {
            width: $float::WIDTH,
            dimension: $dimension,
            method: stringify!($method),
            residuals: $residuals,
            limits: $limits,
        }),*]),*];

        pub fn empty(shape: Shape) -> Box<dyn Subject> {
            let Shape { width, dimension, method, residuals, limits } = shape;
            match (width, dimension, method, residuals, limits) {
                $($(($float::WIDTH, $dimension, stringify!($method), $residuals, $limits) => {
                    Box::new(Optimizer::<$float, $dimension, $method, $residuals, $limits>::empty())
                })*)*
                _ => unreachable!(),
            }
        }
    };
}

// There are more residuals than parameters in one, and fewer in another; limits likewise. Those of
// five parameters have frozen snapshots.
shapes! {
    Adaptive, 0, 0: f32 5, f64 1;
    Adaptive, 0, LIMITS: f64 5;
    Adaptive, RESIDUALS, LIMITS: f32 5, f64 1;
    Lean, 0, 0: f32 5, f64 2;
    OnePlusOneEs, 0, 0: f32 5;
    RandomPursuit, 0, 0: f64 2;
    FixedMetric, 0, 0: f32 2;
    VariableMetric, 0, 0: f64 5;
}
