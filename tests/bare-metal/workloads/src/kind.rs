//! The types of optimizer that are checked. Each is compiled for every target, so they are few.

use vmrp::method::{Adaptive, FixedMetric, Method, OnePlusOneEs, RandomPursuit, VariableMetric};
use vmrp::{Config, Float};

/// For an optimizer that takes any.
pub const RESIDUALS: usize = 4;
pub const LIMITS: usize = 2;

pub trait Number: Float + From<f32> + Into<f64> {}

impl Number for f32 {}
impl Number for f64 {}

/// A method that takes `R` residuals and `L` limits.
pub trait Takes<const R: usize, const L: usize>: Method {
    fn declare<T: Float, const N: usize>(config: Config<T, N>) -> Config<T, N, Self, R, L>;
}

impl<const R: usize, const L: usize> Takes<R, L> for Adaptive {
    fn declare<T: Float, const N: usize>(config: Config<T, N>) -> Config<T, N, Self, R, L> {
        config.residuals().limits()
    }
}

macro_rules! published {
    ($($method:ident)*) => {$(
        impl Takes<0, 0> for $method {
            fn declare<T: Float, const N: usize>(config: Config<T, N>) -> Config<T, N, Self> {
                config.method()
            }
        }
    )*};
}

published!(OnePlusOneEs RandomPursuit FixedMetric VariableMetric);

/// Something to do with each type of optimizer.
pub trait Visitor {
    fn visit<T: Number, M: Takes<R, L>, const R: usize, const L: usize>(&mut self);
}

pub fn visit_all(visitor: &mut impl Visitor) {
    visit_methods::<f32>(visitor);
    visit_methods::<f64>(visitor);
    visitor.visit::<f32, Adaptive, RESIDUALS, 0>();
    visitor.visit::<f32, Adaptive, 0, LIMITS>();
    visitor.visit::<f64, Adaptive, RESIDUALS, LIMITS>();
}

fn visit_methods<T: Number>(visitor: &mut impl Visitor) {
    visitor.visit::<T, Adaptive, 0, 0>();
    visitor.visit::<T, OnePlusOneEs, 0, 0>();
    visitor.visit::<T, RandomPursuit, 0, 0>();
    visitor.visit::<T, FixedMetric, 0, 0>();
    visitor.visit::<T, VariableMetric, 0, 0>();
}
