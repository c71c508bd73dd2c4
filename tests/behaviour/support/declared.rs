//! A parameter whose declaration can be read back, to check queries against it.

use super::{Param, Real};

#[derive(Clone, Copy, Debug, Default)]
pub struct Declared {
    pub start: Real,
    pub step: Option<Real>,
    pub bounds: Option<(Real, Real)>,
    pub resolution: Option<Real>,
    pub max_move: Option<Real>,
    pub log_scale: bool,
}

impl Declared {
    pub fn param(self) -> Param<Real> {
        let param = Param::new(self.start);
        let param = self.step.map_or(param, |step| param.step(step));
        let param = self.bounds.map_or(param, |(lower, upper)| param.bounds(lower, upper));
        let param = self.resolution.map_or(param, |resolution| param.resolution(resolution));
        let param = self.max_move.map_or(param, |max_move| param.max_move(max_move));
        if self.log_scale { param.log_scale() } else { param }
    }

    pub fn admits(&self, value: Real) -> bool {
        let is_on_grid = |resolution: Real| {
            let cells = value / resolution;
            !cells.is_finite() || (cells - cells.round()).abs() <= cells.abs() * 4.0 * Real::EPSILON
        };
        value.is_finite()
            && (value > 0.0 || !self.log_scale)
            && self.bounds.is_none_or(|(lower, upper)| (lower..=upper).contains(&value))
            && self.resolution.is_none_or(is_on_grid)
    }

    /// Exact for a continuous parameter. Grid points are rounded, and so is their distance.
    pub fn admits_move(&self, from: Real, to: Real) -> bool {
        let rounding = self.resolution.map_or(0.0, |_| (from.abs() + to.abs()) * Real::EPSILON);
        self.max_move.is_none_or(|max_move| (to - from).abs() <= max_move + rounding)
    }
}
