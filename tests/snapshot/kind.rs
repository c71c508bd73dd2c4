//! The types of optimizer that the tests save. Each `Adaptive` takes seconds to compile.

use std::array::from_fn;

use kit::extras::Extras;
use kit::real::Real;
use kit::tuner::{Tuner, start};
use vmrp::method::*;

use crate::job::{N, PLAIN, Setup, WIDE};
use crate::run::Run;

#[derive(Clone, Copy)]
pub struct Kind {
    pub method: &'static str,
    /// Bytes in a float.
    pub width: usize,
    /// The residuals and the limits that are not padding.
    pub readings: [usize; 2],
    new: fn(&kit::setup::Setup) -> Box<dyn Tuner<N>>,
}

pub const ADAPTIVE: Kind = adaptive::<f32, N, 3, 0, 0>();
pub const ADAPTIVE_F64: Kind = adaptive::<f64, N, 3, 3, 2>().told([0, 0]);
pub const SHORT_MEMORY: Kind = adaptive::<f32, N, 1, 0, 0>();
pub const WITH_BOTH: Kind = adaptive::<f32, N, 3, 3, 2>();
pub const LEAN: Kind = plain::<f32, N, Lean>("Lean");
pub const LEAN_F64: Kind = plain::<f64, N, Lean>("Lean");
pub const VARIABLE: Kind = plain::<f32, N, VariableMetric>("VariableMetric");
pub const VARIABLE_F64: Kind = plain::<f64, N, VariableMetric>("VariableMetric");

pub const WIDE_ADAPTIVE: Kind = adaptive::<f32, WIDE, 3, 5, 3>();
const WIDE_LEAN: Kind = plain::<f32, WIDE, Lean>("Lean");
const WIDE_VARIABLE: Kind = plain::<f32, WIDE, VariableMetric>("VariableMetric");

const ALL: [Kind; 15] = [
    ADAPTIVE,
    ADAPTIVE_F64,
    WITH_BOTH,
    ADAPTIVE_F64.told([3, 0]),
    ADAPTIVE_F64.told([0, 2]),
    LEAN,
    LEAN_F64,
    plain::<f32, N, OnePlusOneEs>("OnePlusOneEs"),
    plain::<f64, N, OnePlusOneEs>("OnePlusOneEs"),
    plain::<f32, N, RandomPursuit>("RandomPursuit"),
    plain::<f64, N, RandomPursuit>("RandomPursuit"),
    fixed_metric::<f32>(),
    fixed_metric::<f64>(),
    VARIABLE,
    VARIABLE_F64,
];

/// Prints each as it comes, so that a failure names it.
pub fn each(kinds: impl IntoIterator<Item = Kind>) -> impl Iterator<Item = Kind> {
    kinds.into_iter().inspect(|kind| println!("{}", kind.name()))
}

pub fn all() -> impl Iterator<Item = Kind> {
    each(ALL)
}

/// Every method, and the default with readings, for the tests that take long.
pub fn singles() -> impl Iterator<Item = Kind> {
    each(ALL.into_iter().filter(|kind| kind.width == 4))
}

/// Those that take one number.
pub fn scalars() -> impl Iterator<Item = Kind> {
    each(ALL.into_iter().filter(|kind| kind.readings == [0, 0]))
}

/// Some kinds, each beside one with padding that is told the same.
pub fn padded() -> impl Iterator<Item = [Kind; 2]> {
    let wide = [WIDE_ADAPTIVE, WIDE_ADAPTIVE, WIDE_LEAN, WIDE_VARIABLE];
    let pairs = each([ADAPTIVE, WITH_BOTH, LEAN, VARIABLE]).zip(wide);
    pairs.map(|(kind, wide)| [kind, wide.told(kind.readings)])
}

const fn plain<T: Real, const N: usize, M: Extras<T, N, 0, 0>>(method: &'static str) -> Kind {
    let new = |setup: &_| Box::new(start::<T, N, M, 0, 0>(setup)) as _;
    Kind { method, width: size_of::<T>(), readings: [0, 0], new }
}

const fn adaptive<T: Real, const N: usize, const K: usize, const R: usize, const L: usize>() -> Kind
{
    let new = |setup: &_| Box::new(start::<T, N, Adaptive<K>, R, L>(setup)) as _;
    Kind { method: "Adaptive", width: size_of::<T>(), readings: [R, L], new }
}

/// The metric depends on the seed, so that one which was not restored shows.
const fn fixed_metric<T: Real>() -> Kind {
    let new = |setup: &kit::setup::Setup| {
        let mut metric: [[f64; N]; N] = from_fn(|i| from_fn(|j| f64::from(i == j)));
        (metric[0][4], metric[4][0], metric[2][2]) = (-0.75, -0.75, 8.0 + setup.seed as f64);
        let mut optimizer = start::<T, N, FixedMetric, 0, 0>(setup);
        optimizer.set_metric(&metric.map(|row| row.map(T::narrow))).unwrap();
        Box::new(optimizer) as _
    };
    Kind { method: "FixedMetric", width: size_of::<T>(), readings: [0, 0], new }
}

impl Kind {
    /// Its fixtures have this name.
    pub fn name(self) -> String {
        let plain = format!("{}-f{}", self.method, 8 * self.width);
        match self.readings {
            [0, 0] => plain,
            [residuals, limits] => format!("{plain}-R{residuals}-L{limits}"),
        }
    }

    /// It uses only so many residuals and limits.
    pub const fn told(mut self, readings: [usize; 2]) -> Self {
        self.readings = readings;
        self
    }

    pub fn start(self, setup: Setup) -> Run {
        Run::new(self, (self.new)(&setup.using(self.readings)))
    }

    /// As firmware has it after a reset: the parameters, and nothing of the run.
    pub fn fresh(self) -> Run {
        self.start(PLAIN)
    }

    /// Past its first probes, with one failure, a target and a budget.
    pub fn under_way(self) -> Run {
        let mut run = self.start(Setup { seed: 7, budget: 100_000, target: Some(-1.0), ..PLAIN });
        let [before, after] = if self.method != "Adaptive" { [20, 30] } else { [8, 10] };
        run.evaluate(before);
        run.tell(&f64::NAN.into());
        run.evaluate(after);
        assert!(!run.status().is_done());
        run
    }

    #[track_caller]
    pub fn restored(self, bytes: &[u8]) -> Run {
        self.fresh().restoring(bytes)
    }
}
