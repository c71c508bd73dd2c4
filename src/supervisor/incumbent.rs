//! The answer, and the one test that a point must pass to become it.

use super::*;

/// A lead of this many standard errors needs no more evidence.
pub const CLEAR: f32 = 4.0;
/// A centre may follow the answer unless it reads worse by this many...
const REJECTION: f32 = 2.0;
/// ...as long as the centres have lately beaten the start by this many.
const BEATS_START: f32 = 1.3125;
/// The answer gives way to the start again if that lead falls to this many.
const STILL_BEATS: f32 = 0.8125;
/// "Lately" is this many readings.
const TRAIL: f32 = 40.0;
/// Under noise the answer is inside each limit by this many standard errors...
const INSIDE: f32 = 2.0;
/// ...or has read exactly the same this often, as a limit that is clipped or only passes does.
pub const PASSES: u16 = 8;

stored! {
    pub struct Incumbent<T, const N, const R, const L> {
        work {
            /// The latest readings of the method's centre, wherever that was.
            trail: Mean<T>,
            /// Each limit that some experiment has broken.
            are_broken: [bool; L],
        }
        lasting {
            answer: Record<T, N, R, L>,
            start: Record<T, N, R, L>,
            /// The best single reading.
            best: Record<T, N, 0, L>,
            /// The size of each limit, by which excesses are compared.
            units: [T; L],
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Incumbent<T, N, R, L> {
    getters! { answer: &Record<T, N, R, L>, start: &Record<T, N, R, L>, best: &Record<T, N, 0, L> }

    /// As an earlier format holds them.
    pub fn new([best, answer, start]: [Record<T, N, R, L>; 3], units: [T; L]) -> Self {
        let readings = super::record::summary(best.readings());
        let best = Record::new(*best.point(), best.value(), readings, best.count().min(1));
        Self { answer, start, best, units, ..Self::EMPTY }
    }

    pub fn begin_at(&mut self, point: &[T; N]) {
        self.answer.move_to(point);
        self.start.move_to(point);
        self.best.move_to(point);
        (self.trail, self.units, self.are_broken) = (Mean::EMPTY, [T::ZERO; L], [false; L]);
    }

    /// Restates each point. One that has to move, for which `restate` is false, loses its readings.
    pub fn restate(&mut self, restate: &dyn Fn(&mut [T; N]) -> bool) {
        self.answer.restate(restate);
        self.start.restate(restate);
        self.best.restate(restate);
        if !self.answer.is_measured() {
            self.begin_at(&{ *self.answer.point() });
        } else if !self.best.is_measured() {
            self.note_sample(&{ *self.answer.point() }, &{ *self.answer.readings() });
        }
    }

    /// Takes every reading that did not fail, before anyone believes it.
    pub fn note_sample(&mut self, point: &[T; N], readings: &Readings<T, R, L>) {
        for (i, limit) in readings.limits.into_iter().enumerate() {
            self.units[i] = if self.units[i] > T::ZERO { self.units[i] } else { limit.abs() };
            self.are_broken[i] |= limit > T::ZERO;
        }
        let rank = |limits, value| (self.beyond(limits, &[T::ZERO; L], T::ZERO), value);
        let best = rank(&self.best.readings().limits, self.best.value());
        if !self.best.is_measured() || rank(&readings.limits, readings.total()) < best {
            self.best.move_to(point);
            self.best.add(&super::record::summary(readings), true);
        }
    }

    /// How far beyond the `limits`, if each is this many of its `deviations` higher.
    fn beyond(&self, limits: &[T; L], deviations: &[T; L], errors: T) -> T {
        (0..L).fold(T::ZERO, |sum, i| match limits[i] + deviations[i] * errors {
            beyond if beyond > T::ZERO => sum + (beyond / self.units[i]).within(T::TINY, T::HUGE),
            _ => sum,
        })
    }

    #[inline(never)]
    pub fn excess(&self, record: &Record<T, N, R, L>) -> T {
        self.beyond(&record.readings().limits, &[T::ZERO; L], T::ZERO)
    }

    /// How far `record` may be beyond the limits. One that reads as at the answer shows no margin.
    pub fn likely_excess(&self, record: &Record<T, N, R, L>, noise: &Noise<T, L>) -> T {
        let (limits, mut errors) = (&record.readings().limits, T::ZERO);
        let is_coarse =
            |i: usize| self.are_broken[i] && limits[i] == self.answer.readings().limits[i];
        if L > 0 && (record.count() < PASSES || record.wavers()) {
            errors = T::of(INSIDE) / T::count(record.count()).sqrt();
        }
        let is_unsure = errors > T::ZERO && !noise.is_exact() && (0..L).any(is_coarse);
        self.beyond(limits, noise.of_limits(), errors) + if is_unsure { T::TINY } else { T::ZERO }
    }

    /// By how many standard errors `record` beats the answer.
    pub fn lead(&self, record: &Record<T, N, R, L>, noise: &Noise<T, L>) -> T {
        let (own, theirs) = match L {
            0 => (T::ZERO, T::ZERO),
            _ if self.answer.breaks_limits() => (self.excess(record), self.excess(&self.answer)),
            _ => (self.likely_excess(record, noise), T::ZERO),
        };
        match noise.deviation() {
            _ if own < theirs || !self.answer.is_measured() => T::INFINITY,
            _ if own > T::ZERO => -T::INFINITY,
            deviation => record.mean().lead(&self.answer.mean(), deviation),
        }
    }

    pub fn lead_over_start(&self, noise: &Noise<T, L>) -> T {
        let is_rival = self.start.is_measured() && !self.start.breaks_limits();
        if is_rival { self.trail.lead(&self.start.mean(), noise.deviation()) } else { T::INFINITY }
    }

    /// The start has fewer readings than the centres, which have yet to beat it clearly.
    pub fn doubts_start(&self, noise: &Noise<T, L>) -> bool {
        let is_short = T::count(self.start.count()) < self.trail.weight();
        is_short && self.lead_over_start(noise) < T::of(CLEAR)
    }

    /// Takes a record that has a new reading. That is `fresh` if the point was the method's centre
    /// before it was read, so that no luck chose it. One that `is_vouched` for need not beat the
    /// start. True if it wins by a clear lead.
    pub fn consider(
        &mut self,
        record: &Record<T, N, R, L>,
        fresh: Option<T>,
        is_vouched: bool,
        noise: &Noise<T, L>,
    ) -> bool {
        let lead = self.lead(record, noise);
        self.start.follow(record);
        self.answer.follow(record);
        let mut wins = lead > T::of(CLEAR);
        if wins {
            self.trail = record.mean();
        } else if let Some(value) = fresh {
            self.trail.add(value, TRAIL);
            let over_start = if is_vouched { T::INFINITY } else { self.lead_over_start(noise) };
            wins = lead > T::of(-REJECTION) && over_start > T::of(BEATS_START) && !noise.is_exact();
            if over_start < T::of(STILL_BEATS) && self.trail.weight() > T::ONE {
                self.fall_back();
            }
        }
        if wins {
            self.answer.assign(record);
        } else if self.start.is_measured() && self.lead(&self.start, noise) > T::of(CLEAR) {
            self.fall_back();
        }
        lead > T::of(CLEAR)
    }

    pub fn set_answer(&mut self, record: &Record<T, N, R, L>) {
        self.answer.assign(record);
    }

    pub fn fall_back(&mut self) {
        if self.start.is_measured() {
            self.answer.assign(&self.start);
        }
    }

    /// The start is no rival on a plant that has moved.
    pub fn forget_start(&mut self) {
        self.start.forget(0);
    }

    pub fn give_up_answer(&mut self) {
        self.answer.forget(0);
        self.start.follow(&self.answer);
    }
}
