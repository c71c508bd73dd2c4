//! The settings and the calls that only some methods have. By default a call does nothing.

use vmrp::method::*;
use vmrp::{Config, Optimizer, Query, QueryId, ReplyError};

use crate::real::Real;
use crate::setup::Setup;

pub trait Extras<T: Real, const N: usize, const R: usize, const L: usize>: Method {
    fn config(setup: &Setup) -> Config<T, N, Self, R, L>;

    fn metric(_: &Optimizer<T, N, Self, R, L>) -> Option<[[T; N]; N]> {
        None
    }

    fn sensitivity(_: &Optimizer<T, N, Self, R, L>) -> Option<[T; N]> {
        None
    }

    fn uncertainty(_: &Optimizer<T, N, Self, R, L>) -> Option<[T; N]> {
        None
    }

    fn remaining_gain(_: &Optimizer<T, N, Self, R, L>) -> Option<T> {
        None
    }

    fn predict(_: &Optimizer<T, N, Self, R, L>, _: &[T; N]) -> Option<(T, T)> {
        None
    }

    fn ask_another(_: &mut Optimizer<T, N, Self, R, L>) -> Option<Query<T, N>> {
        None
    }

    fn withdraw(_: &mut Optimizer<T, N, Self, R, L>, _: QueryId) -> Result<(), ReplyError> {
        Ok(())
    }

    fn next_unit(_: &mut Optimizer<T, N, Self, R, L>) {}
}

/// The calls of a `LearningMethod`.
macro_rules! learning {
    ($optimizer:ty) => {
        fn metric(of: &$optimizer) -> Option<[[T; N]; N]> {
            of.metric()
        }

        fn sensitivity(of: &$optimizer) -> Option<[T; N]> {
            of.sensitivity()
        }
    };
}

impl<T: Real, const N: usize, const K: usize, const R: usize, const L: usize> Extras<T, N, R, L>
    for Adaptive<K>
{
    learning!(Optimizer<T, N, Self, R, L>);

    fn config(setup: &Setup) -> Config<T, N, Self, R, L> {
        let config = setup.config().method::<Self>().residuals().limits();
        let config = setup.used.map_or(config, |used| config.used_readings(used[0], used[1]));
        setup.tolerance.map(T::narrow).into_iter().fold(config, Config::tolerance)
    }

    fn uncertainty(of: &Optimizer<T, N, Self, R, L>) -> Option<[T; N]> {
        of.uncertainty()
    }

    fn remaining_gain(of: &Optimizer<T, N, Self, R, L>) -> Option<T> {
        of.remaining_gain()
    }

    fn predict(of: &Optimizer<T, N, Self, R, L>, point: &[T; N]) -> Option<(T, T)> {
        of.predict(point)
    }

    fn ask_another(of: &mut Optimizer<T, N, Self, R, L>) -> Option<Query<T, N>> {
        of.ask_another()
    }

    fn withdraw(of: &mut Optimizer<T, N, Self, R, L>, id: QueryId) -> Result<(), ReplyError> {
        of.withdraw(id)
    }

    fn next_unit(of: &mut Optimizer<T, N, Self, R, L>) {
        of.next_unit();
    }
}

impl<T: Real, const N: usize> Extras<T, N, 0, 0> for VariableMetric {
    learning!(Optimizer<T, N, Self>);

    fn config(setup: &Setup) -> Config<T, N, Self> {
        let config = setup.config().method();
        if setup.learn_on_demand { config.learn_on_demand() } else { config }
    }
}

macro_rules! with_no_own_settings {
    ($($method:ident $($calls:ident)?),*) => {$(
        impl<T: Real, const N: usize> Extras<T, N, 0, 0> for $method {
            $($calls!(Optimizer<T, N, Self>);)?

            fn config(setup: &Setup) -> Config<T, N, Self> {
                setup.config().method()
            }
        }
    )*};
}

with_no_own_settings!(Lean learning, OnePlusOneEs, RandomPursuit, FixedMetric);
