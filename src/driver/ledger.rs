//! The results so far, in the user's units, and which of them to believe.

use crate::math::float::Float;
use crate::sampler::{Observation, Readings, Tally};
use crate::snapshot::{Reader, Stored, Word, Writer, is_size, stored_enum};
use crate::space::Space;

/// A point, and what was read there.
#[derive(Clone, Copy, Debug)]
pub struct Entry<T, const N: usize, const R: usize, const L: usize> {
    pub point: [T; N],
    readings: Readings<T, R, L>,
    is_measured: bool,
}

#[derive(Clone, Debug)]
pub struct Ledger<T, const N: usize, const R: usize, const L: usize> {
    /// The reading of least excess, and then of lowest value.
    best: Entry<T, N, R, L>,
    /// The last centre that passed its check. While samples are trusted, an earlier best.
    answer: Entry<T, N, R, L>,
    /// How many readings the answer's value is worth; 0 if it has not been checked.
    weight: T,
    trust: Trust,
    /// The answer comes from before the last restart, so it must be beaten to be replaced.
    is_inherited: bool,
    /// The best sample has been measured twice.
    is_audited: bool,
    /// The best sample was not asked for, and has not been measured since.
    is_hearsay: bool,
}

/// Which entry is the solution.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Trust {
    /// No point has given two different readings: the best sample.
    Samples,
    /// Nor here, but the best sample may be of another plant: the answer, until that is settled.
    Suspended,
    /// The answer.
    Checks,
}

stored_enum!(Trust, size 1, { 0 => Samples, 1 => Suspended, 2 => Checks });

impl<T: Float, const N: usize, const R: usize, const L: usize> Entry<T, N, R, L> {
    const EMPTY: Self = Self { point: [T::ZERO; N], readings: Readings::EMPTY, is_measured: false };

    pub fn new(point: &[T; N], readings: Option<&Readings<T, R, L>>) -> Self {
        let is_measured = readings.is_some();
        Self { point: *point, readings: *readings.unwrap_or(&Readings::EMPTY), is_measured }
    }

    pub fn readings(&self) -> Option<&Readings<T, R, L>> {
        self.is_measured.then_some(&self.readings)
    }

    pub fn tally(&self) -> Option<Tally<T, L>> {
        self.readings().map(Readings::tally)
    }

