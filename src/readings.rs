//! What one experiment gave.

use crate::prelude::*;

stored! {
    /// Plain numbers, which also serve for their differences, slopes and weights.
    #[derive(Copy)]
    pub struct Readings<T, const R, const L> {
        fields {
            /// Infinite if the experiment failed.
            pub cost: T,
            pub residuals: [T; R],
            pub limits: [T; L],
        }
    }
}

impl<T: Float, const R: usize, const L: usize> Readings<T, R, L> {
    /// Only the first `used` residuals and limits count. Any number that is not finite is a failure.
    pub fn new(cost: T, residuals: &[T; R], limits: &[T; L], used: [usize; 2]) -> Self {
        let mut readings = Self { cost, residuals: *residuals, limits: *limits };
        readings.residuals.iter_mut().skip(used[0]).for_each(|unused| *unused = T::ZERO);
        readings.limits.iter_mut().skip(used[1]).for_each(|unused| *unused = T::ZERO);
        let is_finite = readings.limits.iter().all(|limit| limit.is_finite());
        let failed = Self { cost: T::INFINITY, residuals: [T::ZERO; R], limits: [T::ZERO; L] };
        if is_finite && readings.total().is_finite() { readings } else { failed }
    }

    pub fn total(&self) -> T {
        self.cost + self.squares()
    }

    pub fn squares(&self) -> T {
        if R == 0 { -T::ZERO } else { dot(&self.residuals, &self.residuals) }
    }

    pub fn has_failed(&self) -> bool {
        self.cost == T::INFINITY
    }

    #[inline(never)]
    pub fn breaks_limits(&self) -> bool {
        self.limits.iter().any(|&limit| limit > T::ZERO)
    }

    pub fn add_scaled(&mut self, factor: T, other: &Self) {
        self.cost += factor * other.cost;
        (R > 0).then(|| add_scaled(&mut self.residuals, factor, &other.residuals));
        (L > 0).then(|| add_scaled(&mut self.limits, factor, &other.limits));
    }

    pub fn minus(&self, other: &Self) -> Self {
        let mut gap = *self;
        gap.add_scaled(-T::ONE, other);
        gap
    }
}
