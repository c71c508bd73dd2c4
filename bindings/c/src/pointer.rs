//! Checks what can be checked of the caller's pointers.
//!
//! Each `unsafe` function needs its pointer to be null, or else valid and not aliased for `'a`.

use core::mem::MaybeUninit;
use core::slice;

use crate::error::Error;

fn check<T>(pointer: *const T) -> Result<(), Error> {
    if pointer.is_null() {
        Err(Error::NullPointer)
    } else if pointer.is_aligned() {
        Ok(())
    } else {
        Err(Error::Misaligned)
    }
}

pub unsafe fn shared<'a, T>(pointer: *const T) -> Result<&'a T, Error> {
    // SAFETY: by the check and the module's rule.
    check(pointer).map(|()| unsafe { &*pointer })
}

pub unsafe fn exclusive<'a, T>(pointer: *mut T) -> Result<&'a mut T, Error> {
    // SAFETY: by the check and the module's rule.
    check(pointer).map(|()| unsafe { &mut *pointer })
}

pub unsafe fn inputs<'a, T>(pointer: *const T, count: usize) -> Result<&'a [T], Error> {
    // SAFETY: by the check and the module's rule.
    check(pointer).map(|()| unsafe { slice::from_raw_parts(pointer, count) })
}

/// C may leave an output uninitialized.
pub unsafe fn output<'a, T>(pointer: *mut T) -> Result<&'a mut MaybeUninit<T>, Error> {
    // SAFETY: by the module's rule.
    unsafe { exclusive(pointer.cast()) }
}

/// The first `needed` places of a buffer that has `room`.
pub unsafe fn outputs<'a, T>(
    pointer: *mut T,
    room: usize,
    needed: usize,
) -> Result<&'a mut [MaybeUninit<T>], Error> {
    check(pointer)?;
    if room < needed {
        return Err(Error::BufferTooSmall);
    }
    // SAFETY: by the checks and the module's rule.
    Ok(unsafe { slice::from_raw_parts_mut(pointer.cast(), needed) })
}

/// As `outputs`, for a callee that takes only initialized bytes.
pub unsafe fn zeroed<'a>(
    pointer: *mut u8,
    room: usize,
    needed: usize,
) -> Result<&'a mut [u8], Error> {
    // SAFETY: by the module's rule.
    let bytes = unsafe { outputs(pointer, room, needed)? };
    bytes.fill(MaybeUninit::new(0));
    // SAFETY: every byte now has a value.
    Ok(unsafe { &mut *(&raw mut *bytes as *mut [u8]) })
}
