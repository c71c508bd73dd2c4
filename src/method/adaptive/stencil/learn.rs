//! From the tilts and bends of a round to slopes and a metric.

use super::Stencil;
use crate::math::float::Float;
use crate::math::vector;
use crate::method::adaptive::field::Field;
use crate::method::walker::believable;
use crate::tuning::stencil::*;

/// A round's measure of the cost, in units of its usual rise.
pub struct Scale<T> {
    pub noise: T,
    /// c₀h², and that with a floor that keeps noise from lengthening a step.
    pub bend: T,
    pub safe_bend: T,
}

impl<T: Float> Stencil<T> {
    /// Turns the tilts into slopes, and evens out the bends as far as they are believed. `None` if
    /// the probes saw nothing at all.
    #[inline(never)]
    pub(super) fn learn<const N: usize, const L: usize>(
        &mut self,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<Scale<T>> {
        let (width, count, dimension) = (self.width, field.count(), field.basis.dimension);
        let known = field.walker.curvature().map(|curvature| curvature * width * width);
        let floor = field
            .context
            .noise
            .at_least(field.walker.rounding())
            .at_least(known.unwrap_or(T::ZERO).half());
        let riders = &mut *field.basis.riders;
        let median = median_rise(&riders.slopes, &riders.wish, dimension);
        let usual = median.at_least(floor);
        let usual =
            if usual.is_positive_normal() { usual } else { vector::largest(&riders.slopes) };
        if !usual.is_positive_normal() && L == 0 {
            self.width = width.times(FASTEST_GROWTH);
            return None;
        }
        let usual = if usual.is_positive_normal() { usual } else { T::ONE };
        let mut mean = T::ZERO;
        for (tilt, bend) in riders.slopes.iter_mut().zip(&mut riders.wish).take(dimension) {
            (*tilt, *bend) = (*tilt / usual, *bend / usual);
            // A cliff or a wild value counts as a steep rise, and no more.
            let most = T::of(STEEPEST);
            if bend.abs().at_most(T::HUGE) > most {
                let [ahead, behind] = [*tilt, -*tilt].map(|tilt| (bend.half() + tilt).capped(most));
                (*tilt, *bend) = ((ahead - behind).half(), ahead + behind);
            }
            mean += *bend / count;
        }

        let noise = (field.context.noise + self.drift.times(NOISE_OF_DRIFT)) / usual;
        let trust = |bend: T| {
            T::ONE / (T::ONE + (noise.times(BELIEVED_BEND) / bend).squared().at_least(T::ZERO))
        };
        let old = known.map(|known| known / usual);
        let rate = T::of(SLOWEST_LEARNING);
        let bend =
            old.map_or(mean, |old| old.toward(mean, trust(old.at_least(mean)).at_least(rate)));
        let bend = bend
            .at_least(noise.times(FLATTEST_BEND))
            .at_least((median / usual).at_least(T::EPSILON).times(FLATTEST_OF_RISE));
        let safe_bend = bend.at_least(noise.times(LEAST_BEND));
        let strength = vector::length(&riders.slopes).at_least(mean * count.sqrt());
        let has_signal = strength > noise * (count.sqrt() + T::of(SIGNAL));
        self.blind = if has_signal { self.blind / 2 } else { self.blind.saturating_add(1) };

        vector::scale(&mut riders.slopes, width / bend);
        vector::scale(&mut riders.old_slopes, old.unwrap_or(bend) / bend);
        field.walker.set_curvature(bend * usual / width / width);
        let error = width * noise / bend;
        if field.walker.learning {
            let believed = trust(safe_bend);
            let power = T::of(SHAPE_POWER);
            for column in 0..dimension.min(N) {
                let ratio = T::ONE + believed * (field.riders().wish[column] - mean) / safe_bend;
                field.basis.scale_column(column, (-believable(ratio).ln() * power).exp());
            }
        }
        // Drift changes the slopes too, and would be taken for curvature.
        if !cfg!(vmrp_without = "noisy-secants") && !self.is_moving() {
            let shortest =
                (error * count.sqrt()).times(SECANT_SIGNAL).at_least(width.times(SECANT_WIDTHS));
            field.learn_from_move(shortest, true);
        }
        let learned = field.walker.curvature()? * width * width / usual;
        Some(Scale { noise, bend: learned, safe_bend: learned.at_least(noise.times(LEAST_BEND)) })
    }
}

/// The median size of the 2N rises.
fn median_rise<T: Float, const N: usize>(tilts: &[T; N], bends: &[T; N], dimension: usize) -> T {
    let sizes: [[T; 2]; N] =
        core::array::from_fn(|j| [tilts[j], -tilts[j]].map(|tilt| (bends[j].half() + tilt).abs()));
    let sizes = sizes[..dimension.min(N)].as_flattened();
    let is_upper_half = |size: &T| sizes.iter().filter(|&other| other <= size).count() > dimension;
    sizes.iter().copied().filter(is_upper_half).fold(T::HUGE, T::at_most)
}
