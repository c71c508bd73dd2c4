//! A plant that moves during a round.

use super::Stencil;
use crate::math::float::Float;
use crate::method::adaptive::field::Field;
use crate::sampler::Tally;
use crate::tuning::stencil::*;

impl<T: Float> Stencil<T> {
    /// The centre has risen by `drift` over the round. Taken as steady, that is in every bend, by
    /// the age of its probes. It hardly enters a tilt, whose probes are neighbours in time.
    /// `None` if the plant has jumped, which voids the round.
    pub(super) fn cancel_drift<const N: usize, const L: usize>(
        &mut self,
        closing: &Tally<T, L>,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<()> {
        let opening = field.walker.aim.origin;
        let rise = closing.value - opening.value;
        let drift = (0..L).fold(rise, |sum, i| {
            sum + field.track.guards[i].price * (closing.limits[i] - opening.limits[i])
        });
        // The opening value is the mean of two readings, so the span is 2N + 1.5 experiments.
        let (noise, per_pair) = (field.context.noise, drift / (field.count() + T::of(0.75)));
        let chance = noise.times(DRIFT_SIGNAL) + field.walker.rounding();
        let needed =
            field.walker.length_for((drift.abs() - chance).times(JUMP_BEND).at_least(T::ZERO));
        if needed > self.width && drift.abs() > (self.drift + noise).times(JUMP) {
            (self.width, field.walker.aim.origin) = (needed, *closing);
            return None;
        }
        self.drift = self.drift.times(DRIFT_KEPT);
        if drift.abs() > chance {
            self.drift = self.drift.at_least(drift.abs());
            // What the limits seemed to bend by may have been drift.
            field.track.guards.iter_mut().for_each(|guard| guard.bend = T::ZERO);
            // The step has to fit the plant as it will be by the time of the next check.
            let ahead = |then: T, now: T| (now + (now - then).times(DRIFT_AHEAD)).capped(T::HUGE);
            field.walker.aim.origin = Tally {
                value: ahead(opening.value, closing.value),
                limits: core::array::from_fn(|i| ahead(opening.limits[i], closing.limits[i])),
            };
        } else if self.drift < chance.times(LEAST_DRIFT) {
            self.drift = T::ZERO;
        }
        self.is_wary = self.is_moving();
        field.track.turn = 0;
        while field.is_on_column() {
            let (column, age) = (field.column(), T::count(field.track.turn.into()) + T::ONE);
            field.riders().wish[column] -= (per_pair * age).times(2.0);
            field.next_column();
        }
        Some(())
    }
}
