//! How much a point's readings differ when it is run again. Drift, backlash and lag all count.

use super::sensor::Sensor;
use crate::math::*;
use crate::readings::Readings;
use crate::snapshot::Empty;

/// A deviation is a mean over at most this many repeats, so that it follows the run.
const MEMORY: f32 = 16.0;
/// A repeat that shows less than this share of it halves that memory: the noise may have fallen.
const CALM: f32 = 0.1;
/// So does a gain of this many deviations, since noise often falls with the cost.
const STALE_AFTER: f32 = 60.0;
/// A repeat that is off by this many deviations is not ordinary noise.
const WILD: f32 = 6.0;
/// Student's t is about 1 + this/m times the normal's, for a deviation from m repeats.
const STUDENT: f32 = 1.8;
/// Readings drift once the recent returns add up to this many deviations in one direction. Half will
/// do if they differ this many times as much as immediate repeats.
const TREND: f32 = 8.0;
const SLOW: f32 = 3.0;

/// By how much two experiments differ, in their totals and in each limit.
pub type Gap<T, const L: usize> = Readings<T, 0, L>;

stored! {
    pub struct Noise<T, const L> {
        lasting {
            /// A point has been repeated.
            is_measured: bool,
            /// Of one total.
            deviation: T,
            of_limits: [T; L],
            /// As immediate repeats show it, and as returns to a point do.
            quick: Mean<T>,
            slow: Mean<T>,
        }
        work {
            /// It rises with each wild repeat, and falls with each other.
            wilds: u8,
            trend: T,
            sensor: Sensor<T>,
        }
    }
}

impl<T: Float, const L: usize> Noise<T, L> {
    getters! { is_measured: bool }
    getters! { &sensor: Sensor<T>, &of_limits: [T; L] }

    /// As an earlier format holds it: resting on this many repeats.
    pub fn new(deviation: T, of_limits: [T; L], repeats: u8) -> Self {
        let mean = Mean::new(deviation, T::count(repeats).half());
        Self {
            is_measured: repeats > 0,
            deviation,
            of_limits,
            quick: mean,
            slow: mean,
            ..Self::EMPTY
        }
    }

    /// The first repeat overrules it.
    pub fn hint(&mut self, deviation: T) {
        (self.deviation, self.quick, self.slow) = (deviation, Mean::EMPTY, Mean::EMPTY);
    }

    pub fn break_off(&mut self) {
        self.trend = T::ZERO;
        self.sensor.break_off();
    }

    pub fn has_settled(&mut self, value: T, has_moved: bool) -> bool {
        self.sensor.has_settled(value, has_moved, self.quick.value().at_most(self.deviation))
    }

    /// The cost has fallen so far since the last repeat that the deviation may be far too high.
    pub fn is_stale(&self) -> bool {
        self.is_measured && self.quick.weight() + self.slow.weight() < T::of(0.5)
    }

    /// Returns have shown more than immediate repeats, which are too few to say if that is drift.
    pub fn wants_quick_repeat(&self) -> bool {
        self.quick.weight() < self.slow.weight().at_most(T::of(SLOW))
            && self.slow.value() > self.quick.value()
    }

    /// Of one total; 0 while repeats agree.
    #[inline(never)]
    pub fn deviation(&self) -> T {
        let is_noisy = self.deviation > T::ZERO || self.sensor.is_coin();
        if is_noisy { self.blur() } else { T::ZERO }
    }

    /// What a method should allow for: a sensor's steps hide a change as noise does.
    #[inline(never)]
    pub fn blur(&self) -> T {
        self.deviation.at_least(self.sensor.blur())
    }

    /// A noisy sensor with fine steps has read the same after a move.
    pub fn is_stuck(&self) -> bool {
        self.sensor.ties() > 0 && self.deviation > self.sensor.step().times(SLOW)
    }

    pub fn is_exact(&self) -> bool {
        self.deviation() == T::ZERO && self.of_limits.iter().all(|&own| own == T::ZERO)
    }

    /// The standard error to claim for the mean of `count` readings in this many `visits`. Only
    /// further visits average the part of the noise that varies slowly.
    #[inline(never)]
    pub fn claimed_error(&self, count: u16, visits: u16) -> T {
        let coin = if self.sensor.may_be_coin() { self.sensor.step().half() } else { T::ZERO };
        let deviation = self.deviation().at_least(coin);
        let quick = (self.quick.value() / self.slow.value()).squared().at_most(T::ONE);
        let share = T::count(visits).inverse().toward(T::count(count).inverse(), quick);
        let repeats = (self.quick.weight() + self.slow.weight()).at_least(T::ONE);
        (deviation * share.sqrt() * (T::ONE + T::of(STUDENT) / repeats)).at_most(T::HUGE)
    }

