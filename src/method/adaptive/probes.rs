//! The first half of a quasi-Newton round: one or two probes along each column, which give the
//! slopes of the cost and of every limit. No probe's place depends on the cost at another.

use super::field::{Field, Stage};
use crate::math::float::Float;
use crate::math::vector::dot;
use crate::sampler::Tally;
use crate::tuning::stencil::*;

/// The parabola through the origin and two probes: its slope and its curvature.
#[inline(never)]
fn parabola<T: Float>((a, rise_a): (T, T), (b, rise_b): (T, T)) -> (T, T) {
    let half_curvature = (rise_a / a - rise_b / b) / (a - b);
    (rise_a / a - half_curvature * a, half_curvature + half_curvature)
}

impl<T: Float, const N: usize, const L: usize> Field<'_, T, N, L> {
    /// Keeps the slopes that were measured along the present column's probes, as slopes of the
    /// column itself.
    #[inline(never)]
    pub fn keep_slopes(&mut self, cost: T, limits: [T; L]) {
        let column = self.column();
        if self.is_sliding() {
            self.riders().slopes[column] = cost;
            self.riders()
                .planes
                .iter_mut()
                .zip(limits)
                .for_each(|(plane, slope)| plane[column] = slope);
            return;
        }
        let weights = self.weights();
        let keep = |slopes: &mut [T; N], measured: T| {
            let column = column.min(N - 1);
            slopes.iter_mut().take(column + 1).for_each(|slope| {
                // Only the later columns have weight, but a stale entry may not be finite.
                *slope = slope.capped(T::HUGE);
            });
            slopes[column] = T::ZERO;
            slopes[column] = (measured - dot(slopes, &weights)) / weights[column];
        };
        keep(&mut self.basis.riders.slopes, cost);
        self.basis
            .riders
            .planes
            .iter_mut()
            .zip(limits)
            .for_each(|(plane, slope)| keep(plane, slope));
    }

    /// The limits' slopes between the centre and the trial.
    pub fn secants(&self, seen: &Tally<T, L>) -> [T; L] {
        let aim = &self.walker.aim;
        core::array::from_fn(|i| (seen.limits[i] - aim.origin.limits[i]) / aim.step)
    }

    pub fn begin_pair(&mut self, width: T, free_to_turn: bool) {
        self.track.stage = Stage::First;
        self.aim_along_column(free_to_turn, width, PAIR_SPAN);
    }

    /// Takes one of the two probes of a column, and aims the next. Once all columns are done it
    /// returns true. The slopes then hold the tilts, (f₊ − f₋)/2, and the wish holds the bends,
    /// f₊ + f₋ − 2f₀, as they would be for probes of ±`width`.
    #[inline(never)]
    pub fn take_pair(&mut self, seen: Option<&Tally<T, L>>, width: T, free_to_turn: bool) -> bool {
        let (step, noise) = (self.walker.aim.step, self.context.noise);
        let rise = seen.map_or(T::INFINITY, |seen| seen.value - self.walker.value());
        let expected = self.walker.curvature().unwrap_or(T::ZERO);
        let (slope, curvature, limits) = match self.track.stage {
            Stage::Second { step: first, rise: first_rise } => {
                let (slope, curvature) = self.fit_pair((first, first_rise), (step, rise), expected);
                let (limits, priced) = self.fit_limits(first, first_rise.is_finite(), seen);
                (slope, curvature + priced, limits)
            }
            _ => {
                let [back, ahead] = self.walker.aim.room;
                let opposite = (-step).within(back, ahead);
                let is_two_sided = opposite.abs() >= step.abs().times(SHORTEST_SIDE);
                // One probe is enough to show that the cost presses against a bound.
                let is_pinned = L == 0
                    && expected > T::ZERO
                    && rise.is_finite()
                    && rise > expected * step * step + noise.times(PINNED);
                if is_two_sided || !is_pinned {
                    self.track.stage = Stage::Second { step, rise };
                    self.walker.aim.step = if is_two_sided { opposite } else { step.half() };
                    seen.inspect(|seen| self.hold_limits(seen));
                    return false;
                }
                (rise / step - (expected * step).half(), expected, [T::ZERO; L])
            }
        };
        let usable = |number: T| if number.is_finite() { number } else { T::ZERO };
        self.keep_slopes(usable(slope * width), limits.map(usable));
        let column = self.column();
        self.riders().wish[column] = usable(curvature * width * width);
        let has_more = self.next_column();
        if has_more {
            self.begin_pair(width, free_to_turn);
        }
        !has_more
    }

    /// The cost's slope and curvature. A failure counts as a steep rise.
    fn fit_pair(&mut self, (a, rise_a): (T, T), (b, rise_b): (T, T), expected: T) -> (T, T) {
        let noise = self.context.noise;
        let usual = (expected * a * a).half().at_least(noise);
        if !rise_a.is_finite() && !rise_b.is_finite() {
            return (T::ZERO, usual.times(2.0 * FAILURE_RISE) / a / a);
        }
        let steep = rise_a.at_most(rise_b).abs().at_least(usual).times(FAILURE_RISE);
        let held = |rise: T| if rise.is_finite() { rise } else { steep };
        let (rise_a, rise_b) = (held(rise_a), held(rise_b));
        let (slope, curvature) = parabola((a, rise_a), (b, rise_b));
        if (a > T::ZERO) != (b > T::ZERO) || expected == T::ZERO {
            return (slope, curvature);
        }
        // Two probes on one side hardly show a curvature, so c₀ fills in for what noise hides.
        let doubt = (noise.times(ONE_SIDED_ERROR) / (expected * a * a)).squared();
        let curvature = expected.toward(curvature, T::ONE / (T::ONE + doubt));
        let linear = |step: T, rise: T| step * (rise - (curvature * step * step).half());
        ((linear(a, rise_a) + linear(b, rise_b)) / (a * a + b * b), curvature)
    }

    /// The limits' slopes, from the probe at `first` if that worked, and the one just seen; and the
    /// sum of their curvatures, each at its price.
    fn fit_limits(&mut self, first: T, has_first: bool, seen: Option<&Tally<T, L>>) -> ([T; L], T) {
        let mut priced = T::ZERO;
        if L == 0 {
            return ([T::ZERO; L], priced);
        }
        let (weights, aim) = (self.weights(), &self.walker.aim);
        let squared_steps = dot(&aim.direction, &aim.direction);
        let slopes = core::array::from_fn(|i| {
            let guard = &mut self.track.guards[i];
            let earlier = (first, guard.held - aim.origin.limits[i]);
            match seen.map(|seen| (aim.step, seen.limits[i] - aim.origin.limits[i])) {
                Some(later) if has_first => {
                    let (slope, curvature) = parabola(earlier, later);
                    let error = self.context.noise_of_limits[i]
                        / (first * aim.step * (first - aim.step) / first).abs();
                    guard.notice_bend((curvature - error.times(BEND_ERRORS)) / squared_steps);
                    let is_two_sided = (first > T::ZERO) != (aim.step > T::ZERO);
                    if is_two_sided {
                        priced += guard.price * curvature;
                        slope
                    } else {
                        earlier.1 / first
                    }
                }
                Some((step, rise)) => rise / step,
                None if has_first => earlier.1 / first,
                None => dot(&self.basis.riders.planes[i], &weights),
            }
        });
        (slopes, priced)
    }
}
