//! The run that the tests save. The fixtures hold `cost` and `readings`, so those never change.

use std::array::from_fn;

use kit::declared::Declared;
use kit::setup::{FROZEN_PARAMS, PADDING};
use kit::tuner::Reply;
use vmrp::Stall;

pub const N: usize = 5;
pub const OPTIMUM: Point = [3.0, 0.5, 20.0, 13.0, -1.0];
/// The N of the kinds with padding.
pub const WIDE: usize = N + 2;
pub const CAPPED: usize = 3;
pub const MAX_MOVE: f64 = 2.0;
pub const CELL: f64 = 0.25;

pub type Point = [f64; N];

const LOGARITHMIC: Declared = FROZEN_PARAMS[2];
const GRIDDED: Declared = FROZEN_PARAMS[CAPPED];
const FREE: Declared = FROZEN_PARAMS[4];

/// A configuration, for any kind of optimizer.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub params: [Declared; N],
    /// Each parameter beyond `N`.
    pub padding: Declared,
    pub seed: u64,
    pub budget: u64,
    pub target: Option<f64>,
    pub maximize: bool,
    pub noise: f64,
    pub stall: Stall,
}

pub const PLAIN: Setup = Setup {
    params: FROZEN_PARAMS,
    padding: PADDING,
    seed: 0,
    budget: u64::MAX,
    target: None,
    maximize: false,
    noise: 0.0,
    stall: Stall::Stop,
};

/// It can have several queries open.
pub const UNCAPPED: Setup = PLAIN.with(CAPPED, Declared { max_move: None, ..GRIDDED });

impl Setup {
    pub const fn with(mut self, index: usize, param: Declared) -> Self {
        self.params[index] = param;
        self
    }

    /// For an optimizer that uses so many residuals and limits.
    pub fn using(self, readings: [usize; 2]) -> kit::setup::Setup {
        let Self { params, padding, seed, budget, target, maximize, noise, stall } = self;
        let params = [&params[..], &[padding; WIDE - N]].concat();
        let (used, budget, noise) = (Some(readings), Some(budget), Some(noise));
        kit::setup::Setup {
            params,
            used,
            seed,
            budget,
            target,
            noise,
            stall,
            maximize,
            ..Default::default()
        }
    }
}

/// Each setting changed, added and taken away, with the index of its parameter.
pub const EDITS: [(usize, Declared); 15] = [
    (0, Declared::within(1.0, 0.0, 2.0)),
    (0, Declared::within(1.0, -1.0, 4.0)),
    (0, Declared::within(1.0, 1.0, 1.0)),
    (0, Declared::plain(1.0)),
    (1, Declared::within(0.5, 0.0, 1.0)),
    (1, Declared::within(0.75, 0.75, 0.75)),
    (2, Declared { log_scale: false, ..LOGARITHMIC }),
    (2, Declared { resolution: Some(1.0), ..LOGARITHMIC }),
    (3, Declared { resolution: Some(0.5), ..GRIDDED }),
    (3, Declared { max_move: Some(1.0), ..GRIDDED }),
    (4, Declared { start: 3.0, ..FREE }),
    (4, Declared { step: None, resolution: Some(1.0), ..FREE }),
    (4, Declared { step: Some(2.0), ..FREE }),
    (4, Declared { max_move: Some(1.0), ..FREE }),
    (4, Declared { log_scale: true, ..FREE }),
];

/// Its minimum is 0, at `OPTIMUM`.
pub fn cost(point: &Point) -> f64 {
    let [a, _, b, c, d] = from_fn(|i| point[i] - OPTIMUM[i]);
    a * a + 4.0 * (a + d).powi(2) + (b / 10.0).powi(2) + (c / 2.0).powi(2)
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
