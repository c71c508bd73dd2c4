//! Fills the capacity that a run leaves unused.

use vmrp::Param;

use crate::tuner::MAX_PARAMS;

const FIXED_AT: f32 = 0.0;

/// A fixed parameter costs no evaluations.
pub fn params(given: impl IntoIterator<Item = Param<f32>>) -> [Param<f32>; MAX_PARAMS] {
    pad(given, Param::new(FIXED_AT).bounds(FIXED_AT, FIXED_AT))
}

pub fn point(given: &[f32]) -> [f32; MAX_PARAMS] {
    pad(given.iter().copied(), FIXED_AT)
}

/// The optimizer reads only as many as are declared.
pub fn readings<const CAPACITY: usize>(given: &[f32]) -> [f32; CAPACITY] {
    pad(given.iter().copied(), 0.0)
}

/// The rows and columns of fixed parameters are not read.
#[cfg(not(residuals))]
pub fn matrix<'a>(rows: impl Iterator<Item = &'a [f32]>) -> [[f32; MAX_PARAMS]; MAX_PARAMS] {
    pad(rows.map(|row| pad(row.iter().copied(), 0.0)), [0.0; MAX_PARAMS])
}

fn pad<T: Copy, const CAPACITY: usize>(
    given: impl IntoIterator<Item = T>,
    filler: T,
) -> [T; CAPACITY] {
    let mut padded = [filler; CAPACITY];
    for (place, value) in padded.iter_mut().zip(given) {
        *place = value;
    }
    padded
}
