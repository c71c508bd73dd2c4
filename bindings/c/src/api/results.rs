//! What a run has found, and its counters.

use vmrp::Solution;

use super::{code, configured, fill, give, give_array};
use crate::error::Error;
use crate::pointer::{output, outputs};
use crate::status::Status;
use crate::tuner::{MAX_PARAMS, Optimizer, Tuner};

/// Gives whether the run goes on, or why it stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_status(tuner: *const Tuner, status: *mut Status) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give(tuner, status, |optimizer| optimizer.status().into()) }
}

/// Gives the parameters to use, at any time, in the manner of `vmrp_ask`. Their `value` is NaN
/// until an experiment has succeeded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_solution(
    tuner: *const Tuner,
    point: *mut f32,
    count: usize,
    value: *mut f32,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give_point(tuner, point, count, value, Optimizer::solution) }
}

/// Gives the standard error of the solution's value, or NaN if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_std_error(tuner: *const Tuner, std_error: *mut f32) -> Error {
    // SAFETY: by the header's rules.
    unsafe {
        give(tuner, std_error, |optimizer| optimizer.solution().std_error().unwrap_or(f32::NAN))
    }
}

/// Gives the best value told and its point, in the manner of `vmrp_solution`. Under noise it is
/// lucky: prefer the solution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_best_sample(
    tuner: *const Tuner,
    point: *mut f32,
    count: usize,
    value: *mut f32,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give_point(tuner, point, count, value, Optimizer::best_sample) }
}

/// Gives the run's first point and its value, in the manner of `vmrp_solution`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_start(
    tuner: *const Tuner,
    point: *mut f32,
    count: usize,
    value: *mut f32,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give_point(tuner, point, count, value, |optimizer| optimizer.report().start()) }
}

/// Gives the residuals at the solution: NaN while it has no value. `residuals` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_residuals(
    tuner: *const Tuner,
    residuals: *mut f32,
    count: usize,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe {
        give_array(
            tuner,
            residuals,
            count,
            |tuner| tuner.residual_count,
            |optimizer| optimizer.residuals().copied(),
        )
    }
}

/// Gives the limits' readings at the solution, in the manner of `vmrp_residuals`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_limits(tuner: *const Tuner, limits: *mut f32, count: usize) -> Error {
    // SAFETY: by the header's rules.
    unsafe {
        give_array(
            tuner,
            limits,
            count,
            |tuner| tuner.limit_count,
            |optimizer| optimizer.limits().copied(),
        )
    }
}

/// Gives, for each limit, how much better the cost could be for each unit by which it were eased:
/// 0 if it is not in the way, and NaN until the solution meets every limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_prices(tuner: *const Tuner, prices: *mut f32, count: usize) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give_array(tuner, prices, count, |tuner| tuner.limit_count, Optimizer::prices) }
}

/// Gives the standard deviation of a measurement near the search; 0 if none has been noticed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_noise(tuner: *const Tuner, noise: *mut f32) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give(tuner, noise, Optimizer::noise) }
}

/// Gives the number of replies in this run, failed experiments included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_evaluations(tuner: *const Tuner, evaluations: *mut u64) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give(tuner, evaluations, Optimizer::evaluations) }
}

/// Gives the number of failed experiments in this run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_failures(tuner: *const Tuner, failures: *mut u64) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give(tuner, failures, Optimizer::failures) }
}

/// Gives how often VMRP_STALL_RESTART has begun again in this run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_restarts(tuner: *const Tuner, restarts: *mut u64) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give(tuner, restarts, Optimizer::restarts) }
}

unsafe fn give_point(
    tuner: *const Tuner,
    point: *mut f32,
    count: usize,
    value: *mut f32,
    which: impl FnOnce(&Optimizer) -> Solution<f32, MAX_PARAMS>,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, value) = unsafe { (configured(tuner)?, output(value)?) };
        // SAFETY: by the header's rules.
        let point = unsafe { outputs(point, count, tuner.param_count)? };
        let solution = which(&tuner.optimizer);
        fill(point, solution.point());
        value.write(solution.value().unwrap_or(f32::NAN));
        Ok(())
    })
}
