//! What must hold of an optimizer's answers, whatever it has been through.

use crate::number::Width;
use crate::setup::Setup;
use crate::subject::{Learned, Point, View};

/// A multiple of a resolution such as 0.1 is exact only to this many roundings.
const GRID_ROUNDINGS: f64 = 8.0;

pub fn check_view(view: &View, setup: &Setup, width: Width) {
    check_point(&view.query, setup, width);
    for (point, value) in [&view.solution, &view.best] {
        check_point(point, setup, width);
        assert!(value.is_none_or(f64::is_finite), "a value is not finite: {view:?}");
    }
    assert!(view.noise >= 0.0 && view.noise.is_finite(), "the noise is not a size: {view:?}");
    assert!(view.failures <= view.evaluations, "more failures than evaluations: {view:?}");
    if view.status.is_done() {
        assert_eq!(view.query, view.solution.0, "once done, the query is the solution");
    }
}

fn check_point(point: &Point, setup: &Setup, width: Width) {
    for (&x, param) in point.iter().zip(&setup.params) {
        assert!(x.is_finite(), "{x:e} is not finite: {param:?}");
        assert!(x > 0.0 || !param.log_scale, "{x:e} is off the log scale: {param:?}");
        if let Some((lower, upper)) = param.bounds {
            assert!(lower <= x && x <= upper, "{x:e} is out of bounds: {param:?}");
        }
        if let Some(cell) = param.resolution {
            let past = x.abs() % cell;
            let is_on_grid = past.min(cell - past) <= grid_rounding(x, width);
            assert!(is_on_grid, "{x:e} is off the grid: {param:?}");
        }
    }
}

pub fn check_move(from: &Point, to: &Point, setup: &Setup, width: Width) {
    for ((&from, &to), param) in from.iter().zip(to).zip(&setup.params) {
        if let Some(cap) = param.max_move {
            let rounding = |_| grid_rounding(from, width) + grid_rounding(to, width);
            let is_within = (to - from).abs() <= cap + param.resolution.map_or(0.0, rounding);
            assert!(is_within, "{from:e} to {to:e} is past the move cap: {param:?}");
        }
    }
}

/// One value has been told to a running optimizer.
pub fn check_reply(before: &View, value: f64, after: &View, setup: &Setup) {
    let failed = u64::from(!value.is_finite());
    assert_eq!(after.evaluations, before.evaluations.saturating_add(1));
    assert_eq!(after.failures, before.failures.saturating_add(failed));
    assert!(after.status.is_done() || after.id != before.id, "an id is used twice");
    let beats = |best| if setup.maximize { value > best } else { value < best };
    let is_best = value.is_finite() && before.best.1.is_none_or(beats);
    assert_eq!(after.best, if is_best { (before.query, Some(value)) } else { before.best });
}

pub fn check_learned(learned: &Learned) {
    for matrix in learned.metric.iter().chain(&learned.hessian) {
        for (i, row) in matrix.iter().enumerate() {
            for (j, entry) in row.iter().enumerate() {
                assert!(entry.is_finite(), "a matrix is not finite: {learned:?}");
                assert_eq!(*entry, matrix[j][i], "a matrix is not symmetric");
            }
        }
    }
    let diagonal = learned.metric.iter().flatten().enumerate().map(|(i, row)| row[i]);
    for size in diagonal.chain(learned.sensitivity.into_iter().flatten()) {
        assert!(size >= 0.0 && size.is_finite(), "{size:e} is not a size: {learned:?}");
    }
}

fn grid_rounding(x: f64, width: Width) -> f64 {
    x.abs() * (GRID_ROUNDINGS * width.epsilon())
}
