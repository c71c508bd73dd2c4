//! Recovers a pursuit's lines from its queries alone.
//!
//! A line through x asks for x + hu and x − hu, and then perhaps for a third point on it. A point
//! that is asked again, as a check for noise, belongs to no line.

use std::collections::HashSet;

use nalgebra::SVector;
use vmrp::Optimizer;
use vmrp::method::Method;

/// A query this near to a line, for each unit of distance, is on it. Rounding stays far below.
const ON_LINE: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub struct Line<const N: usize> {
    /// The iterate x. Where a line ended shows in the origin of the next.
    pub origin: SVector<f64, N>,
    pub direction: SVector<f64, N>,
    pub probe: f64,
    pub evaluations: u64,
}

pub struct Lines<const N: usize, M: Method, F> {
    pub optimizer: Optimizer<f64, N, M>,
    cost: F,
    asked: HashSet<[u64; N]>,
}

impl<const N: usize, M: Method, F: Fn(&[f64; N]) -> f64> Lines<N, M, F> {
    /// `optimizer` has been told nothing yet.
    pub fn new(optimizer: Optimizer<f64, N, M>, cost: F) -> Self {
        let mut lines = Self { optimizer, cost, asked: HashSet::new() };
        lines.answer();
        lines
    }

    /// Answers the open query and any repeats after it, and returns its point.
    pub fn answer(&mut self) -> Option<SVector<f64, N>> {
        let point = self.open_query()?;
        self.asked.insert(point.map(f64::to_bits));
        while let Some(next) = self.open_query()
            && self.asked.contains(&next.map(f64::to_bits))
        {
            self.optimizer.tell((self.cost)(&next));
        }
        Some(point.into())
    }

    fn open_query(&self) -> Option<[f64; N]> {
        (!self.optimizer.status().is_done()).then(|| *self.optimizer.ask().point())
    }
}

impl<const N: usize, M: Method, F: Fn(&[f64; N]) -> f64> Iterator for Lines<N, M, F> {
    type Item = Line<N>;

    fn next(&mut self) -> Option<Line<N>> {
        let (ahead, behind) = (self.answer()?, self.answer()?);
        let origin = (ahead + behind) / 2.0;
        let (direction, probe) = ((ahead - origin).normalize(), (ahead - origin).norm());
        let offset = SVector::from(self.open_query()?) - origin;
        let aside = offset - direction * offset.dot(&direction);
        let has_third = aside.norm() <= ON_LINE * offset.norm();
        if has_third {
            self.answer();
        }
        Some(Line { origin, direction, probe, evaluations: 2 + u64::from(has_third) })
    }
}
