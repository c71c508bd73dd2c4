//! The results so far, in the user's units.

use super::sensor::Sensor;
use super::visit::Settled;
use crate::math::assign;
use crate::math::float::Float;
use crate::readings::{Readings, difference};
use crate::snapshot::{Reader, Stored, Writer, is_size, stored};
use crate::space::Space;
use crate::tuning::answer::{LIMIT_ERRORS, LONGEST_MEAN, PASSES};
use crate::tuning::noise::DISAGREEMENT;

/// What is known of a point by its own readings.
#[derive(Clone, Copy, Debug)]
pub struct Evidence<T, const R: usize, const L: usize> {
    pub is_measured: bool,
    /// The mean of `count` settled readings; one that is not, while that is 0.
    pub readings: Readings<T, R, L>,
    pub count: u16,
    pub visits: u16,
    /// Repeats that met every limit, and those that did not.
    passes: u16,
    breaches: u16,
}

stored!(Evidence<T; R, L> {
    is_measured: bool,
    readings: Readings<T, R, L>,
    count: u16,
    visits: u16,
    passes: u16,
    breaches: u16,
});

#[derive(Clone, Copy, Debug)]
pub struct Record<T, const N: usize, const R: usize, const L: usize> {
    pub point: [T; N],
    pub evidence: Evidence<T, R, L>,
}

