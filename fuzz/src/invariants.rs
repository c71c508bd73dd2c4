//! What must hold of an optimizer's answers, whatever it has been through.

use kit::declared::Declared;
use kit::setup::Setup;
use vmrp::Status;

use crate::number::Width;
use crate::outcome::Outcome;
use crate::subject::{Learned, Point, View};

/// A multiple of a resolution such as 0.1 is exact only to this many roundings.
const GRID_ROUNDINGS: f64 = 8.0;

pub fn check_view(view: &View, setup: &Setup, width: Width) {
    check_point(&view.query, setup, width);
    for answer in [&view.solution, &view.best] {
        check_point(&answer.point, setup, width);
        assert!(answer.value.is_none_or(f64::is_finite), "a value is not finite: {view:?}");
        assert!(answer.std_error.is_none_or(is_size), "an error is not a size: {view:?}");
        assert!(answer.value.is_some() || answer.std_error.is_none(), "an error of no value");
    }
    let has_value = view.solution.value.is_some();
    assert_eq!([view.residuals.is_some(), view.limits.is_some()], [has_value; 2]);
    let mut readings = view.residuals.iter().flatten().chain(view.limits.iter().flatten());
    assert!(readings.all(|reading| reading.is_finite()), "a reading is not finite: {view:?}");
    assert!(view.prices.into_iter().flatten().all(is_size), "a price is not a size: {view:?}");
    let may_have_prices = has_value && !breaks_limits(view);
    assert!(view.prices.is_none() || may_have_prices, "prices of no answer: {view:?}");
    assert!(is_size(view.noise), "the noise is not a size: {view:?}");
    assert!(view.failures <= view.evaluations, "more failures than evaluations: {view:?}");
    if view.status.is_done() && !setup.has_move_cap() {
        assert_eq!(view.query, view.solution.point, "once done, the query is the solution");
    }
}

pub fn check_status(view: &View, setup: &Setup, width: Width) {
    // A range that nearly overflows counts as no bound.
    let is_closed =
        |param: &Declared| param.bounds.is_some_and(|(low, high)| high - low < width.huge() / 4.0);
    let reaches = |(value, target)| if setup.maximize { value >= target } else { value <= target };
    let is_true = match view.status {
        Status::Diverging => !setup.params.iter().all(is_closed),
        Status::TargetReached => {
            view.solution.value.zip(setup.target).is_some_and(reaches) && !breaks_limits(view)
        }
        Status::Converged | Status::Flat => view.solution.value.is_some() && !breaks_limits(view),
        Status::LimitsNotMet => breaks_limits(view),
        Status::BudgetSpent => setup.budget.is_some_and(|budget| view.evaluations >= budget),
        _ => true,
    };
    assert!(is_true, "{:?} is not true: {view:?}", view.status);
    // A restart has none while it searches elsewhere.
    let needs_prices = view.solution.value.is_some() && !breaks_limits(view) && view.restarts == 0;
    assert!(view.prices.is_some() || !needs_prices, "no prices: {view:?}");
}

pub fn check_point(point: &Point, setup: &Setup, width: Width) {
    for (&x, param) in point.iter().zip(&setup.params) {
        assert!(param.admits(x, grid_rounding(width)), "{x:e} is no setting of {param:?}");
    }
}

/// A point that is told is moved to its cells, which the `best` sample shows if it is there.
pub fn settled(point: &Point, best: &Point, setup: &Setup, width: Width) -> Point {
    std::array::from_fn(|i| {
        let has_grid = setup.params.get(i).is_some_and(|param| param.resolution.is_some());
        let is_same =
            has_grid && (point[i] - best[i]).abs() <= best[i].abs() * grid_rounding(width);
        if is_same { best[i] } else { point[i] }
    })
}

pub fn check_move(from: f64, to: f64, param: &Declared, width: Width) {
    let is_within = param.admits_move(from, to, grid_rounding(width));
    assert!(is_within, "{from:e} to {to:e} is past the move cap: {param:?}");
}

/// One experiment has been counted. Returns whether it failed.
pub fn check_count(before: &View, told: &Outcome, after: &View, width: Width) -> bool {
    let may_overflow =
        told.squares() > 0.0 && told.cost.abs() + told.squares() > width.huge() / 2.0;
    let has_failed = !told.is_finite() || (may_overflow && after.failures > before.failures);
    assert_eq!(after.evaluations, before.evaluations.saturating_add(1));
    assert_eq!(after.failures, before.failures.saturating_add(has_failed.into()));
    has_failed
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
    let vectors = learned.sensitivity.into_iter().chain(learned.uncertainty);
    let (total, bar) = learned.prediction.unzip();
    assert!(total.is_none_or(f64::is_finite), "a prediction is not finite: {learned:?}");
    assert!(!learned.report.contains("NaN"), "{}", learned.report);
    for size in diagonal.chain(vectors.flatten()).chain(learned.remaining_gain).chain(bar) {
        assert!(is_size(size), "{size:e} is not a size: {learned:?}");
    }
}

fn is_size(number: f64) -> bool {
    number >= 0.0 && number.is_finite()
}

fn breaks_limits(view: &View) -> bool {
    view.limits.iter().flatten().any(|&limit| limit > 0.0)
}

fn grid_rounding(width: Width) -> f64 {
    GRID_ROUNDINGS * width.epsilon()
}
