//! How much a point's readings differ when it is run again. Drift, backlash and lag all count.

use super::{sensor::Sensor, *};

/// A deviation is a mean over at most this many repeats, so that it follows the run.
pub const MEMORY: f32 = 16.0;
/// A repeat that shows less than this share of it halves that memory, and so does a wild one.
const CALM: f32 = 0.125;
/// So does a gain of this many deviations, since noise often falls with the cost.
const STALE_AFTER: f32 = 30.0;
/// A repeat that is off by this many deviations is not ordinary noise.
const WILD: f32 = 6.0;
/// Student's t is about 1 + this/m times the normal's, for a deviation from m repeats.
const STUDENT: f32 = 1.75;
/// Readings drift once the recent returns add up to this many deviations in one direction.
const TREND: f32 = 8.0;
/// The noise is white if returns differ less than this many times as much as immediate repeats.
const WHITE: f32 = 1.375;
/// Outvoted readings are counted up to this many.
pub const MOST_DISPUTES: u8 = 8;

/// By how much two experiments differ, in their totals and in each limit.
pub type Gap<T, const L: usize> = Readings<T, 0, L>;

stored! {
    pub struct Noise<T, const L> {
        work {
            /// Readings that have been outvoted; and a count that rises with each wild check, and
            /// falls with each return.
            disputes: u8,
            wilds: u8,
        }
        lasting {
            /// A point has been repeated; and no repeat has differed, in any reading.
            is_measured: bool,
            is_exact: bool,
            /// What a method should allow for: a sensor's steps hide a change as noise does.
            blur: T,
            /// The same, but 0 while repeats agree.
            deviation: T,
            /// The length of the residuals at which the deviation holds, or 0.
            root: T,
            /// The deviation of one total, and of each limit.
            of_total: Mean<T>,
            of_limits: [T; L],
        }
        work {
            /// The sum of the recent returns' gaps, in deviations.
            trend: Readings<T, 0, L>,
            sensor: Sensor<T>,
        }
    }
}

impl<T: Float, const L: usize> Noise<T, L> {
    getters! { deviation: T, blur: T, is_exact: bool }
    getters! { is_measured: bool, disputes: u8, sensor: &Sensor<T>, of_limits: &[T; L] }

    /// Resting on this many `repeats`. With none it is a hint, which the first overrules.
    pub fn new(deviation: T, of_limits: [T; L], repeats: u8) -> Self {
        let of_total = Mean::new(deviation, T::count(repeats));
        let mut noise = Self { is_measured: repeats > 0, of_total, of_limits, ..Self::EMPTY };
        noise.renew();
        noise
    }

    pub fn reset(&mut self, hint: T) {
        (self.is_measured, self.wilds, self.of_limits) = (false, 0, [T::ZERO; L]);
        (self.of_total, self.root) = (Mean::new(hint, T::ZERO), T::ZERO);
        self.sensor.reset();
        self.renew();
    }

    /// The next reading is of another plant.
    pub fn break_off(&mut self) {
        (self.trend.cost, self.disputes) = (T::ZERO, 0);
        (L > 0).then(|| clear(&mut self.trend.limits));
        self.sensor.break_off();
    }

    /// What repeats showed before a lag was suspected may have been that lag.
    pub fn has_settled(&mut self, value: T, has_moved: bool, is_alone: bool) -> bool {
        let was_slow = self.sensor.is_slow();
        let has_settled = self.sensor.has_settled(value, has_moved, is_alone);
        if self.sensor.is_slow() && !was_slow {
            self.of_total = Mean::new(self.sensor.jitter(), T::ZERO);
        }
        self.renew();
        has_settled
    }

    pub fn note_change(&mut self, change: T) {
        self.sensor.note_step(change.abs(), false);
        self.renew();
    }

    /// These are needed many times for each reading, so they are kept.
    fn renew(&mut self) {
        self.blur = self.of_total.value().at_least(self.sensor.blur());
        let is_noisy = self.of_total.value() > T::ZERO || self.sensor.is_coin();
        self.deviation = if is_noisy { self.blur } else { T::ZERO };
        self.is_exact = !is_noisy && (L == 0 || same(&self.of_limits, &[T::ZERO; L]));
    }

    /// A noisy sensor with fine steps has read the same after a move.
    pub fn is_stuck(&self) -> bool {
        self.sensor.ties() > 0 && self.of_total.value() > self.sensor.step().times(3.0)
    }

    /// The standard error to claim for a `record`'s value. Only further visits average the part of
    /// the noise that immediate repeats do not show.
    pub fn claimed_error<const N: usize, const R: usize>(&self, record: &Record<T, N, R, L>) -> T {
        let coin = if self.sensor.may_be_coin() { self.sensor.step().half() } else { T::ZERO };
        let deviation = self.deviation().at_least(coin).at_least(record.scatter());
        let quick = (self.sensor.jitter() / self.of_total.value()).squared().at_most(T::ONE);
        let share = T::count(record.visits()).inverse();
        let share = share.toward(T::count(record.count()).inverse(), quick);
        let student = T::ONE + T::of(STUDENT) / self.of_total.weight().at_least(T::ONE);
        (deviation * share.rough_sqrt() * student).at_most(T::HUGE)
    }

