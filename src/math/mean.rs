//! A running mean that forgets.

use super::*;

stored! {
    #[derive(Copy)]
    pub struct Mean<T> {
        fields {
            value: T,
            /// How many numbers it rests on.
            weight: T,
        }
    }
}

impl<T: Float> Mean<T> {
    getters! { value: T, weight: T }

    pub fn new(value: T, weight: T) -> Self {
        Self { value, weight }
    }

    /// Adds a number, as one of at most `memory`, and returns its share.
    #[inline(never)]
    pub fn add(&mut self, number: T, memory: f32) -> T {
        self.weight = (self.weight + T::ONE).within(T::ONE, T::of(memory));
        let share = self.weight.inverse();
        self.value = self.value * (T::ONE - share) + number * share;
        share
    }

    /// By how many standard errors it is below `other`, for numbers of this `deviation`.
    #[inline(never)]
    pub fn lead(&self, other: &Self, deviation: T) -> T {
        let error = deviation * (self.weight.inverse() + other.weight.inverse()).rough_sqrt();
        (other.value - self.value) / error
    }
}
