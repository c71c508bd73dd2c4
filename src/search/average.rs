//! Under noise, the mean of the recent positions is nearer the optimum than any one of them.

use crate::math::float::Float;
use crate::snapshot::{is_finite, is_padded_within, stored};
use crate::tuning::noise::*;
use crate::tuning::space::far;

#[derive(Clone, Debug)]
pub struct Average<T, const N: usize> {
    pub position: [T; N],
    /// The mean of fresh values, which no selection has made lucky.
    pub value: T,
    /// Rounds since the cost last really changed.
    rounds: u16,
}

stored!(Average<T, N> {
    position: [T; N] => |position, dimension| is_padded_within(position, dimension, far()),
    value: T => is_finite,
    rounds: u16,
});

impl<T: Float, const N: usize> Average<T, N> {
    pub const EMPTY: Self = Self { position: [T::ZERO; N], value: T::ZERO, rounds: 0 };

    pub fn rounds(&self) -> u16 {
        self.rounds
    }

    pub fn is_below(&self, value: T) -> bool {
        self.rounds > 0 && self.value <= value
    }

    pub fn forget(&mut self) {
        self.rounds = 0;
    }

    /// Without noise, the average is the newest point. `memory` limits it, in rounds.
    pub fn add(&mut self, position: &[T; N], value: T, noise: T, memory: u16) {
        if self.value - value >= noise.times(SIGNIFICANT) || noise == T::ZERO {
            self.forget();
        }
        let earlier = if cfg!(vmrp_without = "averaging") { 0 } else { self.rounds.min(memory) };
        let earlier = T::count(earlier.into());
        let kept = earlier / (earlier + T::of(AVERAGE_FORGETTING));
        for (mean, &coordinate) in self.position.iter_mut().zip(position) {
            *mean = coordinate + (*mean - coordinate) * kept;
        }
        self.value = (self.value * kept + value * (T::ONE - kept)).within(-T::HUGE, T::HUGE);
        self.rounds = self.rounds.saturating_add(1);
    }
}
