//! What one experiment gave, as C writes it.

use core::ptr;

use crate::error::Error;
use crate::padding;
use crate::pointer::inputs;
use crate::tuner::{MAX_LIMITS, MAX_RESIDUALS, Tuner};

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
        if self.residual_count != tuner.residual_count {
            return Err(Error::WrongResidualCount);
        }
        if self.limit_count != tuner.limit_count {
            return Err(Error::WrongLimitCount);
        }
        // SAFETY: by the header's rules.
        let (residuals, limits) = unsafe {
            (array(self.residuals, self.residual_count)?, array(self.limits, self.limit_count)?)
        };
        Ok((padding::residuals(residuals), padding::limits(limits)))
    }
}

/// C has no empty arrays to point to.
unsafe fn array<'a>(pointer: *const f32, count: usize) -> Result<&'a [f32], Error> {
    // SAFETY: by the header's rules.
    if count == 0 { Ok(&[]) } else { unsafe { inputs(pointer, count) } }
}