    pub fn value(&self) -> Option<T> {
        self.is_measured.then_some(self.readings.value)
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Ledger<T, N, R, L> {
    pub const EMPTY: Self = Self {
        best: Entry::EMPTY,
        answer: Entry::EMPTY,
        weight: T::ZERO,
        trust: Trust::Samples,
        is_inherited: false,
        is_audited: false,
        is_hearsay: false,
    };

    pub fn reset(&mut self, start: &[T; N], is_noisy: bool) {
        *self = Self::EMPTY;
        (self.best.point, self.answer.point) = (*start, *start);
        self.trust = if is_noisy { Trust::Checks } else { Trust::Samples };
    }

    /// Entries that were kept elsewhere, of which neither has been checked.
    pub fn assume(&mut self, best: Entry<T, N, R, L>, estimate: Option<Entry<T, N, R, L>>) {
        let trust = if estimate.is_some() { Trust::Checks } else { Trust::Samples };
        *self = Self { best, answer: estimate.unwrap_or(best), trust, ..Self::EMPTY };
    }

    pub fn best(&self) -> &Entry<T, N, R, L> {
        &self.best
    }

    pub fn answer(&self) -> &Entry<T, N, R, L> {
        &self.answer
    }

    pub fn solution(&self) -> &Entry<T, N, R, L> {
        if self.trusts_samples() { &self.best } else { &self.answer }
    }

    pub fn weight(&self) -> T {
        self.weight
    }

    pub fn breaks_limits(&self) -> bool {
        L > 0 && self.solution().tally().is_some_and(|tally| tally.excess() > T::ZERO)
    }

    pub fn trusts_samples(&self) -> bool {
        self.trust == Trust::Samples
    }

    pub fn is_suspended(&self) -> bool {
        self.trust == Trust::Suspended
    }

    pub fn doubt(&mut self) {
        self.trust = Trust::Checks;
    }

    /// A point has just been `measured`. Samples are trusted again, unless the best is hearsay.
    pub fn end_suspension(&mut self, measured: &[T; N]) {
        self.is_hearsay &= self.best.point != *measured;
        if self.is_suspended() && !self.is_hearsay {
            self.trust = Trust::Samples;
        }
    }

    /// Takes every reading that is told.
    pub fn record(&mut self, point: &[T; N], readings: &Readings<T, R, L>) {
        // No value has chosen a first reading.
        let is_first = !self.answer.is_measured && *point == self.answer.point;
        if self.is_beaten_by(readings) {
            (self.best, self.is_audited) = (Entry::new(point, Some(readings)), false);
            self.is_hearsay = false;
        }
        let is_lower = |answer| self.is_suspended() && readings.tally().beats(&answer, T::ZERO);
        if is_first || self.answer.tally().is_some_and(is_lower) {
            (self.answer, self.weight) = (Entry::new(point, Some(readings)), T::ZERO);
        }
    }

    /// Takes a reading that was not asked for.
    pub fn record_unasked(&mut self, point: &[T; N], readings: &Readings<T, R, L>) {
        if self.is_beaten_by(readings) {
            self.suspend();
            (self.best, self.is_audited) = (Entry::new(point, Some(readings)), false);
            self.is_hearsay = true;
        }
    }

    fn is_beaten_by(&self, readings: &Readings<T, R, L>) -> bool {
        !self.best.is_measured || readings.tally().beats(&self.best.readings.tally(), T::ZERO)
    }

    /// Makes the solution the answer, and keeps it there for now.
    pub fn suspend(&mut self) {
        self.is_inherited = false;
        self.keep_best();
        if self.trusts_samples() {
            self.trust = Trust::Suspended;
        }
    }

    /// Keeps a trusted best sample to fall back on, should a later one prove false.
    #[inline(never)]
    pub fn keep_best(&mut self) {
        if self.trusts_samples() && !self.is_inherited {
            (self.answer, self.weight) = (self.best, T::ZERO);
        }
    }

    /// Makes `point` the answer. This `share` of its readings is what was `seen`, and the rest is
    /// what the old answer had.
    #[inline(never)]
    pub fn adopt(&mut self, point: &[T; N], seen: &Observation<T, R, L>, share: T) {
        let (old, count) = (self.answer.readings, T::count(seen.count.into()));
        (self.answer, self.is_inherited) = (Entry::new(point, Some(&seen.readings)), false);
        let mut variance = T::ONE / count;
        if share < T::ONE {
            self.answer.readings.blend(&old, T::ONE - share);
            variance = share * share * variance + (T::ONE - share).squared() / self.weight;
        }
        self.weight = (T::ONE / variance).within(T::ONE, T::HUGE);
    }

    /// The answer no longer works, so any point that does may take its place.
    pub fn disown(&mut self) {
        (self.trust, self.weight, self.is_inherited) = (Trust::Checks, T::ZERO, false);
    }

    /// The best sample, if it is or may become the solution and has been measured only once.
    pub fn unaudited(&self) -> Option<Tally<T, L>> {
        self.best.tally().filter(|_| self.trust != Trust::Checks && !self.is_audited)
    }

    pub fn mark_audited(&mut self, point: &[T; N]) {
        self.is_audited |= self.best.point == *point;
    }

    /// Whether an exact answer is better than `tally`, and only waits for its audit.
    pub fn holds_better_than(&self, tally: &Tally<T, L>) -> bool {
        self.is_suspended() && self.answer.tally().is_some_and(|own| own.beats(tally, T::ZERO))
    }

    /// Keeps the solution through a restart.
    pub fn bequeath(&mut self) {
        self.is_inherited = false;
        self.keep_best();
        (self.is_inherited, self.is_audited) = (self.answer.is_measured, true);
    }

    /// The value that a restart has yet to beat.
    pub fn inherited_value(&self) -> Option<T> {
        self.answer.value().filter(|_| self.is_inherited)
    }

    /// Keeps only the solution's place, or takes another.
    pub fn forget_values(&mut self, point: &[T; N], is_noisy: bool) {
        self.reset(point, is_noisy);
        self.suspend();
    }

    /// Moves each point into `space`, and drops the readings of one that this changes.
    pub fn admit(&mut self, space: &Space<T, N>) {
        self.suspend();
        if !space.admit(&mut self.answer.point) {
            (self.answer, self.weight) = (Entry::new(&self.answer.point, None), T::ZERO);
        }
        if !space.admit(&mut self.best.point) {
            self.best = self.answer;
        }
    }

    pub const STORED_SIZE: usize = 2
        * (N * T::SIZE + bool::SIZE + Readings::<T, R, L>::STORED_SIZE)
        + T::SIZE
        + Trust::SIZE
        + 3 * bool::SIZE;

    pub fn write(&self, writer: &mut Writer<'_>) {
        for entry in [&self.best, &self.answer] {
            entry.point.write(writer);
            entry.is_measured.write(writer);
            entry.readings.write(writer);
        }
        self.weight.write(writer);
        self.trust.write(writer);
        self.is_inherited.write(writer);
        self.is_audited.write(writer);
        self.is_hearsay.write(writer);
    }

    pub fn read(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        for entry in [&mut self.best, &mut self.answer] {
            space.read_point(reader, &mut entry.point);
            entry.is_measured.read(reader);
            entry.readings.read(reader);
        }
        reader.checked(&mut self.weight, is_size);
        self.trust.read(reader);
        self.is_inherited.read(reader);
        self.is_audited.read(reader);
        self.is_hearsay.read(reader);
    }
}
