//! An experiment as C writes it: its point, and what it gave.

use core::ptr;

use crate::error::Error;
use crate::padding;
use crate::pointer::inputs;
use crate::tuner::{MAX_LIMITS, MAX_PARAMS, MAX_RESIDUALS, Tuner};

/// What one experiment gave. If any number is NaN or infinite, it failed.
#[derive(Debug)]
#[repr(C)]
pub struct Readings {
    /// The total to minimize is this plus the squares of the residuals.
    pub cost: f32,
    /// An array of `residual_count` floats. It may be null if that is 0.
    pub residuals: *const f32,
    /// As in the configuration.
    pub residual_count: usize,
    /// An array of `limit_count` floats, each met at 0 or below. It may be null if that is 0.
    pub limits: *const f32,
    /// As in the configuration.
    pub limit_count: usize,
}

impl Readings {
    pub(crate) fn of_cost(cost: f32) -> Self {
        Self {
            cost,
            residuals: ptr::null(),
            residual_count: 0,
            limits: ptr::null(),
            limit_count: 0,
        }
    }

    pub(crate) unsafe fn padded_for(
        &self,
        tuner: &Tuner,
    ) -> Result<([f32; MAX_RESIDUALS], [f32; MAX_LIMITS]), Error> {
        tuner.expect_counts(self.residual_count, self.limit_count)?;
        // SAFETY: by the header's rules.
        unsafe {
            Ok((
                padded(self.residuals, self.residual_count)?,
                padded(self.limits, self.limit_count)?,
            ))
        }
    }
}

impl Tuner {
    pub(crate) fn expect_counts(&self, residuals: usize, limits: usize) -> Result<(), Error> {
        if residuals != self.residual_count {
            return Err(Error::WrongResidualCount);
        }
        if limits != self.limit_count {
            return Err(Error::WrongLimitCount);
        }
        Ok(())
    }
}

pub unsafe fn padded_point(
    tuner: &Tuner,
    point: *const f32,
    count: usize,
) -> Result<[f32; MAX_PARAMS], Error> {
    if count != tuner.param_count {
        return Err(Error::WrongParamCount);
    }
    // SAFETY: by the header's rules.
    Ok(padding::point(unsafe { inputs(point, count)? }))
}

/// C has no empty arrays to point to. Without a capacity, this links no code.
unsafe fn padded<const CAPACITY: usize>(
    pointer: *const f32,
    count: usize,
) -> Result<[f32; CAPACITY], Error> {
    // SAFETY: by the header's rules.
    let given = if CAPACITY == 0 || count == 0 { &[] } else { unsafe { inputs(pointer, count)? } };
    Ok(padding::readings(given))
}
