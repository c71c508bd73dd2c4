//! The types of optimizer that are checked. Each is compiled for every target, so they are few.

use vmrp::method::{
    Adaptive, FixedMetric, Lean, Method, OnePlusOneEs, RandomPursuit, VariableMetric,
};
use vmrp::{Config, Float, Optimizer};

use crate::digest::Digest;
use crate::job::N;

/// For an optimizer that takes any.
pub const RESIDUALS: usize = 4;
pub const LIMITS: usize = 2;

pub trait Number: Float + From<f32> + Into<f64> {}

impl Number for f32 {}
impl Number for f64 {}

/// A method that takes `R` residuals and `L` limits.
pub trait Takes<const R: usize, const L: usize>: Method {
    /// The evaluations in each half of a run.
    const HALF: usize = 250;

    fn declare<T: Float, const N: usize>(config: Config<T, N>) -> Config<T, N, Self, R, L>;

    /// Makes the calls that only this method has, so many evaluations before a half ends.
    fn own_calls<T: Number>(_: &mut Optimizer<T, N, Self, R, L>, _left: usize, _: &mut Digest) {}
}

impl<const K: usize, const R: usize, const L: usize> Takes<R, L> for Adaptive<K> {
    /// Enough to fill the memory before the snapshot. Without an FPU, each takes millions of
    /// instructions.
    const HALF: usize = K * N + 20;

    fn declare<T: Float, const N: usize>(config: Config<T, N>) -> Config<T, N, Self, R, L> {
        config.method::<Self>().residuals().limits()
    }

    fn own_calls<T: Number>(
        optimizer: &mut Optimizer<T, N, Self, R, L>,
        left: usize,
        digest: &mut Digest,
    ) {
        match left {
            // After the last, so the snapshot holds two open queries.
            0 | 4 => {
                let Some(query) = optimizer.ask_another() else { return };
                digest.query(&query);
                if left > 0 {
                    optimizer.withdraw(query.id()).expect("the query is open");
                }
            }
            2 => optimizer.next_unit(),
            3 => {
                let prediction = optimizer.predict(optimizer.ask().point()).map(<[T; 2]>::from);
                digest.numbers(prediction.as_slice().as_flattened());
                digest.numbers(optimizer.remaining_gain().as_slice());
                digest.word(optimizer.report().findings().count() as u64);
            }
            _ => {}
        }
    }
}

macro_rules! of_one_number {
    ($($method:ident)*) => {$(
        impl Takes<0, 0> for $method {
            fn declare<T: Float, const N: usize>(config: Config<T, N>) -> Config<T, N, Self> {
                config.method()
            }
        }
    )*};
}

of_one_number!(Lean OnePlusOneEs RandomPursuit FixedMetric VariableMetric);

/// Something to do with each type of optimizer.
pub trait Visitor {
    fn visit<T: Number, M: Takes<R, L>, const R: usize, const L: usize>(&mut self);
}

/// Every method, and in f64 those that between them reach each part of the library.
pub fn visit_all(visitor: &mut impl Visitor) {
    visitor.visit::<f32, Adaptive, 0, 0>();
    visitor.visit::<f32, Lean, 0, 0>();
    visitor.visit::<f32, OnePlusOneEs, 0, 0>();
    visitor.visit::<f32, RandomPursuit, 0, 0>();
    visitor.visit::<f32, FixedMetric, 0, 0>();
    visitor.visit::<f32, VariableMetric, 0, 0>();
    visitor.visit::<f64, Adaptive<1>, RESIDUALS, LIMITS>();
    visitor.visit::<f64, Lean, 0, 0>();
    visitor.visit::<f64, VariableMetric, 0, 0>();
}
