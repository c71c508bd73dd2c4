//! The question that a duel asks, and its answer.

use crate::prelude::*;

/// Two settings to compare, in random order. Each is finite, within its bounds and on its grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pair<T, const N: usize> {
    pub(super) id: QueryId,
    pub(super) first: [T; N],
    pub(super) second: [T; N],
}

impl<T, const N: usize> Pair<T, N> {
    getters! {
        /// What [`tell_for`](crate::Duel::tell_for) needs with the choice.
        id: QueryId,
        /// The setting that [`Winner::First`] chooses.
        first: &[T; N],
        /// The setting that [`Winner::Second`] chooses.
        second: &[T; N],
    }
}

/// Which of a [`Pair`] is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Winner {
    /// [`Pair::first`] is.
    First,
    /// [`Pair::second`] is.
    Second,
    /// A draw, or "can't tell". It says that the pair was too close.
    Neither,
}
