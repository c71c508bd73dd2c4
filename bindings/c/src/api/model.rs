//! What the default method's model can say.

use super::{code, configured, give, give_array};
use crate::error::Error;
use crate::pointer::output;
use crate::readings::padded_point;
use crate::tuner::{Optimizer, Tuner};

/// Gives, for each parameter, the standard error of the solution as an estimate of the optimum, or NaN
/// while that is unknown. `errors` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_uncertainty(
    tuner: *const Tuner,
    errors: *mut f32,
    count: usize,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give_array(tuner, errors, count, |tuner| tuner.param_count, Optimizer::uncertainty) }
}

/// Gives how much better the model expects that the cost could get, or NaN while it cannot say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_remaining_gain(tuner: *const Tuner, gain: *mut f32) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give(tuner, gain, |optimizer| optimizer.remaining_gain().unwrap_or(f32::NAN)) }
}

/// Gives the total that the model expects at a `point` of `count` parameters, and its standard error.
/// Both are NaN if it cannot say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_predict(
    tuner: *const Tuner,
    point: *const f32,
    count: usize,
    value: *mut f32,
    std_error: *mut f32,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, value, std_error) =
            unsafe { (configured(tuner)?, output(value)?, output(std_error)?) };
        // SAFETY: by the header's rules.
        let point = unsafe { padded_point(tuner, point, count)? };
        let (expected, doubt) = tuner.optimizer.predict(&point).unwrap_or((f32::NAN, f32::NAN));
        value.write(expected);
        std_error.write(doubt);
        Ok(())
    })
}
