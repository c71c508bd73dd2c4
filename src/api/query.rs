//! The question that the optimizer asks.

use core::fmt::{self, Display, Formatter};

/// Why a point is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Purpose {
    /// It lies on a line that is being searched.
    Line,
    /// The model expects it to be better than any so far.
    Step,
    /// It should teach something, and is not expected to be better.
    Probe,
    /// It is the start or has been run before, and is measured to be sure of its readings.
    Repeat,
    /// It is a stop on the way to a point that is beyond a move cap.
    OnTheWay,
}

impl Display for Purpose {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Line => "line",
            Self::Step => "step",
            Self::Probe => "probe",
            Self::Repeat => "repeat",
            Self::OnTheWay => "on the way",
        })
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
    pub(crate) purpose: Purpose,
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

    /// Why this point is asked for, for a log.
    #[must_use]
    pub const fn purpose(&self) -> Purpose {
        self.purpose
    }
}
