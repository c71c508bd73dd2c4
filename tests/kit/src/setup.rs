//! A configuration as plain data, for any type of optimizer.

use std::array::from_fn;

use vmrp::{Config, Stall};

use crate::declared::Declared;
use crate::real::Real;

pub const PADDING: Declared = Declared::within(0.0, 0.0, 0.0);

/// Those of the frozen snapshots, so they never change. Every setting occurs. The fixed parameter is
/// not last, so that coordinates and points differ.
pub const FROZEN_PARAMS: [Declared; 5] = [
    Declared::within(1.0, 0.0, 4.0),
    Declared::within(0.5, 0.5, 0.5),
    Declared { log_scale: true, ..Declared::within(5.0, 0.1, f64::INFINITY) },
    Declared {
        step: Some(2.0),
        resolution: Some(0.25),
        max_move: Some(2.0),
        ..Declared::plain(10.0)
    },
    Declared { step: Some(1.0), ..Declared::plain(2.0) },
];

/// A method ignores the settings that it lacks.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Cut to the optimizer's N, or filled with [`PADDING`].
    pub params: Vec<Declared>,
    /// The residuals and the limits that are not padding; by default, all.
    pub used: Option<[usize; 2]>,
    pub seed: u64,
    pub budget: Option<u64>,
    pub target: Option<f64>,
    pub noise: Option<f64>,
    pub tolerance: Option<f64>,
    pub stall: Stall,
    pub maximize: bool,
    pub learn_on_demand: bool,
}

impl Setup {
    /// The settings that every method has.
    pub(crate) fn config<T: Real, const N: usize>(&self) -> Config<T, N> {
        let param = |i: usize| self.params.get(i).unwrap_or(&PADDING).map(T::narrow).param();
        let config = Config::new(from_fn(param)).seed(self.seed).on_stall(self.stall);
        let config = self.budget.into_iter().fold(config, Config::budget);
        let config = self.target.map(T::narrow).into_iter().fold(config, Config::target);
        let config = self.noise.map(T::narrow).into_iter().fold(config, Config::noise);
        if self.maximize { config.maximize() } else { config }
    }

    pub fn has_move_cap(&self) -> bool {
        self.params.iter().any(|param| param.max_move.is_some_and(f64::is_finite))
    }
}
