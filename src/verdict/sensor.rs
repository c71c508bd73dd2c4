//! What repeats show of the sensor: its noise, its steps, and whether it lags, wanders or freezes.

use crate::math::float::Float;
use crate::readings::{Tally, difference};
use crate::snapshot::{is_size, stored};
use crate::tuning::insight::FROZEN_MOVES;
use crate::tuning::noise::*;

#[derive(Clone, Debug)]
pub struct Noise<T, const L: usize> {
    /// σ of the value, between readings in a row; 0 if none has been noticed.
    pub deviation: T,
    pub of_limits: [T; L],
    /// How many repeats these rest on.
    pub weight: u8,
}

stored!(Noise<T; L> { deviation: T => is_size, of_limits: T[L] => is_size, weight: u8 });

#[derive(Clone, Debug)]
pub struct Habits<T, const L: usize> {
    /// The last reading, and the value before it.
    last: Tally<T, L>,
    pub before_last: T,
    /// The value at which σ was last measured.
    level: T,
    /// The least change between two readings running: of a coarse sensor, its step.
    grain: T,
    /// σ of the value between visits to a point, and how many visits it rests on.
    pub between_visits: T,
    revisits: u8,
    /// Repeats that agreed far better than σ, running.
    calm: u8,
    /// A wild reading has been outvoted.
    pub has_spiked: bool,
    /// Repeats that showed a lag, less those that showed none.
    lags: u8,
    /// Moves running that left every reading as it was, and the longest such run that has ended.
    ties: u16,
    longest_ties: u16,
    /// The limit has been both met and broken at one point.
    pub flips: [bool; L],
    /// It has been broken anywhere.
    pub breaks: [bool; L],
}

stored!(Habits<T; L> {
    last: Tally<T, L>,
    before_last: T,
    level: T,
    grain: T => is_size,
    between_visits: T => is_size,
    revisits: u8,
    calm: u8,
    has_spiked: bool,
    lags: u8,
    ties: u16,
    longest_ties: u16,
    flips: bool[L],
    breaks: bool[L],
});

#[derive(Clone, Debug)]
pub struct Sensor<T, const L: usize> {
    pub noise: Noise<T, L>,
    pub habits: Habits<T, L>,
}

impl<T: Float, const L: usize> Sensor<T, L> {
    pub const EMPTY: Self = Self {
        noise: Noise { deviation: T::ZERO, of_limits: [T::ZERO; L], weight: 0 },
        habits: Habits {
            last: Tally::EMPTY,
            before_last: T::ZERO,
            level: T::ZERO,
            grain: T::ZERO,
            between_visits: T::ZERO,
            revisits: 0,
            calm: 0,
            has_spiked: false,
            lags: 0,
            ties: 0,
            longest_ties: 0,
            flips: [false; L],
            breaks: [false; L],
        },
    };

    pub fn set_hint(&mut self, deviation: T) {
        (self.noise.deviation, self.noise.weight) = (deviation, u8::from(deviation > T::ZERO));
    }

    pub fn is_noisy(&self) -> bool {
        self.noise.deviation > T::ZERO || self.noise.of_limits.iter().any(|&noise| noise > T::ZERO)
    }

    /// Readings in a row agree, and not because the sensor is coarse.
    pub fn is_sharp(&self) -> bool {
        !self.is_noisy() && !self.is_coarse()
    }

    /// Different points have read the same.
    pub fn is_coarse(&self) -> bool {
        self.habits.ties > 0 || self.habits.longest_ties > 0
    }

    /// Nothing has changed for much longer than ever before, so the readings may be old ones.
    pub fn is_frozen(&self) -> bool {
        self.habits.ties > self.habits.longest_ties.saturating_mul(FROZEN_TIES)
    }

    /// That has lasted too long to be chance.
    pub fn has_frozen(&self) -> bool {
        self.is_frozen() && self.habits.ties >= FROZEN_MOVES
    }

    pub fn lags(&self) -> bool {
        self.habits.lags >= LAGS
    }

    pub fn is_drifting(&self) -> bool {
        self.habits.between_visits > self.noise.deviation.times(DRIFT_RATIO)
    }

    /// Whether that has been seen often enough to tell the user.
    pub fn has_drifted(&self) -> bool {
        self.is_drifting() && self.habits.revisits > 1 && self.noise.weight > SHORTEST_MEMORY
    }

    /// The largest difference between two readings that is only one step of a coarse sensor.
    pub fn quantum(&self) -> T {
        if self.is_coarse() { self.habits.grain.times(COARSE_GRAINS) } else { T::ZERO }
    }

    /// Takes every reading that was asked for.
    pub fn take(&mut self, new: &Tally<T, L>, has_moved: bool) {
        let habits = &mut self.habits;
        let change = (new.value - habits.last.value).abs();
        if change > T::ZERO && (change < habits.grain || habits.grain == T::ZERO) {
            habits.grain = change.at_most(T::HUGE);
        }
        if *new != habits.last {
            (habits.longest_ties, habits.ties) = (habits.longest_ties.max(habits.ties), 0);
        } else if has_moved {
            habits.ties = habits.ties.saturating_add(1);
        }
        habits
            .breaks
            .iter_mut()
            .zip(new.limits)
            .for_each(|(breaks, limit)| *breaks |= limit > T::ZERO);
        (habits.before_last, habits.last) = (habits.last.value, *new);
    }

    /// Whether noise explains the difference between two readings of one point.
    #[inline(never)]
    pub fn explains(&mut self, old: &Tally<T, L>, new: &Tally<T, L>) -> bool {
        let is_near =
            |old, new, deviation: T| difference(old, new) <= deviation.times(DISAGREEMENT);
        let mut explains = is_near(old.value, new.value, self.noise.deviation);
        for i in 0..L {
            self.habits.flips[i] |= (old.limits[i] > T::ZERO) != (new.limits[i] > T::ZERO);
            explains &= is_near(old.limits[i], new.limits[i], self.noise.of_limits[i]);
        }
        explains
    }

