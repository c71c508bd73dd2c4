//! The question that the optimizer asks.

/// Names one query, so that a late or repeated reply can be refused.
///
/// Ids survive restarts and snapshots, and [`reset`](crate::Optimizer::reset) does not reuse them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct QueryId(pub(crate) u64);

impl QueryId {
    /// The id as a number, to send with a request. The number has no other meaning.
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) came from.
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub(crate) const fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// An experiment to run, from [`ask`](crate::Optimizer::ask).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Query<T, const N: usize> {
    pub(crate) id: QueryId,
    pub(crate) point: [T; N],
}

impl<T, const N: usize> Query<T, N> {
    /// The parameters to try: finite, within their bounds and on their grids.
    #[must_use]
    pub const fn point(&self) -> &[T; N] {
        &self.point
    }

    /// What [`tell_for`](crate::Optimizer::tell_for) needs with the reply.
    #[must_use]
    pub const fn id(&self) -> QueryId {
        self.id
    }
}
