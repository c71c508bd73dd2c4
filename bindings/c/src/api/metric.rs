//! The learned metric.

use super::{code, configured, fill, give_array};
use crate::error::Error;
use crate::pointer::outputs;
use crate::tuner::{MAX_PARAMS, Optimizer, Tuner};

/// Gives the learned metric, an estimate of the inverse Hessian in your units: n rows of n floats, for
/// n parameters. They are NaN until a curvature is known. `metric` has room for `count` floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_metric(tuner: *const Tuner, metric: *mut f32, count: usize) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { configured(tuner)? };
        let width = tuner.param_count;
        // SAFETY: by the header's rules.
        let places = unsafe { outputs(metric, count, width * width)? };
        let rows = tuner.optimizer.metric().unwrap_or([[f32::NAN; MAX_PARAMS]; MAX_PARAMS]);
        for (places, row) in places.chunks_mut(width).zip(&rows) {
            fill(places, row);
        }
        Ok(())
    })
}

/// Gives, for each parameter, roughly how much worse the cost gets if it alone moves one step from the
/// optimum. They are NaN while the metric is. `sensitivity` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_sensitivity(
    tuner: *const Tuner,
    sensitivity: *mut f32,
    count: usize,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe {
        give_array(tuner, sensitivity, count, |tuner| tuner.param_count, Optimizer::sensitivity)
    }
}

/// Starts warm from a `metric` as `vmrp_metric` gives it, of `count` = n * n floats. It must be
/// symmetric and positive definite, but for the rows and columns of fixed parameters.
#[cfg(not(residuals))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_set_metric(
    tuner: *mut Tuner,
    metric: *const f32,
    count: usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { super::configured_mut(tuner)? };
        let width = tuner.param_count;
        if count != width * width {
            return Err(Error::WrongParamCount);
        }
        // SAFETY: by the header's rules.
        let given = unsafe { crate::pointer::inputs(metric, count)? };
        Ok(tuner.optimizer.set_metric(&crate::padding::matrix(given.chunks(width)))?)
    })
}

/// Freezes the shape of the metric, or lets it learn again, as it does at first.
#[cfg(not(residuals))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_set_learning(tuner: *mut Tuner, learning: bool) -> Error {
    // SAFETY: by the header's rules.
    unsafe { super::change(tuner, |optimizer| optimizer.set_learning(learning)) }
}
