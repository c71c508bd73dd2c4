//! Readings of one point in a row. The first never counts: it may have chosen the point by its luck,
//! or hold what is left of the experiment before. Two that disagree are settled by a third.

use super::sensor::Sensor;
use crate::math::float::Float;
use crate::readings::{Readings, Tally, difference};
use crate::snapshot::stored;
use crate::tuning::noise::{GAP_RATIO, SHORTEST_MEMORY, SIGNIFICANT};

#[derive(Clone, Debug)]
pub struct Visit<T, const R: usize, const L: usize> {
    /// The last reading, and the one before it.
    held: Readings<T, R, L>,
    earlier: Tally<T, L>,
    /// The value before the first reading.
    before: T,
    /// How many of `held` and `earlier` there are to compare with.
    readings: u8,
    /// Readings that have counted.
    pub settled: u16,
    /// Readings since the last that counted, which met the limits and which did not.
    passes: u8,
    breaches: u8,
}

stored!(Visit<T; R, L> {
    held: Readings<T, R, L>,
    earlier: Tally<T, L>,
    before: T,
    readings: u8,
    settled: u16,
    passes: u8,
    breaches: u8,
});

/// A reading that counts.
pub struct Settled<T, const R: usize, const L: usize> {
    pub readings: Readings<T, R, L>,
    pub passes: u8,
    pub breaches: u8,
    /// It is the first of its visit.
    pub is_arrival: bool,
}

impl<T: Float, const R: usize, const L: usize> Visit<T, R, L> {
    pub const EMPTY: Self = Self {
        held: Readings::EMPTY,
        earlier: Tally::EMPTY,
        before: T::ZERO,
        readings: 0,
        settled: 0,
        passes: 0,
        breaches: 0,
    };

    pub fn has_begun(&self) -> bool {
        self.readings > 0
    }

    /// The last two readings disagree.
    pub fn is_disputed(&self) -> bool {
        self.readings > 1
    }

    /// Takes a reading that the `sensor` has just taken too.
    #[inline(never)]
    pub fn take(
        &mut self,
        new: &Readings<T, R, L>,
        sensor: &mut Sensor<T, L>,
    ) -> Option<Settled<T, R, L>> {
        let held = core::mem::replace(&mut self.held, *new);
        if !self.has_begun() {
            (self.readings, self.before) = (1, sensor.habits.before_last);
            return None;
        }
        let tries = if new.meets_limits() { &mut self.passes } else { &mut self.breaches };
        *tries = tries.saturating_add(1);
        let (mut readings, mut gaps) = (*new, Tally::EMPTY);
        let first = if self.is_disputed() { self.earlier.value } else { held.value };
        if self.is_disputed() {
            let (value, gap, was_wild) =
                vote([first, held.value, new.value], sensor.noise.deviation, sensor.quantum());
            gaps.value = gap;
            // A first reading that is high may only be what was left of the experiment before.
            sensor.habits.has_spiked |= was_wild && first <= value + gap;
            if (held.value - value).abs() < (new.value - value).abs() {
                readings = held;
            }
            readings.value = value;
            for i in 0..L {
                let limits = [self.earlier.limits[i], held.limits[i], new.limits[i]];
                (readings.limits[i], gaps.limits[i], _) =
                    vote(limits, sensor.noise.of_limits[i], T::ZERO);
            }
        } else if sensor.explains(&held.tally(), &new.tally()) {
            gaps.value = difference(held.value, new.value);
            gaps.limits = core::array::from_fn(|i| difference(held.limits[i], new.limits[i]));
        } else {
            (self.readings, self.earlier) = (2, held.tally());
            return None;
        }
        if self.settled == 0 {
            sensor.observe_arrival(self.before, first, readings.value);
        }
        // A lag would pass for noise, and then hide behind it. The sign says nothing about the size.
        let way = self.before - readings.value;
        let may_lag = self.settled == 0
            && !self.is_disputed()
            && sensor.noise.weight > SHORTEST_MEMORY
            && (first - readings.value).with_sign_of(way) > T::ZERO
            && way.abs() > sensor.noise.deviation.times(SIGNIFICANT);
        if !sensor.is_frozen() && !may_lag {
            sensor.observe(&gaps, readings.value);
        }
        let Self { passes, breaches, settled, .. } = *self;
        *self =
            Self { held: readings, readings: 1, settled: settled.saturating_add(1), ..Self::EMPTY };
        Some(Settled { readings, passes, breaches, is_arrival: settled == 0 })
    }
}

/// The median, which outvotes one wild reading and follows a lasting change; and the gap between two
/// readings that is to be put down to noise; and whether one was wild. `known` is σ so far. A gap up to `quantum` is never wild.
#[inline(never)]
fn vote<T: Float>([a, b, c]: [T; 3], known: T, quantum: T) -> (T, T, bool) {
    let median = c.within(a.at_most(b), a.at_least(b));
    let below = difference(median, a.at_most(b).at_most(c));
    let above = difference(median, a.at_least(b).at_least(c));
    let (near, far) = (below.at_most(above), below.at_least(above));
    if near == T::ZERO && far <= quantum {
        return (median, far, false);
    }
    // The range of three readings is on average 1.5 times the gap between two.
    let gap = (near + far).times(1.0 / 1.5);
    let usual = near.at_least(known);
    let is_wild = gap > usual.times(GAP_RATIO);
    (median, if is_wild { usual } else { gap }.at_most(T::HUGE), is_wild)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values that count, and σ afterwards.
    fn visit(values: &[f32]) -> (Vec<f32>, f32) {
        let (mut visit, mut sensor) = (Visit::<f32, 0, 0>::EMPTY, Sensor::EMPTY);
        let take = |&value: &f32| visit.take(&Readings::new(value, &[], &[])?, &mut sensor);
        let settled =
            values.iter().filter_map(take).map(|settled| settled.readings.value).collect();
        (settled, sensor.noise.deviation)
    }

    #[test]
    fn the_first_reading_never_counts() {
        assert_eq!(visit(&[3.0]), (vec![], 0.0));
        assert_eq!(visit(&[3.0, 3.0, 3.0]), (vec![3.0, 3.0], 0.0));
    }

    #[test]
    fn one_wild_reading_is_outvoted_and_is_not_noise() {
        for values in [[-9.0, 3.0, 3.0], [3.0, -9.0, 3.0]] {
            assert_eq!(visit(&values), (vec![3.0], 0.0));
        }
    }

    #[test]
    fn three_that_differ_are_noise() {
        let (settled, noise) = visit(&[2.9, 3.2, 3.0]);
        assert!(settled == [3.0] && (0.1..0.3).contains(&noise), "{settled:?}, {noise}");
    }
}
