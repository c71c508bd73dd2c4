//! The functions that C calls. Each checks all its arguments before it changes anything.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use vmrp::{ConfigError, PointError, QueryId, SnapshotError};

use crate::config::{self, Config};
use crate::error::Error;
use crate::pointer::{exclusive, inputs, output, outputs, shared};
use crate::readings::Readings;
use crate::status::Status;
use crate::tuner::{
    LABEL_SIZE, MAX_LIMITS, MAX_PARAMS, MAX_RESIDUALS, Optimizer, SNAPSHOT_SIZE, Tuner,
};
use crate::{label, padding};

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
        tuner.residual_count = config.residual_count;
        tuner.limit_count = config.limit_count;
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
/// With residuals or limits, use `vmrp_tell_readings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_tell(tuner: *mut Tuner, id: u64, cost: f32) -> Error {
    // SAFETY: by the header's rules.
    unsafe { vmrp_tell_readings(tuner, id, &Readings::of_cost(cost)) }
}

/// Takes all that the experiment of the query `id` gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_tell_readings(
    tuner: *mut Tuner,
    id: u64,
    readings: *const Readings,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, readings) = unsafe { (configured_mut(tuner)?, shared(readings)?) };
        // SAFETY: by the header's rules.
        let (residuals, limits) = unsafe { readings.padded_for(tuner)? };
        let id = QueryId::from_bits(id);
        tuner.optimizer.tell_readings_for(id, readings.cost, &residuals, &limits)?;
        Ok(())
    })
}

/// Takes an experiment that was not asked for, at a `point` of `count` parameters. The open query
/// stays open. If a parameter could not have been asked for, `culprit` gets its index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_tell_at(
    tuner: *mut Tuner,
    point: *const f32,
    count: usize,
    readings: *const Readings,
    culprit: *mut usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, readings, culprit) =
            unsafe { (configured_mut(tuner)?, shared(readings)?, output(culprit)?) };
        if count != tuner.param_count {
            return Err(Error::WrongParamCount);
        }
        // SAFETY: by the header's rules.
        let (point, (residuals, limits)) =
            unsafe { (inputs(point, count)?, readings.padded_for(tuner)?) };
        let point = padding::point(point);
        let told = tuner.optimizer.tell_readings_at(&point, readings.cost, &residuals, &limits);
        told.inspect_err(|error| {
            if let PointError::NotFinite { index, .. }
            | PointError::OutOfBounds { index, .. }
            | PointError::OffGrid { index, .. } = *error
            {
                culprit.write(index);
            }
        })?;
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

/// Gives the residuals at the solution: NaN while it has no value. `residuals` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_residuals(
    tuner: *const Tuner,
    residuals: *mut f32,
    count: usize,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { configured(tuner)? };
        // SAFETY: by the header's rules.
        let residuals = unsafe { outputs(residuals, count, tuner.residual_count)? };
        fill(residuals, tuner.optimizer.residuals().unwrap_or(&[f32::NAN; MAX_RESIDUALS]));
        Ok(())
    })
}

/// Gives the limits' readings at the solution, in the manner of `vmrp_residuals`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_limits(tuner: *const Tuner, limits: *mut f32, count: usize) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { configured(tuner)? };
        // SAFETY: by the header's rules.
        let limits = unsafe { outputs(limits, count, tuner.limit_count)? };
        fill(limits, tuner.optimizer.limits().unwrap_or(&[f32::NAN; MAX_LIMITS]));
        Ok(())
    })
}

/// Gives, for each limit, how much better the cost could be for each unit by which it were eased:
/// 0 if it is not in the way, and NaN until the solution meets every limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_prices(tuner: *const Tuner, prices: *mut f32, count: usize) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { configured(tuner)? };
        // SAFETY: by the header's rules.
        let prices = unsafe { outputs(prices, count, tuner.limit_count)? };
        fill(prices, &tuner.optimizer.prices().unwrap_or([f32::NAN; MAX_LIMITS]));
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
        let bytes = unsafe { outputs(bytes, size, SNAPSHOT_SIZE)? };
        bytes.fill(MaybeUninit::new(0));
        // SAFETY: every byte now has a value.
        let bytes = unsafe { &mut *(&raw mut *bytes as *mut [u8]) };
        let (label, run) = bytes.split_at_mut(LABEL_SIZE);
        label.copy_from_slice(&label::of(tuner));
        written.write(LABEL_SIZE + tuner.optimizer.save(run)?);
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
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, bytes, culprit) =
            unsafe { (configured_mut(tuner)?, inputs(bytes, size)?, output(culprit)?) };
        let run = label::strip(bytes, tuner)?;
        Ok(tuner.optimizer.restore_current(run).inspect_err(|error| {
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
