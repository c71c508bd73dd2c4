//! Asking and telling.

use core::ffi::c_void;

use vmrp::{Query, QueryId, ReplyError};

use super::{code, configured, configured_mut, fill, give};
use crate::error::{Blame, Error};
use crate::padding;
use crate::pointer::{output, outputs, shared};
use crate::purpose::Purpose;
use crate::readings::{Readings, padded_point};
use crate::tuner::{MAX_PARAMS, Tuner};

/// An experiment, for `vmrp_run`.
pub type Cost =
    Option<unsafe extern "C" fn(point: *const f32, count: usize, context: *mut c_void) -> f32>;

/// Gives the experiment to run: the oldest open query, the same until its reply. Once the run is
/// done, it is the solution; with move caps, the next stop on the way there. Answer each stop once,
/// with any numbers. The last is the solution, whose reply is noted and gets VMRP_ERROR_DONE.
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

/// Gives why the query of `vmrp_ask` is asked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_purpose(tuner: *const Tuner, purpose: *mut Purpose) -> Error {
    // SAFETY: by the header's rules.
    unsafe { give(tuner, purpose, |optimizer| optimizer.ask().purpose().into()) }
}

/// Gives the open query at `index`, from 0 for the oldest, in the manner of `vmrp_ask`: for example,
/// those that a restored run still waits for. Past the last, it gives VMRP_ERROR_NO_MORE_QUERIES.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_open_query(
    tuner: *const Tuner,
    index: usize,
    point: *mut f32,
    count: usize,
    id: *mut u64,
    purpose: *mut Purpose,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { configured(tuner)? };
        // SAFETY: by the header's rules.
        let write = unsafe { query_outputs(point, count, tuner.param_count, id, purpose)? };
        tuner.optimizer.open_queries().nth(index).ok_or(Error::NoMoreQueries).map(write)
    })
}

/// Opens one more query, for another bench, in the manner of `vmrp_ask`. Replies may come in any
/// order. Up to 8 may be open, and only one under a move cap.
#[cfg(not(lean))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_ask_another(
    tuner: *mut Tuner,
    point: *mut f32,
    count: usize,
    id: *mut u64,
    purpose: *mut Purpose,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { configured_mut(tuner)? };
        // SAFETY: by the header's rules.
        let write = unsafe { query_outputs(point, count, tuner.param_count, id, purpose)? };
        let refusal =
            if tuner.optimizer.status().is_done() { Error::Done } else { Error::NoMoreQueries };
        tuner.optimizer.ask_another().ok_or(refusal).map(write)
    })
}

/// Closes the query `id`, whose reply will never come. If it was the last, a new one opens.
#[cfg(not(lean))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_withdraw(tuner: *mut Tuner, id: u64) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { configured_mut(tuner)? };
        Ok(tuner.optimizer.withdraw(QueryId::from_bits(id))?)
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
        match tuner.optimizer.tell_readings_for(id, readings.cost, &residuals, &limits) {
            // A stop on the way to the solution is no open query, so only a plain reply passes it.
            Err(ReplyError::Done) if id == tuner.optimizer.ask().id() => {
                let is_last = tuner.optimizer.ask().purpose() != vmrp::Purpose::OnTheWay;
                tuner.optimizer.tell_readings(readings.cost, &residuals, &limits);
                if is_last { Err(Error::Done) } else { Ok(()) }
            }
            told => Ok(told.map(drop)?),
        }
    })
}

/// Takes an experiment that was not asked for, at a `point` of `count` parameters. Open queries stay
/// open. If a parameter could not have been asked for, `culprit` gets its index.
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
        // SAFETY: by the header's rules.
        let (point, (residuals, limits)) =
            unsafe { (padded_point(tuner, point, count)?, readings.padded_for(tuner)?) };
        let told = tuner.optimizer.tell_readings_at(&point, readings.cost, &residuals, &limits);
        told.map(drop).map_err(|error| error.blame(culprit))
    })
}

/// Asks and tells until a run with no residuals or limits is done. `cost` gets each point, its count
/// and `context`, which may be null; it must not use the tuner. To restart or track, set a budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vmrp_run(tuner: *mut Tuner, cost: Cost, context: *mut c_void) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, cost) = (unsafe { configured_mut(tuner)? }, cost.ok_or(Error::NullPointer)?);
        tuner.expect_counts(0, 0)?;
        let (residuals, limits) = (padding::readings(&[]), padding::readings(&[]));
        while !tuner.optimizer.status().is_done() {
            let query = tuner.optimizer.ask();
            // SAFETY: by the header's rules.
            let value = unsafe { cost(query.point().as_ptr(), tuner.param_count, context) };
            tuner.optimizer.tell_readings(value, &residuals, &limits);
        }
        Ok(())
    })
}

/// Checks the caller's places for a query, and returns what writes one there.
unsafe fn query_outputs(
    point: *mut f32,
    room: usize,
    needed: usize,
    id: *mut u64,
    purpose: *mut Purpose,
) -> Result<impl FnOnce(Query<f32, MAX_PARAMS>), Error> {
    // SAFETY: by the header's rules.
    let (id, purpose, point) =
        unsafe { (output(id)?, output(purpose)?, outputs(point, room, needed)?) };
    Ok(move |query: Query<f32, MAX_PARAMS>| {
        fill(point, query.point());
        id.write(query.id().to_bits());
        purpose.write(query.purpose().into());
    })
}
