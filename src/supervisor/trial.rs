//! A reading on its way to being believed. Two that agree outvote a third.

use super::noise::{Gap, Noise};
use super::record::{Record, summary};
use crate::math::*;
use crate::method::search::Ticket;
use crate::readings::Readings;
use crate::snapshot::Empty;

stored! {
    #[derive(Copy)]
    pub struct Trial<T, const N, const R, const L> {
        fields {
            /// A reading disagreed with the record, and waits for one that decides.
            is_disputed: bool,
            /// What was known of the point has been outvoted.
            is_refuted: bool,
            /// A reading has been weighed since the run came to the point.
            has_begun: bool,
            ticket: Ticket<T>,
            record: Record<T, N, R, L>,
            latest: Readings<T, R, L>,
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Trial<T, N, R, L> {
    getters! { is_refuted: bool }
    getters! { &ticket: Ticket<T>, &record: Record<T, N, R, L> }

    pub fn new(ticket: Ticket<T>, record: Record<T, N, R, L>) -> Self {
        Self { ticket, record, ..Self::EMPTY }
    }

    pub fn set_ticket(&mut self, ticket: Ticket<T>) {
        self.ticket = ticket;
    }

    /// The last reading, which may be a failure.
    pub fn latest(&self) -> &Readings<T, R, L> {
        &self.latest
    }

    /// Whether its record may be used.
    pub fn is_sound(&self) -> bool {
        self.record.is_measured() && !self.is_disputed && !self.latest.has_failed()
    }

    /// Takes a failure, or a reading of a sensor that is stuck or on its way.
    pub fn pass(&mut self, readings: &Readings<T, R, L>) {
        (self.latest, self.is_disputed) = (*readings, false);
    }

    /// Adds a reading, and lets the `noise` learn from it. False if another must decide.
    #[inline(never)]
    pub fn weigh(
        &mut self,
        readings: &Readings<T, R, L>,
        has_moved: bool,
        noise: &mut Noise<T, L>,
    ) -> bool {
        let is_return = has_moved || (!self.has_begun && noise.sensor().is_slow());
        self.has_begun = true;
        let rival = core::mem::replace(&mut self.latest, *readings);
        if self.record.is_measured() {
            let gap = self.record.gap(readings);
            if core::mem::take(&mut self.is_disputed) {
                self.decide(gap, &rival, is_return, noise);
            } else if noise.explains(&gap) {
                noise.learn(&gap, self.record.count(), is_return);
            } else {
                self.is_disputed = true;
                return false;
            }
        }
        self.record.add(readings, is_return);
        true
    }

    /// The latest reading is `gap` from the record. It sides with that, or with the `rival` reading.
    fn decide(
        &mut self,
        gap: Gap<T, L>,
        rival: &Readings<T, R, L>,
        is_return: bool,
        noise: &mut Noise<T, L>,
    ) {
        let (other, wild) = (summary(&self.latest).minus(&summary(rival)), self.record.gap(rival));
        let (fits_record, fits_rival) = (noise.explains(&gap), noise.explains(&other));
        self.is_refuted = !fits_record && (fits_rival || other.cost.abs() < gap.cost.abs());
        if !fits_record && !fits_rival {
            // No two agree, so the noise has grown.
            noise.fade(T::of(0.25));
        }
        if noise.count_wild() {
            noise.learn(&wild, self.record.count(), true);
        }
        if self.is_refuted {
            noise.learn(&other, 1, is_return);
            self.record.forget(0);
            self.record.add(rival, true);
        } else {
            noise.learn(&gap, self.record.count(), true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether each reading is believed, and the value at the end.
    fn vote<const K: usize>(values: [f64; K]) -> ([bool; K], f64, bool) {
        let (mut trial, mut noise) = (Trial::<f64, 1, 0, 0>::EMPTY, Noise::new(0.1, [], 16));
        let believed = values
            .map(|cost| trial.weigh(&Readings { cost, ..Readings::EMPTY }, false, &mut noise));
        (believed, trial.record().value(), trial.is_refuted())
    }

    #[test]
    fn two_readings_that_agree_outvote_a_third_wherever_it_comes() {
        assert_eq!(vote([-9.0, 1.0, 1.25]), ([true, false, true], 1.125, true));
        assert_eq!(vote([1.0, -9.0, 1.25]), ([true, false, true], 1.125, false));
    }
}
