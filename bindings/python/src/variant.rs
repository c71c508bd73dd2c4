//! What differs between the two methods.

use vmrp::method::{Adaptive, Lean, LearningMethod};
use vmrp::{Config, Optimizer, Param, QueryId, ReplyError};

use crate::padding::{Real, pad, widen};
use crate::run::Asked;

pub trait Variant<const R: usize, const L: usize>: LearningMethod {
    fn config<T: Real, const N: usize>(
        params: [Param<T>; N],
        used: [usize; 2],
        tolerance: Option<T>,
    ) -> Config<T, N, Self, R, L>;

    fn model<T: Real, const N: usize>(
        optimizer: &mut Optimizer<T, N, Self, R, L>,
    ) -> Option<&mut dyn Model>;
}

/// The calls that only the default method has.
pub trait Model {
    fn ask_another(&mut self) -> Option<Asked>;
    fn withdraw(&mut self, id: QueryId) -> Result<(), ReplyError>;
    fn next_unit(&mut self);
    fn remaining_gain(&self) -> Option<f64>;
    fn predict(&self, point: &[f64]) -> Option<(f64, f64)>;
    fn uncertainty(&self) -> Option<Vec<f64>>;
}

impl<const R: usize, const L: usize> Variant<R, L> for Adaptive {
    fn config<T: Real, const N: usize>(
        params: [Param<T>; N],
        used: [usize; 2],
        tolerance: Option<T>,
    ) -> Config<T, N, Self, R, L> {
        let config =
            Config::new(params).residuals::<R>().limits::<L>().used_readings(used[0], used[1]);
        tolerance.map_or(config, |gain| config.tolerance(gain))
    }

    fn model<T: Real, const N: usize>(
        optimizer: &mut Optimizer<T, N, Self, R, L>,
    ) -> Option<&mut dyn Model> {
        Some(optimizer)
    }
}

impl Variant<0, 0> for Lean {
    fn config<T: Real, const N: usize>(
        params: [Param<T>; N],
        _: [usize; 2],
        _: Option<T>,
    ) -> Config<T, N, Self> {
        Config::new(params).method()
    }

    fn model<T: Real, const N: usize>(_: &mut Optimizer<T, N, Self>) -> Option<&mut dyn Model> {
        None
    }
}

impl<T: Real, const N: usize, const R: usize, const L: usize> Model
    for Optimizer<T, N, Adaptive, R, L>
{
    fn ask_another(&mut self) -> Option<Asked> {
        self.ask_another().map(Asked::from)
    }

    fn withdraw(&mut self, id: QueryId) -> Result<(), ReplyError> {
        self.withdraw(id)
    }

    fn next_unit(&mut self) {
        self.next_unit();
    }

    fn remaining_gain(&self) -> Option<f64> {
        self.remaining_gain().map(T::into)
    }

    fn predict(&self, point: &[f64]) -> Option<(f64, f64)> {
        self.predict(&pad(point)).map(|(total, error)| (total.into(), error.into()))
    }

    fn uncertainty(&self) -> Option<Vec<f64>> {
        self.uncertainty().map(|errors| widen(&errors))
    }
}
