//! What the tests need of a float and of a method.

use vmrp::method::*;
use vmrp::{Float, Optimizer};

use crate::job::{Matrix, N};

pub trait Real: Float + Into<f64> {
    fn narrow(number: f64) -> Self;
    fn to_bytes(self) -> Vec<u8>;
}

macro_rules! reals {
    ($($float:ident)*) => {$(
        impl Real for $float {
            fn narrow(number: f64) -> Self {
                number as Self
            }

            fn to_bytes(self) -> Vec<u8> {
                self.to_le_bytes().into()
            }
        }
    )*};
}

reals!(f32 f64);

pub trait Kind: Method {
    /// As in `docs/snapshot-format.md`.
    const NAME: &str;
    const NUMBER: u8;

    /// Only a method that cannot learn a metric takes it.
    fn offer_metric<T: Real>(_: &mut Optimizer<T, N, Self>, _: &Matrix<T>) {}

    fn learned_metric<T: Real, const R: usize, const L: usize>(
        _: &Optimizer<T, N, Self, R, L>,
    ) -> Option<Matrix<T>> {
        None
    }
}

impl Kind for Adaptive {
    const NAME: &str = "Adaptive";
    const NUMBER: u8 = 0;

    fn learned_metric<T: Real, const R: usize, const L: usize>(
        optimizer: &Optimizer<T, N, Self, R, L>,
    ) -> Option<Matrix<T>> {
        optimizer.metric()
    }
}

impl Kind for OnePlusOneEs {
    const NAME: &str = "OnePlusOneEs";
    const NUMBER: u8 = 1;
}

impl Kind for RandomPursuit {
    const NAME: &str = "RandomPursuit";
    const NUMBER: u8 = 2;
}

impl Kind for FixedMetric {
    const NAME: &str = "FixedMetric";
    const NUMBER: u8 = 3;

    fn offer_metric<T: Real>(optimizer: &mut Optimizer<T, N, Self>, metric: &Matrix<T>) {
        optimizer.set_metric(metric).unwrap();
    }
}

impl Kind for VariableMetric {
    const NAME: &str = "VariableMetric";
    const NUMBER: u8 = 4;

    fn learned_metric<T: Real, const R: usize, const L: usize>(
        optimizer: &Optimizer<T, N, Self, R, L>,
    ) -> Option<Matrix<T>> {
        optimizer.metric()
    }
}

pub fn name<T, M: Kind>() -> String {
    format!("{}-{}", M::NAME, std::any::type_name::<T>())
}
