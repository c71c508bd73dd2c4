//! The calls that only some methods have, or only with some readings.

use vmrp::method::*;
use vmrp::{Config, MetricError, Optimizer, Query, QueryId, ReplyError};

use super::convert::{self, Number};
use super::{LIMITS, Learned, Matrix, RESIDUALS};
use crate::setup::Setup;

pub trait Extras<T: Number, const N: usize, const R: usize, const L: usize>: Method {
    fn config(setup: &Setup) -> Config<T, N, Self, R, L>;

    fn set_metric(_: &mut Optimizer<T, N, Self, R, L>, _: &Matrix) -> Result<(), MetricError> {
        Ok(())
    }

    fn set_learning(_: &mut Optimizer<T, N, Self, R, L>, _: bool) {}

    fn learned(_: &Optimizer<T, N, Self, R, L>) -> Learned {
        Learned::default()
    }

    fn ask_another(_: &mut Optimizer<T, N, Self, R, L>) -> Option<Query<T, N>> {
        None
    }

    fn withdraw(_: &mut Optimizer<T, N, Self, R, L>, _: QueryId) -> Result<(), ReplyError> {
        Ok(())
    }

    fn next_unit(_: &mut Optimizer<T, N, Self, R, L>) {}
}

macro_rules! extras {
    ($($method:ident, $r:tt, $l:tt: $($extra:ident)*;)*) => {$(
        impl<T: Number, const N: usize> Extras<T, N, $r, $l> for $method {
            $(extra!($extra, Optimizer<T, N, Self, $r, $l>, Config<T, N, Self, $r, $l>);)*
        }
    )*};
}

macro_rules! extra {
    (plain, $optimizer:ty, $config:ty) => {
        fn config(setup: &Setup) -> $config {
            convert::config(setup).method()
        }
    };
    (adaptive, $optimizer:ty, $config:ty) => {
        fn config(setup: &Setup) -> $config {
            let config = convert::config(setup).residuals().limits();
            setup.tolerance.map(T::narrow).into_iter().fold(config, Config::tolerance)
        }

        fn learned(of: &$optimizer) -> Learned {
            Learned {
                uncertainty: of.uncertainty().map(|x| convert::padded(&x)),
                remaining_gain: of.remaining_gain().map(T::into),
                prediction: of.predict(of.ask().point()).map(|(x, bar)| (x.into(), bar.into())),
                ..learned(of)
            }
        }

        fn ask_another(optimizer: &mut $optimizer) -> Option<Query<T, N>> {
            optimizer.ask_another()
        }

        fn withdraw(optimizer: &mut $optimizer, id: QueryId) -> Result<(), ReplyError> {
            optimizer.withdraw(id)
        }

        fn next_unit(optimizer: &mut $optimizer) {
            optimizer.next_unit();
        }
    };
    (metric, $optimizer:ty, $config:ty) => {
        fn learned(of: &$optimizer) -> Learned {
            learned(of)
        }
    };
    (hessian, $optimizer:ty, $config:ty) => {
        fn config(setup: &Setup) -> $config {
            let config = convert::config(setup).method();
            if setup.learn_on_demand { config.learn_on_demand() } else { config }
        }

        fn learned(of: &$optimizer) -> Learned {
            Learned { hessian: of.hessian().map(convert::matrix), ..learned(of) }
        }
    };
    (set_metric, $optimizer:ty, $config:ty) => {
        fn set_metric(of: &mut $optimizer, to: &Matrix) -> Result<(), MetricError> {
            of.set_metric(&convert::narrow_matrix(to))
        }
    };
    (set_learning, $optimizer:ty, $config:ty) => {
        fn set_learning(optimizer: &mut $optimizer, learning: bool) {
            optimizer.set_learning(learning);
        }
    };
}

extras! {
    Adaptive, 0, 0: adaptive set_metric set_learning;
    Adaptive, 0, LIMITS: adaptive set_metric set_learning;
    Adaptive, RESIDUALS, LIMITS: adaptive;
    Lean, 0, 0: plain metric set_metric set_learning;
    OnePlusOneEs, 0, 0: plain;
    RandomPursuit, 0, 0: plain;
    FixedMetric, 0, 0: plain set_metric;
    VariableMetric, 0, 0: hessian set_metric set_learning;
}

fn learned<T: Number, const N: usize, M: LearningMethod, const R: usize, const L: usize>(
    of: &Optimizer<T, N, M, R, L>,
) -> Learned {
    Learned {
        metric: of.metric().map(convert::matrix),
        sensitivity: of.sensitivity().map(|sensitivity| convert::padded(&sensitivity)),
        ..Learned::default()
    }
}
