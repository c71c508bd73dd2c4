//! Changing a run as it goes.

use super::{change, code, configured_mut};
use crate::config::{self, Config};
use crate::error::{Blame, Error};
use crate::pointer::{output, shared};
use crate::tuner::{Optimizer, Tuner};

/// Changes the budget, which counts from the start of the run. 0 for no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_set_budget(tuner: *mut Tuner, evaluations: u64) -> Error {
    // SAFETY: by the header's rules.
    unsafe { change(tuner, |optimizer| optimizer.set_budget(config::budget(evaluations))) }
}

/// Goes on under another configuration with the same counts, and keeps what still holds. The seed is
/// not used. Any change makes the open queries stale. `culprit` is as for `vmrp_reset`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_reconfigure(
    tuner: *mut Tuner,
    config: *const Config,
    culprit: *mut usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, config, culprit) =
            unsafe { (configured_mut(tuner)?, shared(config)?, output(culprit)?) };
        if config.param_count != tuner.param_count {
            return Err(Error::WrongParamCount);
        }
        tuner.expect_counts(config.residual_count, config.limit_count)?;
        // SAFETY: by the header's rules.
        let declared = unsafe { config.for_tuner::<true>(culprit)? };
        tuner.optimizer.reconfigure(&declared).map_err(|error| error.blame(culprit))
    })
}

/// Says that the values so far are stale, as when the load was swapped. The search keeps its place
/// and its metric, and measures again. A finished run goes on, if its budget allows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_plant_changed(tuner: *mut Tuner) -> Error {
    // SAFETY: by the header's rules.
    unsafe { change(tuner, Optimizer::plant_changed) }
}

/// Begins on another unit of the same design, with what the earlier ones taught. The evaluations
/// count from 0 again.
#[cfg(not(lean))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_next_unit(tuner: *mut Tuner) -> Error {
    // SAFETY: by the header's rules.
    unsafe { change(tuner, Optimizer::next_unit) }
}
