//! Saving a run, and opening it.

use vmrp::SnapshotError;

use super::{code, configured, configured_mut};
use crate::error::{Blame, Error};
use crate::label;
use crate::pointer::{inputs, output, zeroed};
use crate::tuner::{Optimizer, SNAPSHOT_SIZE, Tuner};

/// Writes the whole run to `bytes`, whose `size` must be at least VMRP_SNAPSHOT_SIZE. Rust, Python
/// and builds of other capacities open it as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_save(
    tuner: *const Tuner,
    bytes: *mut u8,
    size: usize,
    written: *mut usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, written) = unsafe { (configured(tuner)?, output(written)?) };
        // SAFETY: by the header's rules.
        written.write(tuner.optimizer.save(unsafe { zeroed(bytes, size, SNAPSHOT_SIZE)? })?);
        Ok(())
    })
}

/// Goes on with a saved run, bit for bit. Call `vmrp_reset` first, with the same parameters and
/// counts. If a parameter has changed, `culprit` gets its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_restore(
    tuner: *mut Tuner,
    bytes: *const u8,
    size: usize,
    culprit: *mut usize,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe { open(tuner, bytes, size, culprit, label::check, Optimizer::restore) }
}

/// `vmrp_restore` in less flash, for firmware that has no snapshots of earlier releases.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_restore_current(
    tuner: *mut Tuner,
    bytes: *const u8,
    size: usize,
    culprit: *mut usize,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe { open(tuner, bytes, size, culprit, label::skip, Optimizer::restore_current) }
}

/// Goes on with a run that was saved under other declarations, as after a firmware update. It is
/// `vmrp_restore`, and then `vmrp_reconfigure` with this tuner's configuration. If residuals or limits
/// have been added, the solution has no value until it is measured with them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_carry_over(
    tuner: *mut Tuner,
    bytes: *const u8,
    size: usize,
) -> Error {
    // SAFETY: by the header's rules.
    unsafe { open(tuner, bytes, size, &mut 0, label::check, Optimizer::carry_over) }
}

unsafe fn open(
    tuner: *mut Tuner,
    bytes: *const u8,
    size: usize,
    culprit: *mut usize,
    unlabel: impl for<'a> FnOnce(&'a [u8], &Tuner) -> Result<&'a [u8], Error>,
    how: impl FnOnce(&mut Optimizer, &[u8]) -> Result<(), SnapshotError>,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, bytes, culprit) =
            unsafe { (configured_mut(tuner)?, inputs(bytes, size)?, output(culprit)?) };
        let run = unlabel(bytes, tuner)?;
        how(&mut tuner.optimizer, run).map_err(|error| error.blame(culprit))
    })
}
