//! From a declared parameter to an axis.

use super::axis::{Axis, is_on_grid, snap};
use crate::api::error::ParamProblem;
use crate::api::param::Param;
use crate::math::float::Float;
use crate::tuning::space::*;

pub fn check<T: Float>(param: &Param<T>) -> Result<(), ParamProblem> {
    let require = |holds: bool, problem| if holds { Ok(()) } else { Err(problem) };
    let is_usable = |length: T| length > T::ZERO && length <= T::HUGE;
    let start = param.start;
    let (lower, upper) = param.bounds.unwrap_or((start, start));
    require(start.is_finite(), ParamProblem::StartNotFinite)?;
    require(lower <= upper, ParamProblem::InvalidBounds)?;
    require(lower <= start && start <= upper, ParamProblem::StartOutOfBounds)?;
    require(!param.log_scale || lower > T::ZERO, ParamProblem::LogScaleReachesZero)?;
    require(param.step.is_none_or(is_usable), ParamProblem::InvalidStep)?;
    require(param.resolution.is_none_or(is_usable), ParamProblem::InvalidResolution)?;
    let resolution = param.resolution.unwrap_or(T::ZERO);
    require(is_on_grid(start, resolution), ParamProblem::StartOffGrid)?;
    let max_move = param.max_move.unwrap_or(T::HUGE);
    require(max_move > T::ZERO, ParamProblem::InvalidMaxMove)?;
    require(max_move >= resolution.at_least(finest_step(start)), ParamProblem::MaxMoveTooSmall)
}

/// `param` has passed `check`.
pub fn axis<T: Float>(param: &Param<T>, index: u16) -> Axis<T> {
    let Param { start, log_scale, .. } = *param;
    let resolution = param.resolution.unwrap_or(T::ZERO);
    let lowest = if log_scale { T::TINY.at_most(start) } else { -T::HUGE };
    let (lower, upper) = param.bounds.unwrap_or((lowest, T::HUGE));
    // Subtracted, since negating would turn a bound of 0 into −0.
    let lower = T::ZERO - grid_floor(-lower.at_least(-T::HUGE), resolution);
    let upper = grid_floor(upper.at_most(T::HUGE), resolution);
    let (lower, upper) = (lower.at_most(start), upper.at_least(start));

    let step = param.step.unwrap_or_else(|| default_step(param, upper - lower));
    let step = step.at_least(resolution.times(SHORTEST_CELLS));
    let (unit, finest, half_range) = if log_scale {
        let unit = (T::ONE + step / start).ln();
        (unit, finest_step(start.ln().abs() + T::ONE), (upper.ln() - lower.ln()).half())
    } else {
        (step, finest_step(start), upper.half() - lower.half())
    };
    let (low, high) = param.bounds.unwrap_or((-T::INFINITY, T::INFINITY));
    let mut axis = Axis {
        start,
        unit: T::ZERO,
        lower,
        upper,
        resolution,
        max_move: move_cap(param.max_move.unwrap_or(T::INFINITY), resolution),
        low,
        high,
        index,
        log_scale,
    };
    if half_range >= finest {
        axis.set_unit(unit.within(finest, half_range));
    }
    axis
}

fn default_step<T: Float>(param: &Param<T>, range: T) -> T {
    let size = param.start.abs().at_least(T::ONE);
    if param.log_scale {
        param.start
    } else if range < size.times(WIDEST_TELLING_RANGE) {
        range.times(DEFAULT_STEP_OF_RANGE)
    } else {
        size.times(DEFAULT_STEP_OF_START)
    }
}

#[inline(never)]
fn finest_step<T: Float>(size: T) -> T {
    (size.abs() * T::EPSILON.times(STEP_ROUNDINGS)).at_least(T::TINY)
}

/// The largest grid point that is at most `limit`; `limit` itself if rounding is all that parts them.
#[inline(never)]
fn grid_floor<T: Float>(limit: T, resolution: T) -> T {
    let nearest = snap(limit, resolution);
    if nearest <= limit {
        nearest
    } else if is_on_grid(limit, resolution) {
        limit
    } else {
        // The nearest multiple may have overflowed.
        snap(nearest.at_most(T::HUGE) - resolution, resolution)
    }
}

/// On a grid: whole cells and a quarter, so that rounding neither adds a cell nor loses one.
fn move_cap<T: Float>(max_move: T, resolution: T) -> T {
    if max_move.is_finite() {
        (grid_floor(max_move, resolution) + resolution.times(0.25)).at_most(T::HUGE)
    } else {
        max_move
    }
}
