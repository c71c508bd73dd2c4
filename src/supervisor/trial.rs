//! A reading on its way to being believed. Two that agree outvote a third.

use super::*;
use core::mem::{swap, take};

stored! {
    pub struct Trial<T, const N, const R, const L> {
        fields {
            /// The latest reading is in the record.
            is_sound: bool,
            /// It disagreed with the record, and waits for one that decides.
            is_disputed: bool,
            /// What was known of the point has been outvoted.
            is_refuted: bool,
            /// The run has come to the point since the record's last reading.
            is_return: bool,
            /// The last reading, which may be a failure.
            latest: Readings<T, R, L>,
            ticket: Ticket<T>,
            record: Record<T, N, R, L>,
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Trial<T, N, R, L> {
    getters! { is_sound: bool, is_refuted: bool }
    getters! { ticket: &Ticket<T>, record: &Record<T, N, R, L>, latest: &Readings<T, R, L> }

    pub fn new(ticket: &Ticket<T>, point: &[T; N]) -> Self {
        let record = Record::at(point); // Sharing its zeros keeps a second copy out of flash.
        Self { ticket: *ticket, latest: *record.readings(), record, ..Self::EMPTY }
    }

    /// Takes what is `known` of the point, which counts for one reading on a plant that `moves`.
    pub fn recall(&mut self, known: &Incumbent<T, N, R, L>, moves: bool) {
        self.record.follow(known.start());
        self.record.follow(known.answer());
        if moves {
            self.record.forget(1);
        }
    }

    pub fn restate(&mut self, restate: &dyn Fn(&mut [T; N]) -> bool) -> bool {
        self.record.restate(restate)
    }

    /// Takes over from the trial of the same point that was `held`, unless it has an asker itself.
    pub fn go_on(&mut self, held: &mut Self) {
        if matches!(self.ticket.asker, Asker::Method | Asker::Look) {
            held.ticket = self.ticket;
        }
        self.swap(held);
    }

    #[inline(never)]
    pub fn swap(&mut self, other: &mut Self) {
        swap(self, other);
    }

    /// Takes a failure, or a reading of a sensor that is stuck or on its way.
    pub fn pass(&mut self, readings: &Readings<T, R, L>) {
        (self.latest, self.is_disputed, self.is_sound) = (*readings, false, false);
    }

    pub fn accept(&mut self, readings: &Readings<T, R, L>) {
        self.record.add(readings, take(&mut self.is_return));
        (self.latest, self.is_sound) = (*readings, true);
    }

    /// Adds a reading, and lets the noise learn from it. False if another must decide.
    pub fn weigh(
        &mut self,
        new: &Readings<T, R, L>,
        moved: bool,
        is_alone: bool,
        run: &mut Context<T, N, L>,
    ) -> bool {
        let noise = &mut run.noise;
        let has_settled = noise.has_settled(new.total(), moved, is_alone);
        self.is_return |= moved;
        if !has_settled || (noise.is_stuck() && !run.is_tracking) {
            self.pass(new);
            return has_settled || self.ticket.purpose == Purpose::OnTheWay;
        }
        if self.record.is_measured() {
            let mut gap = self.record.gap(new);
            (R > 0).then(|| noise.scale_to(&self.record));
            // Benches that differ would look like a drift.
            if moved && is_alone {
                noise.note_return(&gap);
            }
            if take(&mut self.is_disputed) {
                gap = self.decide(new, noise);
            } else if !noise.explains(&gap) {
                (self.latest, self.is_disputed, self.is_sound) = (*new, true, false);
                return false;
            } else if moved && is_alone && !run.is_tracking && noise.sensor().is_large(gap.cost) {
                self.pass(new);
                return false;
            }
            noise.learn(&gap, self.record.count(), self.is_return);
        }
        self.accept(new);
        !noise.sensor().wants_repeat()
    }

    /// A third reading sides with the record, or with the latest. Returns the gap that it leaves.
    fn decide(&mut self, third: &Readings<T, R, L>, noise: &mut Noise<T, L>) -> Gap<T, L> {
        let (gap, other) = (self.record.gap(third), summary(third).minus(&summary(&self.latest)));
        let wild = self.record.gap(&self.latest);
        self.is_refuted = other.cost.abs() < gap.cost.abs() && !noise.explains(&gap);
        self.is_refuted |= noise.explains_limits(&other) && !noise.explains_limits(&gap);
        if self.is_refuted {
            self.record.forget(0);
            self.record.add(&self.latest, true);
        }
        let agreed = if self.is_refuted { other } else { gap };
        if noise.count_wild(self.ticket.asker == Asker::Check) { wild } else { agreed }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether each reading is believed, and the value at the end.
    fn vote(values: [f64; 3]) -> ([bool; 3], f64, bool) {
        let (mut trial, noise) = (Trial::<f64, 1, 0, 0>::EMPTY, Noise::new(0.1, [], 16));
        let mut context = Context { noise, ..Context::EMPTY };
        let weigh =
            |cost| trial.weigh(&Readings { cost, ..Readings::EMPTY }, true, false, &mut context);
        (values.map(weigh), trial.record().value(), trial.is_refuted())
    }

    #[test]
    fn two_readings_that_agree_outvote_a_third_wherever_it_comes() {
        assert_eq!(vote([-9.0, 1.0, 1.25]), ([true, false, true], 1.125, true));
        assert_eq!(vote([1.0, -9.0, 1.25]), ([true, false, true], 1.125, false));
    }
}
