//! The means to save and restore state. Each type states its own layout; `docs/snapshot-format.md`
//! describes the whole.

mod codec;
mod envelope;
mod layout;

pub(crate) use self::codec::{Reader, Stored, Word, Writer};
pub use self::envelope::{Envelope, Work};
pub(crate) use self::layout::{read_field, stored, stored_enum};
use crate::math::float::Float;

/// The first `dimension` entries are at most `limit` in size, and the rest are zero.
pub fn is_padded_within<T: Float>(vector: &[T], dimension: usize, limit: T) -> bool {
    let limit_of = |index| if index < dimension { limit } else { T::ZERO };
    vector.iter().enumerate().all(|(index, entry)| entry.abs() <= limit_of(index))
}

/// A valid position or direction.
pub fn is_coordinates<T: Float, const N: usize>(vector: &[T; N], dimension: usize) -> bool {
    is_padded_within(vector, dimension, T::HUGE)
}

pub fn is_finite<T: Float>(value: &T, _dimension: usize) -> bool {
    value.is_finite()
}

pub fn is_size<T: Float>(value: &T, _dimension: usize) -> bool {
    *value >= T::ZERO && value.is_finite()
}

pub fn is_finite_if_any<T: Float>(value: &Option<T>, _dimension: usize) -> bool {
    value.is_none_or(T::is_finite)
}

pub fn is_free_index(index: &u16, dimension: usize) -> bool {
    usize::from(*index) <= dimension
}
