//! The functions that C calls. Each checks all its arguments before it changes anything.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use vmrp::{ConfigError, QueryId, SnapshotError};

use crate::config::{self, Config};
use crate::error::Error;
use crate::pointer::{exclusive, inputs, output, outputs, shared};
use crate::status::Status;
use crate::tuner::{MAX_PARAMS, Optimizer, Tuner};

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
        let (tuner, _) =
            unsafe { (output(tuner)?, outputs(storage.cast::<u8>(), size, TUNER_SIZE)?) };
        // SAFETY: it is long enough.
        let storage = unsafe { output(storage.cast::<Tuner>())? };
        tuner.write(
            storage.write(const { Tuner { optimizer: Optimizer::empty(), param_count: 0 } }),
        );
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
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, config, culprit) =
            unsafe { (exclusive(tuner)?, shared(config)?, output(culprit)?) };
        let params = match config.param_count {
            0 => return Err(Error::NoParams),
            // SAFETY: by the header's rules.
            count @ ..=MAX_PARAMS => unsafe { inputs(config.params, count)? },
            _ => return Err(Error::TooManyParams),
        };
        tuner.optimizer.reset(&config.convert(params)?).inspect_err(|error| {
            if let ConfigError::Param { index, .. } = *error {
                culprit.write(index);
            }
        })?;
        tuner.param_count = params.len();
        Ok(())
    })
}

/// Gives the experiment to run, the same until the next reply; once the run is done, the solution.
/// `point` has room for `count` floats, and gets one for each parameter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_ask(
    tuner: *const Tuner,
    point: *mut f32,
    count: usize,
    id: *mut u64,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, id) = unsafe { (configured(tuner)?, output(id)?) };
        // SAFETY: by the header's rules.
        let point = unsafe { outputs(point, count, tuner.param_count)? };
        let query = tuner.optimizer.ask();
        fill(point, query.point());
        id.write(query.id().to_bits());
        Ok(())
    })
}

/// Takes the cost of the query `id`. NaN or an infinity means that the experiment failed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_tell(tuner: *mut Tuner, id: u64, cost: f32) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { configured_mut(tuner)? };
        tuner.optimizer.tell_for(QueryId::from_bits(id), cost)?;
        Ok(())
    })
}

/// Gives whether the run goes on, or why it stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_status(tuner: *const Tuner, status: *mut Status) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, status) = unsafe { (shared(tuner)?, output(status)?) };
        status.write(tuner.optimizer.status().into());
        Ok(())
    })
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
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, value) = unsafe { (configured(tuner)?, output(value)?) };
        // SAFETY: by the header's rules.
        let point = unsafe { outputs(point, count, tuner.param_count)? };
        let solution = tuner.optimizer.solution();
        fill(point, solution.point());
        value.write(solution.value().unwrap_or(f32::NAN));
        Ok(())
    })
}

/// Gives the number of replies in this run, failed experiments included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_evaluations(tuner: *const Tuner, evaluations: *mut u64) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, evaluations) = unsafe { (shared(tuner)?, output(evaluations)?) };
        evaluations.write(tuner.optimizer.evaluations());
        Ok(())
    })
}

/// Changes the budget, which counts from the start of the run. 0 for no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_set_budget(tuner: *mut Tuner, evaluations: u64) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { configured_mut(tuner)? };
        tuner.optimizer.set_budget(config::budget(evaluations));
        Ok(())
    })
}

/// Writes the whole run to `bytes`, whose `size` must be at least VMRP_SNAPSHOT_SIZE.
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
        let bytes = unsafe { outputs(bytes, size, Optimizer::SNAPSHOT_SIZE)? };
        bytes.fill(MaybeUninit::new(0));
        // SAFETY: every byte now has a value.
        let bytes = unsafe { &mut *(&raw mut *bytes as *mut [u8]) };
        written.write(tuner.optimizer.save(bytes)?);
        Ok(())
    })
}

/// Goes on with a saved run, bit for bit. Call `vmrp_reset` first, with the same parameters. If one
/// has changed, `culprit` gets its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_restore(
    tuner: *mut Tuner,
    bytes: *const u8,
    size: usize,
    culprit: *mut usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, bytes, culprit) =
            unsafe { (exclusive(tuner)?, inputs(bytes, size)?, output(culprit)?) };
        Ok(tuner.optimizer.restore(bytes).inspect_err(|error| {
            if let SnapshotError::ParamChanged { index, .. } = *error {
                culprit.write(index);
            }
        })?)
    })
}

const TUNER_SIZE: usize = size_of::<Tuner>();

fn code(call: impl FnOnce() -> Result<(), Error>) -> Error {
    call().err().unwrap_or(Error::None)
}

/// Leaves out the padding.
fn fill(places: &mut [MaybeUninit<f32>], values: &[f32]) {
    for (place, &value) in places.iter_mut().zip(values) {
        place.write(value);
    }
}

unsafe fn configured<'a>(tuner: *const Tuner) -> Result<&'a Tuner, Error> {
    // SAFETY: by the header's rules.
    let tuner = unsafe { shared(tuner)? };
    if tuner.param_count == 0 { Err(Error::NotConfigured) } else { Ok(tuner) }
}

unsafe fn configured_mut<'a>(tuner: *mut Tuner) -> Result<&'a mut Tuner, Error> {
    // SAFETY: by the header's rules. The first reference ends before the second is made.
    unsafe {
        configured(tuner)?;
        exclusive(tuner)
    }
}
