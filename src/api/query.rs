//! The question that the optimizer asks.

described! {
    /// Why a point is asked for.
    #[derive(Hash)]
    pub enum Purpose {
        /// It lies on a line that is being searched.
        Line = "line",
        /// The model expects it to be better than any so far.
        Step = "step",
        /// It should teach something, and is not expected to be better.
        Probe = "probe",
        /// It is the start or has been run before, and is measured to be sure of its readings.
        Repeat = "repeat",
        /// It is a stop on the way to a point that is beyond a move cap.
        OnTheWay = "on the way",
    }
}

/// Names one query, so that a late or repeated reply can be refused.
///
/// Ids survive restarts and snapshots, and [`reset`](crate::Optimizer::reset) does not reuse them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct QueryId(pub(crate) u64);

impl QueryId {
    /// The id as a number, to send with a request. The number has no other meaning.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) came from.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Returns this id, and becomes the next.
    pub(crate) const fn take(&mut self) -> Self {
        core::mem::replace(self, Self(self.0.wrapping_add(1)))
    }
}

/// An experiment to run, from [`ask`](crate::Optimizer::ask).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Query<T, const N: usize> {
    pub(crate) id: QueryId,
    pub(crate) point: [T; N],
    pub(crate) purpose: Purpose,
}

impl<T, const N: usize> Query<T, N> {
    getters! {
        /// The parameters to try: finite, within their bounds and on their grids.
        point: &[T; N],
        /// What [`tell_for`](crate::Optimizer::tell_for) needs with the reply.
        id: QueryId,
        /// Why this point is asked for, for a log.
        purpose: Purpose,
    }
}
