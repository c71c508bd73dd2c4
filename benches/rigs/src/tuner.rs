//! The optimizer in `f32`, told only start, step, bounds and grid.

use vmrp::method::Method;
use vmrp::{Config, Optimizer, Param, Status};

use crate::case::Case;
use crate::rig::Readings;

/// Smaller problems are padded with fixed parameters.
pub const CAPACITY: usize = 12;

/// One face for optimizers of every method, with a limit or none. Points have `n` coordinates.
pub trait Tuner {
    fn status(&self) -> Status;
    fn ask(&self, n: usize) -> Vec<f64>;
    fn tell(&mut self, readings: Readings);
    fn answer(&self, n: usize) -> Answer;
}

/// The recommended point, and what is claimed for it.
pub struct Answer {
    pub point: Vec<f64>,
    pub value: Option<f64>,
    pub meets_limits: bool,
}

pub fn config(case: Case) -> Config<f32, CAPACITY> {
    let (land, _) = case.draw();
    let (lower, upper) = (land.bounds.0 as f32, land.bounds.1 as f32);
    let params = std::array::from_fn(|i| {
        let Some(&start) = land.start.get(i) else { return Param::new(0.0).bounds(0.0, 0.0) };
        let param = Param::new(start as f32).step(land.step as f32).bounds(lower, upper);
        if land.whole_numbers { param.resolution(1.0) } else { param }
    });
    Config::new(params).seed(case.seed)
}

pub fn start<M: Method, const L: usize>(
    config: Config<f32, CAPACITY, M, 0, L>,
) -> Optimizer<f32, CAPACITY, M, 0, L> {
    Optimizer::new(config).expect("a valid landscape")
}

impl<M: Method, const L: usize> Tuner for Optimizer<f32, CAPACITY, M, 0, L> {
    fn status(&self) -> Status {
        self.status()
    }

    fn ask(&self, n: usize) -> Vec<f64> {
        widen(&self.ask().point()[..n])
    }

    fn tell(&mut self, readings: Readings) {
        let limits = std::array::from_fn(|_| readings.limit.expect("a rig with a limit") as f32);
        self.tell_readings(readings.value as f32, &[], &limits);
    }

    fn answer(&self, n: usize) -> Answer {
        let solution = self.solution();
        Answer {
            point: widen(&solution.point()[..n]),
            value: solution.value().map(f64::from),
            meets_limits: self.limits().is_some_and(|limits| limits.iter().all(|&x| x <= 0.0)),
        }
    }
}

pub fn widen(point: &[f32]) -> Vec<f64> {
    point.iter().copied().map(f64::from).collect()
}
