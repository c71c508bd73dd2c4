//! Probes along each column that give its slope, and in pairs its bend too.

use super::field::{Field, Stage};
use crate::math::float::Float;
use crate::math::vector::dot;
use crate::tuning::survey::{FAILURE_RISE, PAIR_SPAN, SHORTEST_SIDE};

/// The parabola through the origin and two probes: its slope and its curvature.
#[inline(never)]
fn parabola<T: Float>((a, rise_a): (T, T), (b, rise_b): (T, T)) -> (T, T) {
    let half_curvature = (rise_a / a - rise_b / b) / (a - b);
    (rise_a / a - half_curvature * a, half_curvature + half_curvature)
}

impl<T: Float, const N: usize> Field<'_, T, N> {
    /// Keeps the slope that was `measured` along the present column's probes, as that of the column
    /// itself.
    #[inline(never)]
    pub fn keep_slope(&mut self, measured: T) {
        let column = self.column();
        if self.is_sliding() {
            self.riders().slopes[column] = measured;
            return;
        }
        let (weights, slopes) = (self.weights(), &mut self.basis.riders.slopes);
        // Only the later columns have weight, but a stale entry may not be finite.
        slopes.iter_mut().take(column).for_each(|slope| *slope = slope.capped(T::HUGE));
        slopes[column] = T::ZERO;
        slopes[column] = (measured - dot(slopes, &weights)) / weights[column];
    }

    pub fn begin_pair(&mut self, width: T) {
        self.track.stage = Stage::First;
        self.aim_along_column(true, width, PAIR_SPAN);
    }

    /// Takes one of the two probes of a column, and aims the next. Once all columns are done it
    /// returns true. The slopes then hold the tilts, (f₊ − f₋)/2, and the wish holds the bends,
    /// f₊ + f₋ − 2f₀, as they would be for probes of ±`width`.
    #[inline(never)]
    pub fn take_pair(&mut self, seen: Option<T>, width: T) -> bool {
        let step = self.walker.aim.step;
        let rise = seen.map_or(T::INFINITY, |seen| seen - self.walker.value());
        let Stage::Second { step: first, rise: first_rise } = self.track.stage else {
            let [back, ahead] = self.walker.aim.room;
            let opposite = (-step).within(back, ahead);
            let is_two_sided = opposite.abs() >= step.abs().times(SHORTEST_SIDE);
            self.track.stage = Stage::Second { step, rise };
            self.walker.aim.step = if is_two_sided { opposite } else { step.half() };
            return false;
        };
        // A failure counts as a steep rise.
        let steep = first_rise.at_most(rise).abs().times(FAILURE_RISE);
        let held = |rise: T| if rise.is_finite() { rise } else { steep };
        let (slope, curvature) = parabola((first, held(first_rise)), (step, held(rise)));
        let usable = |number: T| if number.is_finite() { number } else { T::ZERO };
        self.keep_slope(usable(slope * width));
        let column = self.column();
        self.riders().wish[column] = usable(curvature * width * width);
        let has_more = self.next_column();
        if has_more {
            self.begin_pair(width);
        }
        !has_more
    }
}
