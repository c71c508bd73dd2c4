//! The fit of a bell curve, whose residuals are far from planes.

use std::array::from_fn;

use crate::in_f64::*;

pub struct Bell {
    /// The height, the centre and the width.
    pub truth: [f64; 3],
}

impl Bell {
    pub fn new(seed: u64) -> Self {
        let mut chance = Chance::new(!seed);
        let ranges = [(1.5, 2.5), (-0.5, 0.5), (0.6, 1.0)];
        Self { truth: ranges.map(|(low, high)| chance.between(low, high)) }
    }

    pub fn config(budget: u64) -> Config<f64, N> {
        let params = [(1.0, 0.0, 5.0), (0.0, -3.0, 3.0), (1.0, 0.2, 3.0)];
        config(&params.map(|(start, low, high)| Param::new(start).bounds(low, high))).budget(budget)
    }

    /// At 12 places from −2.75 to 2.75.
    pub fn residuals(&self, point: &Point) -> [f64; 12] {
        let curve = |[height, centre, width]: [f64; 3]| -> [f64; 12] {
            from_fn(|i| height * (-((0.5 * i as f64 - 2.75 - centre) / width).powi(2) / 2.0).exp())
        };
        minus(&curve(head(point)), &curve(self.truth))
    }
}