    /// Whether two readings of one point may differ by this `gap`. Until there is a deviation, the
    /// least change so far bounds it.
    pub fn explains(&self, gap: &Gap<T, L>) -> bool {
        let is_known = self.is_measured && !self.sensor.may_be_coin();
        let deviation = self.blur().at_least(if is_known { T::ZERO } else { self.sensor.step() });
        gap.cost.abs() <= deviation.times(WILD) && (!self.is_measured || self.explains_limits(gap))
    }

    #[inline(never)]
    pub fn explains_limits(&self, gap: &Gap<T, L>) -> bool {
        gap.limits.iter().zip(self.of_limits).all(|(gap, own)| gap.abs() <= own.times(WILD))
    }

    /// Counts a wild reading. True if those that no luck chose, since they were a `check`, have
    /// become so common that they are the noise.
    pub fn count_wild(&mut self, is_check: bool) -> bool {
        // Ordinary noise often seems wild beside one repeat, or while a lag is suspected.
        let counts = (self.is_exact || self.of_total.weight() > T::ONE) && !self.sensor.is_slow();
        self.disputes = self.disputes.min(MOST_DISPUTES - 1) + u8::from(counts);
        self.wilds = self.wilds.min(32) + 4 * u8::from(is_check);
        self.wilds > 12
    }

    /// Takes the `gap` between a reading and the mean of `count` earlier ones.
    pub fn learn(&mut self, gap: &Gap<T, L>, count: u16, is_return: bool) {
        // The mean of |x| is 0.8 deviations.
        let unit = T::of(1.25) / (T::ONE + T::count(count).inverse()).rough_sqrt();
        let size = (gap.cost.abs() * unit).at_most(T::HUGE.times(1.0 / MEMORY));
        let (old, mut weight) = (self.of_total.value(), self.of_total.weight());
        let is_calm = size.at_least(self.sensor.step()) < old.times(CALM);
        if (is_calm && is_return) || size > old.times(WILD) {
            weight = weight.half() - T::ONE;
        }
        // Immediate repeats miss slow noise, so they count only until returns have shown it.
        if is_return || weight < T::of(if is_calm { 1.0 } else { 0.25 * MEMORY }) {
            self.of_total = Mean::new(old, weight);
            let share = self.of_total.add(size, MEMORY);
            for (deviation, gap) in self.of_limits.iter_mut().zip(gap.limits) {
                *deviation = deviation.toward(gap.abs() * unit, share);
            }
        }
        (self.is_measured, self.wilds) = (true, self.wilds.saturating_sub(is_return.into()));
        self.renew();
    }

    /// Takes the `gap` at a return, outvoted or not. A trend that has been shown does not fade.
    pub fn note_return(&mut self, gap: &Gap<T, L>) {
        let (kept, most) = (if self.drifts() { 1.0 } else { 0.90625 }, T::of(1.5));
        let push = |gap: T, deviation: T| (gap / (deviation + T::TINY)).within(-most, most);
        self.trend.cost = self.trend.cost.times(kept) + push(gap.cost, self.of_total.value());
        for (i, trend) in self.trend.limits.iter_mut().enumerate() {
            *trend = trend.times(kept) + push(gap.limits[i], self.of_limits[i]);
        }
    }

    /// Lets the next repeats count for more, after the answer has made this `gain`.
    pub fn note_gain(&mut self, gain: T) {
        let (deviation, weight) = (self.of_total.value(), self.of_total.weight());
        let staleness = T::ONE + (gain / deviation).times(1.0 / STALE_AFTER);
        self.of_total = Mean::new(deviation, weight / staleness.at_least(T::ONE));
    }

    /// Restates the deviation for a `record`: that of a sum of squares goes with its root.
    #[inline(never)]
    pub fn scale_to<const N: usize, const R: usize>(&mut self, record: &Record<T, N, R, L>) {
        let root = (record.value() - record.readings().cost).sqrt();
        if root > record.readings().cost.abs().sqrt() {
            let ratio = if self.root > T::ZERO { root / self.root } else { T::ONE };
            let scaled = (self.of_total.value() * ratio).within(T::ZERO, T::HUGE);
            (self.of_total, self.root) = (Mean::new(scaled, self.of_total.weight()), root);
            self.renew();
        }
    }

    pub fn is_white(&self) -> bool {
        let is_alike = self.of_total.value() < self.sensor.jitter().times(WHITE);
        is_alike && self.disputes < 2 && self.of_total.weight() > T::of(0.625 * MEMORY)
    }

    pub fn drifts(&self) -> bool {
        let is_shown = |trend: &T| trend.abs() > T::of(TREND);
        is_shown(&self.trend.cost) || self.trend.limits.iter().any(is_shown)
    }
}
