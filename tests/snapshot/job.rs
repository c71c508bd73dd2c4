//! The run that the tests save. The fixtures hold `PARAMS`, `cost` and `readings`, so those
//! never change.

use std::array::from_fn;

use vmrp::Stall;

pub const N: usize = 5;
pub const OPTIMUM: Point = [3.0, 0.5, 20.0, 13.0, -1.0];
pub const CAPPED: usize = 3;
pub const MAX_MOVE: f64 = 2.0;
pub const CELL: f64 = 0.25;

pub type Point = [f64; N];

#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Step(f64),
    Bounds(f64, f64),
    Resolution(f64),
    MaxMove(f64),
    LogScale,
}

use Setting::*;

/// A parameter's start and settings, for either float.
pub type Declaration = (f64, &'static [Setting]);

/// Every setting occurs. The fixed parameter is not last, so that coordinates and points differ.
pub const PARAMS: [Declaration; N] = [
    (1.0, &[Bounds(0.0, 4.0)]),
    (0.5, &[Bounds(0.5, 0.5)]),
    (5.0, &[LogScale, Bounds(0.1, f64::INFINITY)]),
    (10.0, &[Step(2.0), Resolution(0.25), MaxMove(MAX_MOVE)]),
    (2.0, &[Step(1.0)]),
];

/// A configuration, for any kind of optimizer.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub params: [Declaration; N],
    /// Each parameter beyond `N`.
    pub padding: Declaration,
    /// The residuals and the limits that are not padding.
    pub used: [usize; 2],
    pub seed: u64,
    pub budget: u64,
    pub target: Option<f64>,
    pub maximize: bool,
    pub noise: f64,
    pub stall: Stall,
}

pub const PLAIN: Setup = Setup {
    params: PARAMS,
    padding: (0.0, &[Bounds(0.0, 0.0)]),
    used: [0, 0],
    seed: 0,
    budget: u64::MAX,
    target: None,
    maximize: false,
    noise: 0.0,
    stall: Stall::Stop,
};

/// It can have several queries open.
pub const UNCAPPED: Setup = PLAIN.with(CAPPED, (10.0, &[Step(2.0), Resolution(0.25)]));

impl Setup {
    pub const fn with(mut self, index: usize, param: Declaration) -> Self {
        self.params[index] = param;
        self
    }
}

/// Each setting changed, added and taken away, with the index of its parameter.
pub const EDITS: [(usize, Declaration); 15] = [
    (0, (1.0, &[Bounds(0.0, 2.0)])),
    (0, (1.0, &[Bounds(-1.0, 4.0)])),
    (0, (1.0, &[Bounds(1.0, 1.0)])),
    (0, (1.0, &[])),
    (1, (0.5, &[Bounds(0.0, 1.0)])),
    (1, (0.75, &[Bounds(0.75, 0.75)])),
    (2, (5.0, &[Bounds(0.1, f64::INFINITY)])),
    (2, (5.0, &[LogScale, Bounds(0.1, f64::INFINITY), Resolution(1.0)])),
    (3, (10.0, &[Step(2.0), Resolution(0.5), MaxMove(2.0)])),
    (3, (10.0, &[Step(2.0), Resolution(0.25), MaxMove(1.0)])),
    (4, (3.0, &[Step(1.0)])),
    (4, (2.0, &[Resolution(1.0)])),
    (4, (2.0, &[Step(2.0)])),
    (4, (2.0, &[Step(1.0), MaxMove(1.0)])),
    (4, (2.0, &[Step(1.0), LogScale])),
];

/// Its minimum is 0, at `OPTIMUM`.
pub fn cost(point: &Point) -> f64 {
    let [a, _, b, c, d] = from_fn(|i| point[i] - OPTIMUM[i]);
    a * a + 4.0 * (a + d).powi(2) + (b / 10.0).powi(2) + (c / 2.0).powi(2)
}

/// An optimizer that takes more residuals or limits gets padding for them.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub cost: f64,
    pub residuals: Vec<f64>,
    pub limits: Vec<f64>,
}

impl From<f64> for Reply {
    fn from(cost: f64) -> Self {
        Self { cost, ..Self::default() }
    }
}

/// `cost`, with three of its terms as residuals or none. The first limit raises the minimum to ¼.
pub fn readings(point: &Point, [residuals, limits]: [usize; 2], noise: f64) -> Reply {
    let [a, _, b, c, d] = from_fn(|i| point[i] - OPTIMUM[i]);
    let read = |readings: &[f64]| readings.iter().map(|reading| reading + noise).collect();
    Reply {
        cost: noise + if residuals == 0 { cost(point) } else { (c / 2.0).powi(2) },
        residuals: read(&[a, 2.0 * (a + d), b / 10.0][..residuals]),
        limits: read(&[a + 0.5, c - 20.0][..limits]),
    }
}
