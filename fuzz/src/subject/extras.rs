//! The calls that only some methods have.

use vmrp::method::*;
use vmrp::{Config, MetricError, Optimizer};

use super::convert::{self, Number};
use super::{Learned, Matrix};

pub trait Extras<T: Number, const N: usize>: Method {
    fn learn_on_demand(config: Config<T, N, Self>) -> Config<T, N, Self> {
        config
    }

    fn set_metric(_: &mut Optimizer<T, N, Self>, _: &Matrix) -> Result<(), MetricError> {
        Ok(())
    }

    fn set_learning(_: &mut Optimizer<T, N, Self>, _: bool) {}

    fn learned(_: &Optimizer<T, N, Self>) -> Learned {
        Learned::default()
    }
}

macro_rules! holds_metric {
    () => {
        fn set_metric(of: &mut Optimizer<T, N, Self>, to: &Matrix) -> Result<(), MetricError> {
            of.set_metric(&convert::narrow_matrix(to))
        }
    };
}

impl<T: Number, const N: usize> Extras<T, N> for OnePlusOneEs {}

impl<T: Number, const N: usize> Extras<T, N> for RandomPursuit {}

impl<T: Number, const N: usize> Extras<T, N> for FixedMetric {
    holds_metric!();
}

impl<T: Number, const N: usize> Extras<T, N> for Adaptive {
    holds_metric!();

    fn set_learning(optimizer: &mut Optimizer<T, N, Self>, learning: bool) {
        optimizer.set_learning(learning);
    }

    fn learned(optimizer: &Optimizer<T, N, Self>) -> Learned {
        learned(optimizer)
    }
}

impl<T: Number, const N: usize> Extras<T, N> for VariableMetric {
    holds_metric!();

    fn learn_on_demand(config: Config<T, N, Self>) -> Config<T, N, Self> {
        config.learn_on_demand()
    }

    fn set_learning(optimizer: &mut Optimizer<T, N, Self>, learning: bool) {
        optimizer.set_learning(learning);
    }

    fn learned(optimizer: &Optimizer<T, N, Self>) -> Learned {
        Learned { hessian: optimizer.hessian().map(convert::matrix), ..learned(optimizer) }
    }
}

fn learned<T: Number, const N: usize, M: LearningMethod>(of: &Optimizer<T, N, M>) -> Learned {
    Learned {
        metric: of.metric().map(convert::matrix),
        sensitivity: of.sensitivity().map(|sensitivity| convert::point(&sensitivity)),
        hessian: None,
    }
}