    /// Takes the `gaps` between readings in a row, of a point whose cost is about `value`.
    pub fn observe(&mut self, gaps: &Tally<T, L>, value: T) {
        let (is_coarse, Self { noise, habits }) = (self.is_coarse(), self);
        let (known, sample) = (noise.deviation, gaps.value.times(DEVIATION_OF_DIFFERENCE));
        // A coarse sensor often repeats itself, which proves nothing.
        let is_hidden = is_coarse && habits.grain > known.half();
        let is_calm = sample <= known.times(CALM_SHARE) && !is_hidden;
        habits.calm = if is_calm { habits.calm.saturating_add(1) } else { 0 };
        // Much noise is a share of the cost, so an estimate does not outlast a long fall.
        let has_fallen = habits.level - value > known.times(LONG_FALL);
        let memory = if has_fallen { SHORTEST_MEMORY } else { LONGEST_MEMORY };
        (noise.weight, habits.level) = (noise.weight.saturating_add(1).min(memory), value);
        let (share, is_outdated) =
            (T::ONE / T::count(noise.weight.into()), habits.calm >= CALM_REPEATS);
        let renewed =
            |known: T, sample| if known == T::ZERO { sample } else { known.toward(sample, share) };
        noise.deviation = if is_outdated { sample } else { renewed(known, sample) };
        if is_coarse && noise.deviation > T::ZERO {
            noise.deviation = noise.deviation.at_least(habits.grain.times(DEVIATION_OF_GRAIN));
        }
        if known > T::ZERO && (noise.deviation < known || !has_fallen) {
            // Slow noise is taken to change with the level as quick noise does.
            habits.between_visits =
                (habits.between_visits * (noise.deviation / known)).within(T::ZERO, T::HUGE);
        }
        for (deviation, gap) in noise.of_limits.iter_mut().zip(gaps.limits) {
            let is_outdated = is_outdated && gap == T::ZERO && known > T::ZERO;
            *deviation = if is_outdated {
                gap
            } else {
                renewed(*deviation, gap.times(DEVIATION_OF_DIFFERENCE))
            };
        }
    }

    /// Takes the `first` value on arrival at a point, the value `before` that, and the `settled` one.
    pub fn observe_arrival(&mut self, before: T, first: T, settled: T) {
        let doubt = self.noise.deviation.times(SIGNIFICANT);
        // The value before may itself have lagged, so one that is far too high counts whatever that was.
        if first - settled > doubt + doubt
            && self.noise.deviation > T::ZERO
            && !self.habits.has_spiked
        {
            self.habits.lags = self.habits.lags.saturating_add(1).min(2 * LAGS);
        } else if difference(before, settled) > doubt + doubt {
            let (lags, left) = (self.habits.lags, (first - settled).with_sign_of(before - settled));
            let has_lagged = left
                > doubt.times(if lags >= LAGS { LAG_OF_DOUBT / 2.0 } else { LAG_OF_DOUBT })
                && left > (before - settled).abs().times(LEAST_LAG);
            self.habits.lags = if has_lagged {
                lags.saturating_add(1).min(2 * LAGS)
            } else {
                lags.saturating_sub(1)
            };
        }
    }

    /// Takes the `gap` between the values of two visits to one point.
    pub fn observe_revisit(&mut self, gap: T) {
        if self.noise.deviation == T::ZERO && gap <= self.quantum() {
            self.noise.deviation = gap.times(DEVIATION_OF_DIFFERENCE).half();
        }
        if gap == T::ZERO && self.is_sharp() {
            // The plant may have changed, but it does not wander.
            self.habits.between_visits = T::ZERO;
        }
        let (usual, habits) = (self.error(1, 1), &mut self.habits);
        // One visit that was false is no drift.
        let gap = if usual > T::ZERO { gap.at_most(usual.times(GAP_RATIO)) } else { gap };
        habits.revisits = habits.revisits.saturating_add(1).min(REVISIT_MEMORY);
        let share = T::ONE / T::count(habits.revisits.into());
        habits.between_visits =
            habits.between_visits.toward(gap.times(DEVIATION_OF_DIFFERENCE), share);
    }

    /// The standard error of the mean of `count` readings in this many `visits`. Readings of one
    /// visit share the noise that varies slowly.
    #[inline(never)]
    pub fn error(&self, count: u16, visits: u16) -> T {
        let (quick, slow) = (self.noise.deviation, self.slow_noise());
        let unit = quick.at_least(slow);
        if unit == T::ZERO {
            return unit;
        }
        let part = |noise: T, count: u16| (noise / unit).squared() / T::count(count.max(1).into());
        (unit * (part(quick, count) + part(slow, visits)).sqrt()).at_most(T::HUGE)
    }

    /// σ of the noise that the readings of one visit share.
    pub fn slow_noise(&self) -> T {
        let (all, revisits) = (self.habits.between_visits, self.habits.revisits.max(1));
        let share = (self.noise.deviation / all).squared();
        // Chance alone makes a few revisits differ by more than readings in a row.
        let chance = T::ONE + T::of(CHANCE_WANDER) / T::count(revisits.into());
        if share * chance < T::ONE { all * (T::ONE - share).sqrt() } else { T::ZERO }
    }

    /// Whether enough points have been visited twice to know how the noise wanders.
    pub fn knows_wander(&self) -> bool {
        self.habits.revisits >= REVISITS_TO_KNOW
    }
}
