//! A round's step, its gain, and the width of the next round.

use super::Stencil;
use super::learn::Scale;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::method::Round;
use crate::method::adaptive::field::Field;
use crate::tuning::sprint::LONGEST_STRIDE;
use crate::tuning::stencil::*;

impl<T: Float> Stencil<T> {
    #[inline(never)]
    pub(super) fn step<const N: usize, const L: usize>(
        &mut self,
        scale: &Scale<T>,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<Round<T>> {
        let (width, count) = (self.width, field.count());
        let damping = scale.bend / scale.safe_bend;
        field.wish_downhill(damping);
        let found = field.project(field.levels().map(|level| (-level).at_least(T::ZERO)));
        let riders = &mut *field.basis.riders;
        riders.wish = found.map_or([T::ZERO; N], |found| found.step);

        // The variance that noise gives each entry of the step.
        let variance = (width * scale.noise / scale.safe_bend).squared().half();
        let square = dot(&riders.wish, &riders.wish);
        let is_strong = square > variance * count.times(STRONG_STEP)
            && square > width.squared().times(STRONG_WIDTHS);
        let longest = width * count.sqrt().times(LONGEST_BLIND);
        let held = (longest / square.sqrt()).at_most(T::ONE);
        let square = square * held * held;
        let fade = T::ONE - T::ONE / (T::of(PATH_ROUNDS) + self.idle);
        vector::scale(&mut riders.path, fade);
        add_scaled(&mut riders.path, held, &riders.wish);
        self.energy = fade * fade * self.energy + square;
        let is_clear = square > variance * count.times(CLEAR_STEP)
            && held * dot(&riders.path, &riders.wish) > square.half();
        let agrees = dot(&riders.path, &riders.path) > self.energy.times(AGREEMENT);
        self.idle = if is_clear || agrees || is_strong {
            self.idle.times(IDLE_KEPT)
        } else {
            self.idle + T::ONE
        };
        let gain = self.gain();
        let closed = gain * damping;
        self.variance = if self.idle < T::ONE {
            variance
        } else {
            (T::ONE - closed).squared() * self.variance + gain * gain * variance
        };

        // Probes stay as long as the steps, and long enough to rise above the noise.
        let stride = (gain * (square / count).sqrt() / width).times(WIDTH_OF_STEP);
        let wanted_bend = if field.context.is_tracking || self.is_moving() {
            T::of(TRACKING_BEND)
        } else {
            T::of(WANTED_BEND) + (gain * gain).times(EARLY_BEND)
        };
        let wanted = (scale.noise * wanted_bend / scale.bend).sqrt().at_least(stride);
        let power = if wanted > T::ONE { WIDENING } else { NARROWING };
        self.width *=
            (wanted.within(T::of(FASTEST_SHRINK), T::of(FASTEST_GROWTH)).ln().times(power)).exp();

        if L > 0 {
            field.walker.set_reach(
                field.walker.reach().at_least(field.basis.factor.largest_entry() * width),
            );
            return field.begin_attempts(closed).is_none().then_some(Round::Thorough);
        }
        if is_strong && !cfg!(vmrp_without = "noisy-lines") {
            let longest =
                longest.times(LONGEST_SEARCH).at_least(field.walker.reach().times(LONGEST_STRIDE));
            return field.begin_descent(longest).is_none().then_some(Round::Thorough);
        }
        if held < T::ONE || gain < T::ONE {
            field.wish_downhill(closed * held);
            if field.confine_wish().is_none() {
                return Some(Round::Thorough);
            }
        }
        let riders = &mut *field.basis.riders;
        (riders.old_slopes, riders.moved) = (riders.slopes, riders.wish);
        field.walker.aim.direction = field.basis.factor.apply(&riders.wish);
        field.walker.move_by(T::ONE, field.walker.value(), field.context);
        field.walker.aim.is_measured = false;
        field.walker.set_reach(width);
        Some(Round::Blind { share: if self.is_moving() { T::ONE } else { gain } })
    }
}
