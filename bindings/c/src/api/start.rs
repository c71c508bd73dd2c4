//! Making a tuner, and starting a run.

use core::ffi::c_void;

use super::{code, room};
use crate::config::Config;
use crate::error::{Blame, Error};
use crate::pointer::{exclusive, output, shared};
use crate::tuner::{Optimizer, Tuner};

/// Makes a tuner in `storage`, such as a static `VmrpStorage`, which must then stay in place.
/// There is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_init(
    storage: *mut c_void,
    size: usize,
    tuner: *mut *mut Tuner,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, storage) = unsafe { (output(tuner)?, room(storage, size)?) };
        tuner.write(storage.write(
            const {
                Tuner {
                    optimizer: Optimizer::empty(),
                    param_count: 0,
                    residual_count: 0,
                    limit_count: 0,
                }
            },
        ));
        Ok(())
    })
}

/// Starts a new run. If a parameter is wrong, `culprit` gets its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_reset(
    tuner: *mut Tuner,
    config: *const Config,
    culprit: *mut usize,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe { reset::<true>(tuner, config, culprit) }
}

/// `vmrp_reset` in less flash, for parameters that have no log scale, resolution or move cap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_reset_plain(
    tuner: *mut Tuner,
    config: *const Config,
    culprit: *mut usize,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe { reset::<false>(tuner, config, culprit) }
}

unsafe fn reset<const MAY_REFINE: bool>(
    tuner: *mut Tuner,
    config: *const Config,
    culprit: *mut usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, config, culprit) =
            unsafe { (exclusive(tuner)?, shared(config)?, output(culprit)?) };
        // SAFETY: by the header's rules.
        let declared = unsafe { config.for_tuner::<MAY_REFINE>(culprit)? };
        tuner.optimizer.reset(&declared).map_err(|error| error.blame(culprit))?;
        tuner.param_count = config.param_count;
        tuner.residual_count = config.residual_count;
        tuner.limit_count = config.limit_count;
        Ok(())
    })
}
