//! The means to save and restore state. Each type states its own layout; `docs/snapshot-format.md`
//! describes the whole.

mod codec;
mod envelope;
mod layout;

pub(crate) use self::codec::{Extent, Reader, Stored, Word, Writer};
pub use self::envelope::{Envelope, Layout, Opened};
pub(crate) use self::layout::{read_field, stored, stored_enum, word};
use crate::api::query::Purpose;
use crate::api::settings::Stall;
use crate::math::factor::Factor;
use crate::math::float::Float;
use crate::math::random::Random;

// Any number may stand in a factor: the search recovers from it, and no query depends on it for
// its safety. So an optimizer's own snapshot is never refused for an overflow.
stored!(Factor<T; N> { columns: T[N][N] });
stored!(Random { state: u64 });
stored_enum!(Purpose, size 1, { 0 => Line, 1 => Step, 2 => Probe, 3 => Repeat, 4 => OnTheWay });
stored_enum!(Stall, size 1, { 0 => Stop, 1 => Restart, 2 => Track });

pub fn is_finite<T: Float>(value: &T) -> bool {
    value.is_finite()
}

pub fn is_size<T: Float>(value: &T) -> bool {
    *value >= T::ZERO && value.is_finite()
}

pub fn are_finite<T: Float, const K: usize>(values: &[T; K]) -> bool {
    values.iter().all(is_finite)
}
