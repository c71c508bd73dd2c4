//! What the open query is for.

use crate::math::float::Float;
use crate::snapshot::stored_enum;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase<T> {
    /// The first point of a run: the start, or where a restart landed.
    Start { failures: u16 },
    /// A random point around one that keeps failing.
    Scatter { failures: u16 },
    /// The method's trial.
    Trial,
    /// The trial again, since its first value was wild.
    Confirm { first: T },
    /// The current point again, to see noise, drift or a false value.
    Repeat { failures: u16 },
    /// The current point a third time, since the second value disagreed.
    Tiebreak { second: T },
    /// The best sample again, since the search never matched it or its round was abandoned.
    Audit,
    /// The current point with one parameter moved by the aim's step, before the search stalls.
    Neighbour { side: u32 },
    /// Further in the same direction, since the neighbour was better.
    Onward { side: u32 },
}

stored_enum!(Phase<T>, size 1 + T::SIZE, else Self::Trial, {
    0 => Start { failures },
    1 => Scatter { failures },
    2 => Trial,
    3 => Confirm { first },
    4 => Repeat { failures },
    5 => Tiebreak { second },
    6 => Audit,
    7 => Neighbour { side },
    8 => Onward { side },
});

impl<T: Float> Phase<T> {
    pub const START: Self = Self::Start { failures: 0 };
    pub const REPEAT: Self = Self::Repeat { failures: 0 };

    /// Whether a value is in doubt until this query is answered.
    pub fn is_checking(&self) -> bool {
        matches!(self, Self::Confirm { .. } | Self::Tiebreak { .. } | Self::Audit)
    }

    /// Whether this query is of the very point that was measured last.
    pub fn stays(&self) -> bool {
        matches!(self, Self::Confirm { .. } | Self::Tiebreak { .. })
            || matches!(self, Self::Start { failures: 1.. } | Self::Repeat { failures: 1.. })
    }

    pub fn is_valid(&self, _dimension: usize) -> bool {
        match *self {
            Self::Confirm { first: value } | Self::Tiebreak { second: value } => value.is_finite(),
            _ => true,
        }
    }
}
