//! The functions that C calls. Each checks all its arguments before it changes anything.

// In the header's order.
mod start;

mod queries;
mod results;
mod snapshot;

mod edit;
mod metric;
#[cfg(not(lean))]
mod model;
mod report;
mod text;

mod duel;

use core::ffi::c_void;
use core::mem::MaybeUninit;

use crate::error::Error;
use crate::pointer::{exclusive, output, outputs, shared};
use crate::tuner::{Optimizer, Tuner};

fn code(call: impl FnOnce() -> Result<(), Error>) -> Error {
    call().err().unwrap_or(Error::None)
}

/// Leaves out the padding.
fn fill(places: &mut [MaybeUninit<f32>], values: &[f32]) {
    for (place, &value) in places.iter_mut().zip(values) {
        place.write(value);
    }
}

/// The caller's storage, if it has room for a `T`.
unsafe fn room<'a, T>(storage: *mut c_void, size: usize) -> Result<&'a mut MaybeUninit<T>, Error> {
    // SAFETY: by the header's rules. The first reference ends before the second is made.
    unsafe {
        outputs(storage.cast::<u8>(), size, size_of::<T>())?;
        output(storage.cast())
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

/// The body of a call that gives one value.
unsafe fn give<T>(
    tuner: *const Tuner,
    place: *mut T,
    value: impl FnOnce(&Optimizer) -> T,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let (tuner, place) = unsafe { (shared(tuner)?, output(place)?) };
        place.write(value(&tuner.optimizer));
        Ok(())
    })
}

/// The body of a call that gives `needed` floats, which are NaN if there are none yet.
unsafe fn give_array<const CAPACITY: usize>(
    tuner: *const Tuner,
    places: *mut f32,
    room: usize,
    needed: impl FnOnce(&Tuner) -> usize,
    values: impl FnOnce(&Optimizer) -> Option<[f32; CAPACITY]>,
) -> Error {
    code(|| {
        // SAFETY: by the header's rules.
        let tuner = unsafe { configured(tuner)? };
        // SAFETY: by the header's rules.
        let places = unsafe { outputs(places, room, needed(tuner))? };
        fill(places, &values(&tuner.optimizer).unwrap_or([f32::NAN; CAPACITY]));
        Ok(())
    })
}

/// The body of a call that cannot be refused once there is a run.
unsafe fn change(tuner: *mut Tuner, edit: impl FnOnce(&mut Optimizer)) -> Error {
    // SAFETY: by the header's rules.
    code(|| unsafe { configured_mut(tuner) }.map(|tuner| edit(&mut tuner.optimizer)))
}