impl<T: Float, const R: usize, const L: usize> Evidence<T, R, L> {
    pub const EMPTY: Self = Self {
        is_measured: false,
        readings: Readings::EMPTY,
        count: 0,
        visits: 0,
        passes: 0,
        breaches: 0,
    };
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Record<T, N, R, L> {
    const EMPTY: Self = Self { point: [T::ZERO; N], evidence: Evidence::EMPTY };

    pub fn new(point: &[T; N], readings: Option<&Readings<T, R, L>>) -> Self {
        let mut record = Self::EMPTY;
        record.set(point, readings);
        record
    }

    /// Its readings are worth this `weight` of settled ones, from an earlier format.
    pub fn assume_readings(&mut self, weight: T) {
        let count =
            (0..=LONGEST_MEAN).rfind(|&count| T::count(count.into()) <= weight).unwrap_or(0);
        (self.evidence.count, self.evidence.visits) = (count, count);
    }

    #[inline(never)]
    pub fn set(&mut self, point: &[T; N], readings: Option<&Readings<T, R, L>>) {
        (self.point, self.evidence) = (*point, Evidence::EMPTY);
        if let Some(readings) = readings {
            (self.evidence.is_measured, self.evidence.readings) = (true, *readings);
        }
    }

    pub fn readings(&self) -> Option<&Readings<T, R, L>> {
        self.evidence.is_measured.then_some(&self.evidence.readings)
    }

    pub fn value(&self) -> T {
        self.evidence.readings.value
    }

    pub fn error(&self, sensor: &Sensor<T, L>) -> T {
        sensor.error(self.evidence.count, self.evidence.visits)
    }

    pub fn meets_limits(&self) -> bool {
        self.evidence.readings.meets_limits()
    }

    /// Whether that is no luck: each limit is met by more than its noise, or has been met again and
    /// again, which is all that a clipped, rounded or pass-or-fail reading can show.
    pub fn surely_meets_limits(&self, start: &Self, sensor: &Sensor<T, L>) -> bool {
        let Evidence { passes, breaches, count, ref readings, .. } = self.evidence;
        let errors = T::of(LIMIT_ERRORS) / T::count(count.max(1).into()).sqrt();
        let is_clear = |i: usize| {
            let noise = sensor.noise.of_limits[i];
            let is_blunt = sensor.habits.breaks[i]
                && sensor.is_noisy()
                && self.point != start.point
                && [T::ZERO, start.evidence.readings.limits[i]].contains(&readings.limits[i]);
            !is_blunt
                && readings.limits[i] + noise * errors <= T::ZERO
                && (noise > T::ZERO || !sensor.habits.flips[i])
        };
        (0..L).all(is_clear) || u32::from(passes) >= PASSES * (u32::from(breaches) + 1)
    }

    /// Adds a reading. It replaces the earlier ones if those were not settled, are `stale`, or
    /// disagree with it.
    #[inline(never)]
    fn credit(&mut self, new: &Settled<T, R, L>, sensor: &Sensor<T, L>, is_stale: bool) {
        let allowed = sensor.error(1, 1).times(DISAGREEMENT);
        let is_outdated = is_stale || difference(self.value(), new.readings.value) > allowed;
        let own = &mut self.evidence;
        if own.count == 0 || is_outdated {
            *own = Evidence { is_measured: true, readings: new.readings, ..Evidence::EMPTY };
        }
        own.count = own.count.saturating_add(1).min(LONGEST_MEAN);
        own.visits = own.visits.saturating_add(new.is_arrival.into()).min(LONGEST_MEAN);
        own.passes = own.passes.saturating_add(new.passes.into());
        own.breaches = own.breaches.saturating_add(new.breaches.into());
        own.readings.blend(&new.readings, T::ONE / T::count(own.count.into()));
        if u32::from(own.passes) >= PASSES * u32::from(own.breaches).max(1) {
            // The mean of a clipped limit would stay above 0 for ever after one breach.
            own.readings.limits = own.readings.limits.map(|limit| limit.at_most(T::ZERO));
        }
    }
}

#[derive(Clone, Debug)]
pub struct Ledger<T, const N: usize, const R: usize, const L: usize> {
    /// The reading of least excess, and then of lowest value, whoever told it.
    pub best: Record<T, N, R, L>,
    /// While `is_exact`, the best of the readings that were asked for.
    pub answer: Record<T, N, R, L>,
    /// The point that was last checked. While `is_exact`, the last answer that was confirmed.
    pub rival: Record<T, N, R, L>,
    /// The first point that worked, which the answer must surely beat.
    pub start: Record<T, N, R, L>,
    pub standing: Standing<T, L>,
}

#[derive(Clone, Debug)]
pub struct Standing<T, const L: usize> {
    /// No point has given two different readings.
    pub is_exact: bool,
    /// The answer comes from before the last restart, so it must be beaten to be replaced.
    pub is_inherited: bool,
    /// The best sample was not asked for, and has not been measured since.
    pub is_hearsay: bool,
    /// The largest size of each limit in the first readings.
    pub units: [T; L],
}

stored!(Standing<T; L> { is_exact: bool, is_inherited: bool, is_hearsay: bool, units: T[L] => is_size });

impl<T: Float, const N: usize, const R: usize, const L: usize> Ledger<T, N, R, L> {
    pub const EMPTY: Self = Self {
        best: Record::EMPTY,
        answer: Record::EMPTY,
        rival: Record::EMPTY,
        start: Record::EMPTY,
        standing: Standing {
            is_exact: false,
            is_inherited: false,
            is_hearsay: false,
            units: [T::ZERO; L],
        },
    };

    fn records(&mut self) -> [&mut Record<T, N, R, L>; 4] {
        [&mut self.best, &mut self.answer, &mut self.rival, &mut self.start]
    }

    /// Forgets every value, and starts at `point`.
    #[inline(never)]
    pub fn begin_at(&mut self, point: &[T; N], is_exact: bool) {
        self.records().into_iter().for_each(|record| record.set(point, None));
        let standing = &mut self.standing;
        (standing.is_exact, standing.is_inherited, standing.is_hearsay) = (is_exact, false, false);
    }

    /// Whether `readings` are better than those of `record`, by over `margin`.
    pub fn beats(
        &self,
        readings: &Readings<T, R, L>,
        record: &Record<T, N, R, L>,
        margin: T,
    ) -> bool {
        record.readings().is_none_or(|old| readings.beats(old, margin, &self.standing.units))
    }

