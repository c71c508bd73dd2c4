//! A parameter whose declaration can be read back, and the referee of what may be asked of it.

use vmrp::Param;

use crate::real::Real;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Declared<T = f64> {
    pub start: T,
    pub step: Option<T>,
    pub bounds: Option<(T, T)>,
    pub resolution: Option<T>,
    pub max_move: Option<T>,
    pub log_scale: bool,
}

impl<T: Real> Declared<T> {
    pub const fn plain(start: T) -> Self {
        Self { start, step: None, bounds: None, resolution: None, max_move: None, log_scale: false }
    }

    pub const fn within(start: T, lower: T, upper: T) -> Self {
        Self { bounds: Some((lower, upper)), ..Self::plain(start) }
    }

    pub fn map<U>(self, change: impl Fn(T) -> U) -> Declared<U> {
        Declared {
            start: change(self.start),
            step: self.step.map(&change),
            bounds: self.bounds.map(|(lower, upper)| (change(lower), change(upper))),
            resolution: self.resolution.map(&change),
            max_move: self.max_move.map(&change),
            log_scale: self.log_scale,
        }
    }

    pub fn param(self) -> Param<T> {
        let param = Param::new(self.start);
        let param = self.step.map_or(param, |step| param.step(step));
        let param = self.bounds.map_or(param, |(lower, upper)| param.bounds(lower, upper));
        let param = self.resolution.map_or(param, |cell| param.resolution(cell));
        let param = self.max_move.map_or(param, |cap| param.max_move(cap));
        if self.log_scale { param.log_scale() } else { param }
    }

    /// Whether `value` is within the bounds, and positive on a log scale.
    pub fn holds(&self, value: T) -> bool {
        (value.into() > 0.0 || !self.log_scale)
            && self.bounds.is_none_or(|(lower, upper)| lower <= value && value <= upper)
    }

    /// Whether `value` is a setting. It may miss its grid by the share `rounding` of itself, since
    /// a multiple of a resolution such as 0.1 is not exact.
    pub fn admits(&self, value: T, rounding: f64) -> bool {
        let size = value.into().abs();
        let is_on_grid = |cell: f64| (size % cell).min(cell - size % cell) <= size * rounding;
        size.is_finite() && self.holds(value) && self.resolution.map(T::into).is_none_or(is_on_grid)
    }

    /// Exact for a continuous parameter. On a grid, each end may be off by the share `rounding`.
    pub fn admits_move(&self, from: T, to: T, rounding: f64) -> bool {
        let (from, to) = (from.into(), to.into());
        let slack = self.resolution.map_or(0.0, |_| from.abs() * rounding + to.abs() * rounding);
        self.max_move.is_none_or(|cap| (to - from).abs() <= cap.into() + slack)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_breach_is_refused() {
        let plain = Declared::plain(1.0);
        let grid = Declared { resolution: Some(0.1), max_move: Some(0.2), ..plain };
        assert!(!plain.admits(f64::INFINITY, 0.0) && !plain.admits(f64::NAN, 0.0));
        assert!(!Declared::within(1.0, 0.0, 2.0).admits(2.1, 0.0));
        assert!(!Declared { log_scale: true, ..plain }.admits(0.0, 0.0));
        assert!(grid.admits(0.3, 1e-15) && !grid.admits(0.3, 0.0) && !grid.admits(0.31, 1e-15));
        assert!(grid.admits_move(0.6, 0.8, 1e-15) && !grid.admits_move(0.6, 0.9, 1e-15));
        assert!(!Declared { resolution: None, ..grid }.admits_move(0.6, 0.8, 1e-15));
    }
}
