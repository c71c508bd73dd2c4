//! The default optimizer in `f32`, told only start, step, bounds and grid.

use vmrp::{Config, Optimizer, Param};

use crate::landscape::Landscape;

/// Smaller problems are padded with fixed parameters.
pub const CAPACITY: usize = 12;

pub struct Tuner {
    optimizer: Optimizer<f32, CAPACITY>,
    n: usize,
}

impl Tuner {
    pub fn new(land: &Landscape, seed: u64) -> Self {
        let (lower, upper) = (land.bounds.0 as f32, land.bounds.1 as f32);
        let params = std::array::from_fn(|i| {
            let Some(&start) = land.start.get(i) else { return Param::new(0.0).bounds(0.0, 0.0) };
            let param = Param::new(start as f32).step(land.step as f32).bounds(lower, upper);
            if land.whole_numbers { param.resolution(1.0) } else { param }
        });
        let optimizer = Optimizer::new(Config::new(params).seed(seed)).expect("a valid landscape");
        Self { optimizer, n: land.start.len() }
    }

    /// `None` once it has stopped by itself, which claims that nothing more is to be gained.
    pub fn ask(&mut self) -> Option<Vec<f64>> {
        (!self.optimizer.status().is_done()).then(|| widen(&self.optimizer.ask().point()[..self.n]))
    }

    pub fn tell(&mut self, value: f64) {
        self.optimizer.tell(value as f32);
    }

    /// The recommended point, and the value claimed for it.
    pub fn answer(&self) -> (Vec<f64>, Option<f64>) {
        let solution = self.optimizer.solution();
        (widen(&solution.point()[..self.n]), solution.value().map(f64::from))
    }
}

fn widen(point: &[f32]) -> Vec<f64> {
    point.iter().copied().map(f64::from).collect()
}