    /// Takes every reading that is told. Those that are `early` size the limits.
    pub fn record(
        &mut self,
        point: &[T; N],
        readings: &Readings<T, R, L>,
        was_asked: bool,
        is_early: bool,
    ) {
        for (unit, limit) in self.standing.units.iter_mut().zip(readings.limits) {
            if (is_early && was_asked) || *unit == T::ZERO {
                *unit = limit.abs().at_least(*unit);
            }
        }
        if self.beats(readings, &self.best, T::ZERO) {
            self.best.set(point, Some(readings));
            self.standing.is_hearsay = !was_asked;
        }
        if !was_asked {
            return;
        }
        if !self.answer.evidence.is_measured {
            // No value has chosen a first reading.
            if *point == self.answer.point {
                self.begin_with(point, readings);
            }
        } else if self.standing.is_exact
            && *point != self.answer.point
            && self.beats(readings, &self.answer, T::ZERO)
        {
            self.answer.set(point, Some(readings));
            self.standing.is_inherited = false;
        }
    }

    /// While samples are trusted, `point` takes the place of any that read no better.
    pub fn break_tie(&mut self, point: &[T; N], readings: &Readings<T, R, L>) {
        let Self { best, answer, standing, .. } = self;
        for record in [best, answer] {
            if standing.is_exact
                && !record.evidence.readings.beats(readings, T::ZERO, &standing.units)
            {
                record.set(point, Some(readings));
            }
        }
    }

    /// Makes `point` the answer and the start, in place of any that does not work.
    pub fn begin_with(&mut self, point: &[T; N], readings: &Readings<T, R, L>) {
        self.records().into_iter().skip(1).for_each(|record| record.set(point, Some(readings)));
        self.standing.is_inherited = false;
    }

    /// Adds a settled reading to each record of `point`. With `is_stale` it replaces earlier visits.
    pub fn credit(
        &mut self,
        point: &[T; N],
        new: &Settled<T, R, L>,
        sensor: &mut Sensor<T, L>,
        is_stale: bool,
    ) {
        let known = [&self.answer, &self.start].into_iter().find(|record| record.point == *point);
        match known {
            Some(record) => assign(&mut self.rival, record),
            None if self.rival.point != *point => self.rival.set(point, None),
            None => {}
        }
        if new.is_arrival && self.rival.evidence.count > 0 {
            sensor.observe_revisit(difference(self.rival.value(), new.readings.value));
        }
        self.rival.credit(new, sensor, is_stale && new.is_arrival);
        for record in [&mut self.answer, &mut self.start] {
            if record.point == *point {
                assign(&mut record.evidence, &self.rival.evidence);
            }
        }
    }

    /// From now on samples are not trusted, so the answer is the last one that was confirmed.
    pub fn doubt(&mut self) {
        if core::mem::take(&mut self.standing.is_exact) && self.rival.evidence.is_measured {
            self.answer = self.rival;
        }
    }

    /// Moves each point into `space`, and drops the readings of one that this changes.
    pub fn admit(&mut self, space: &Space<T, N>) {
        if !space.admit(&mut self.answer.point) {
            self.answer.evidence = Evidence::EMPTY;
        }
        let answer = self.answer;
        for record in [&mut self.best, &mut self.rival, &mut self.start] {
            if !space.admit(&mut record.point) {
                *record = answer;
            }
        }
    }

    pub const STORED_SIZE: usize =
        4 * (N * T::STORED_SIZE + Evidence::<T, R, L>::STORED_SIZE) + Standing::<T, L>::STORED_SIZE;

    pub fn write(&self, writer: &mut Writer<'_>) {
        for record in [&self.best, &self.answer, &self.rival, &self.start] {
            record.point.write(writer);
            record.evidence.write(writer);
        }
        self.standing.write(writer);
    }

    pub fn read(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        for record in self.records() {
            space.read_point(reader, &mut record.point);
            record.evidence.read(reader);
        }
        self.standing.read(reader);
    }
}
