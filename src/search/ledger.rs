//! The results so far, in the user's units, and which of them to believe.

use crate::api::solution::Solution;
use crate::math::float::Float;
use crate::snapshot::{Reader, Word, Writer};
use crate::space::Space;

#[derive(Clone, Debug)]
pub struct Ledger<T, const N: usize> {
    /// The lowest value told.
    best: Solution<T, N>,
    /// What the search believes to be best, once samples cannot be taken at their word.
    estimate: Solution<T, N>,
    /// Some point has given two different values, or the user said that there is noise.
    doubtful: bool,
    /// The estimate comes from before the last restart, so it must be beaten to be replaced.
    inherited: bool,
    /// `best` has been measured twice.
    audited: bool,
}

impl<T: Float, const N: usize> Ledger<T, N> {
    pub const EMPTY: Self = Self {
        best: Solution { point: [T::ZERO; N], value: None },
        estimate: Solution { point: [T::ZERO; N], value: None },
        doubtful: false,
        inherited: false,
        audited: false,
    };

    pub fn reset(&mut self, start: &[T; N], doubtful: bool) {
        self.best = Solution { point: *start, value: None };
        self.estimate = self.best;
        (self.doubtful, self.inherited, self.audited) = (doubtful, false, false);
    }

    pub fn best(&self) -> &Solution<T, N> {
        &self.best
    }

    pub fn solution(&self) -> &Solution<T, N> {
        if self.doubtful { &self.estimate } else { &self.best }
    }

    pub fn is_doubtful(&self) -> bool {
        self.doubtful
    }

    pub fn doubt(&mut self) {
        self.doubtful = true;
    }

    /// Takes every value that is told.
    pub fn record(&mut self, point: &[T; N], value: T) {
        if self.best.value.is_none_or(|best| value < best) {
            self.best = Solution { point: *point, value: Some(value) };
            self.audited = false;
        }
        if self.estimate.value.is_none() {
            self.estimate = self.best;
        }
    }

    /// Whether the solution is a single sample that the search, now at `value`, never matched.
    pub fn wants_audit(&self, value: T) -> bool {
        !self.doubtful && !self.audited && self.best.value.is_some_and(|best| best < value)
    }

    pub fn mark_audited(&mut self) {
        self.audited = true;
    }

    /// The value that a restart has yet to beat.
    pub fn inherited_value(&self) -> Option<T> {
        self.estimate.value.filter(|_| self.inherited)
    }

    /// Whether `value` would replace an inherited estimate, and so must be checked first.
    pub fn is_challenged_by(&self, value: T) -> bool {
        self.inherited_value().is_some_and(|inherited| value < inherited)
    }

    /// Takes the search's current belief. `luck` is how much too low its value may be; `None` if
    /// it has not been measured again.
    pub fn believe(&mut self, space: &Space<T, N>, position: &[T; N], value: T, luck: Option<T>) {
        if !self.inherited || luck.is_some_and(|luck| self.is_challenged_by(value + luck)) {
            space.place(position, &mut self.estimate.point);
            self.estimate.value = Some(value);
            self.inherited = false;
        }
    }

    /// Takes a sample in the middle of a round, if it beats the estimate by `margin`.
    pub fn consider(&mut self, point: &[T; N], value: T, margin: T) {
        let is_better = self.estimate.value.is_some_and(|estimate| value < estimate - margin);
        if self.doubtful && !self.inherited && is_better {
            self.estimate = Solution { point: *point, value: Some(value) };
        }
    }

    /// Keeps the solution through a restart.
    pub fn bequeath(&mut self) {
        if !self.doubtful {
            self.estimate = self.best;
        }
        (self.inherited, self.audited) = (true, true);
    }

    pub const STORED_SIZE: usize = 2 * (N * T::SIZE + <Option<T>>::SIZE) + 3 * bool::SIZE;

    pub fn write(&self, writer: &mut Writer<'_>) {
        for solution in [&self.best, &self.estimate] {
            writer.put(solution.point);
            writer.put(solution.value);
        }
        writer.put([self.doubtful, self.inherited, self.audited]);
    }

    pub fn read(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        for solution in [&mut self.best, &mut self.estimate] {
            space.read_point(reader, &mut solution.point);
            reader.field(&mut solution.value, crate::snapshot::is_finite_if_any);
        }
        for flag in [&mut self.doubtful, &mut self.inherited, &mut self.audited] {
            reader.field(flag, |_, _| true);
        }
    }
}
