//! A point, and the mean of its readings.

use super::*;

stored! {
    #[derive(Copy)]
    pub struct Record<T, const N, const R, const L> {
        fields {
            /// Its readings, and how often the run came to it for them.
            count: u16,
            visits: u16,
            /// Its limits have not always read the same.
            wavers: bool,
            /// The mean total, which is more than the total of the means.
            value: T,
            /// The mean miss of a reading from those before it.
            scatter: T,
            point: [T; N],
            readings: Readings<T, R, L>,
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Record<T, N, R, L> {
    getters! { count: u16, visits: u16, wavers: bool, value: T, scatter: T }
    getters! { point: &[T; N], readings: &Readings<T, R, L> }

    /// As an earlier format holds it: a mean of `count` readings.
    pub fn new(point: [T; N], value: T, readings: Readings<T, R, L>, count: u16) -> Self {
        Self { count, visits: count, value, point, readings, ..Self::EMPTY }
    }

    pub fn at(point: &[T; N]) -> Self {
        Self { point: *point, ..Self::EMPTY }
    }

    /// By parts, since a chip would link `memcpy` for the whole.
    #[inline(never)]
    pub fn assign(&mut self, other: &Self) {
        (self.count, self.visits, self.wavers) = (other.count, other.visits, other.wavers);
        (self.value, self.scatter, self.readings) = (other.value, other.scatter, other.readings);
        copy(&mut self.point, &other.point);
    }

    #[inline(never)]
    pub fn move_to(&mut self, point: &[T; N]) {
        copy(&mut self.point, point);
        (self.count, self.value) = (0, T::ZERO);
    }

    /// Becomes the `other`, if that is of the same point.
    #[inline(never)]
    pub fn follow(&mut self, other: &Self) {
        if self.is_at(&other.point) {
            self.assign(other);
        }
    }

    /// It loses its readings unless `restate` says that the point is the same.
    pub fn restate(&mut self, restate: &dyn Fn(&mut [T; N]) -> bool) -> bool {
        let is_same = restate(&mut self.point);
        self.count *= u16::from(is_same);
        is_same
    }

    pub fn forget(&mut self, but: u16) {
        (self.count, self.visits) = (self.count.min(but), self.visits.min(but));
    }

    pub fn add(&mut self, readings: &Readings<T, R, L>, is_return: bool) {
        if self.count == 0 {
            (self.count, self.visits, self.wavers, self.scatter) = (1, 1, false, T::ZERO);
            return (self.value, self.readings) = (readings.total(), *readings);
        }
        let miss = (readings.total() - self.value).within(-T::HUGE, T::HUGE);
        self.scatter = self.scatter.toward(miss.abs(), T::count(self.count).inverse());
        self.count = self.count.saturating_add(1);
        self.visits = self.visits.saturating_add(is_return.into());
        self.wavers |= L > 0 && !same(&readings.limits, &self.readings.limits);
        let share = T::count(self.count).inverse();
        self.value += miss * share;
        self.readings.add_scaled(share, &readings.minus(&self.readings));
    }

    pub fn is_measured(&self) -> bool {
        self.count > 0
    }

    pub fn mean(&self) -> Mean<T> {
        Mean::new(self.value, T::count(self.count))
    }

    pub fn is_at(&self, point: &[T; N]) -> bool {
        same(&self.point, point)
    }

    #[inline(never)]
    pub fn breaks_limits(&self) -> bool {
        L > 0 && self.is_measured() && self.readings.breaks_limits()
    }

    pub fn gap(&self, readings: &Readings<T, R, L>) -> Gap<T, L> {
        let own = Gap { cost: self.value, residuals: [], limits: self.readings.limits };
        summary(readings).minus(&own)
    }
}

#[inline(never)]
pub fn summary<T: Float, const R: usize, const L: usize>(all: &Readings<T, R, L>) -> Gap<T, L> {
    Gap { cost: all.total(), residuals: [], limits: all.limits }
}