    /// Whether two readings of one point may differ by this `gap`. Until there is a deviation, the
    /// least change so far bounds it.
    #[inline(never)]
    pub fn explains(&self, gap: &Gap<T, L>) -> bool {
        let is_known = self.is_measured && !self.sensor.may_be_coin();
        let deviation = self.blur().at_least(if is_known { T::ZERO } else { self.sensor.step() });
        gap.cost.abs() <= deviation.times(WILD) && (!self.is_measured || self.explains_limits(gap))
    }

    pub fn explains_limits(&self, gap: &Gap<T, L>) -> bool {
        gap.limits.iter().zip(self.of_limits).all(|(gap, own)| gap.abs() <= own.times(WILD))
    }

    /// Counts a wild repeat. True if those have become so common that they are the noise.
    pub fn count_wild(&mut self) -> bool {
        self.wilds = self.wilds.saturating_add(4);
        self.wilds > 16
    }

    /// The readings that must agree before a surprise is believed.
    pub fn quorum(&self) -> u16 {
        2 + u16::from(self.wilds > 0)
    }

    /// Takes the `gap` between a reading and the mean of `count` earlier ones.
    pub fn learn(&mut self, gap: &Gap<T, L>, count: u16, is_return: bool) {
        // The mean of |x| is 0.8 deviations.
        let unit = T::of(1.25) / (T::ONE + T::count(count).inverse()).sqrt();
        let size = (gap.cost.abs() * unit).at_most(T::HUGE.times(1.0 / MEMORY));
        let mean = if is_return { &mut self.slow } else { &mut self.quick };
        if size.at_least(self.sensor.step()) < mean.value().times(CALM) {
            *mean = Mean::new(mean.value(), (mean.weight().half() - T::ONE).at_least(T::ZERO));
        }
        mean.add(size, MEMORY);
        let (quick, slow) = (self.quick, self.slow);
        let repeats = quick.weight() + slow.weight();
        let trusts_slow =
            slow.weight() >= T::ONE && (is_return || size > T::ZERO || slow.value() == T::ZERO);
        let quickest = if trusts_slow {
            quick.value().at_most(slow.value().times(SLOW))
        } else {
            quick.value()
        };
        self.quick = Mean::new(quickest, quick.weight());
        self.deviation = quickest.toward(slow.value(), slow.weight() / repeats);
        if slow.weight() >= T::of(SLOW) {
            self.deviation = self.deviation.at_least(slow.value());
        }
        for (deviation, gap) in self.of_limits.iter_mut().zip(gap.limits) {
            *deviation =
                deviation.toward(gap.abs() * unit, repeats.at_most(T::of(MEMORY)).inverse());
        }
        if is_return && size > T::ZERO {
            let most = T::of(1.5);
            self.trend = self.trend.times(0.9) + (gap.cost / self.deviation).within(-most, most);
        }
        (self.is_measured, self.wilds) = (true, self.wilds.saturating_sub(1));
    }

    /// The answer has gained this many deviations.
    pub fn note_gain(&mut self, deviations: T) {
        self.fade((T::ONE + deviations.times(1.0 / STALE_AFTER)).inverse());
    }

    /// Lets the next repeats count for more.
    pub fn fade(&mut self, factor: T) {
        self.quick.fade(factor);
        self.slow.fade(factor);
    }

    pub fn drifts(&self) -> bool {
        let is_slow = self.quick.weight() >= T::of(SLOW)
            && self.slow.value() > self.quick.value().times(SLOW);
        self.trend.abs() > T::of(if is_slow { 0.5 * TREND } else { TREND })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gap(cost: f64) -> Gap<f64, 0> {
        Gap { cost, ..Gap::EMPTY }
    }

    #[test]
    fn white_noise_gives_its_deviation_and_no_drift() {
        let (mut noise, mut random) = (Noise::EMPTY, Random::new(1));
        for turn in 0..200 {
            noise.learn(
                &gap(0.1 * (random.bell::<f64>() - random.bell::<f64>())),
                1,
                turn % 2 == 0,
            );
        }
        assert!((0.07..0.14).contains(&noise.deviation()) && !noise.drifts(), "{noise:?}");
        assert!(noise.explains(&gap(0.3)) && !noise.explains(&gap(1.0)));
    }

    #[test]
    fn drift_is_seen_and_is_not_averaged_away_within_one_visit() {
        let mut noise = Noise::EMPTY;
        (0..20).for_each(|turn| noise.learn(&gap([1.0, 0.01][turn % 2]), 1, turn % 2 == 0));
        assert!(noise.drifts() && noise.claimed_error(100, 1) > 0.8, "{noise:?}");
    }
}
