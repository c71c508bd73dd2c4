//! A look around: each parameter is moved alone, up and down, before a stall is believed and now
//! and then in a long run.
//!
//! A cliff, a kink, a grid or a wild value can collapse the metric, and then all of the method's
//! lines miss the way down. These probes owe nothing to the metric. Each starts short, and grows
//! until the value rises.

use super::{Driver, Phase};
use crate::math::float::Float;
use crate::method::{Method, Round};
use crate::sampler::Observation;
use crate::space::Space;
use crate::tuning::noise::SIGNIFICANT;
use crate::tuning::space::far;
use crate::tuning::stall::{NEIGHBOUR_GROWTH, NOISY_NEIGHBOUR, QUIET_SWING, nearest_neighbour};

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Driver<T, N, M, R, L> {
    pub(super) fn look_around(&mut self, space: &Space<T, N>) {
        self.try_neighbour(0, T::ZERO, false, space);
    }

    #[inline(never)]
    pub(super) fn take_neighbour(
        &mut self,
        seen: Option<&Observation<T, R, L>>,
        side: u32,
        steps: T,
        space: &Space<T, N>,
    ) {
        let (centre, rounding) = (self.searcher.value(), self.searcher.rounding());
        let doubt = self.noise().times(SIGNIFICANT);
        // It must gain more than the method has since the last look, and far more than rounding.
        let margin = self.progress.gained(centre).at_least(rounding.times(QUIET_SWING)) + doubt;
        if let Some(seen) = seen {
            let tally = seen.readings.tally();
            self.progress.record(tally.value - centre, T::ZERO);
            if self.outdoes_centre(&tally, margin) {
                self.searcher.forget_metric(space);
                return self.go_onward(seen, side, steps, space);
            }
            let is_no_further =
                self.searcher.centre().is_none_or(|centre| tally.excess() <= centre.excess());
            if tally.value <= centre + rounding + doubt && is_no_further {
                // Any exact fall, however slight, is worth following beyond the horizon.
                let has_fallen = tally.value < centre && !self.is_noisy();
                return self.try_neighbour(side, steps.times(NEIGHBOUR_GROWTH), has_fallen, space);
            }
        }
        self.try_neighbour(side.saturating_add(1), T::ZERO, false, space);
    }

    #[inline(never)]
    pub(super) fn take_onward(
        &mut self,
        seen: Option<&Observation<T, R, L>>,
        side: u32,
        steps: T,
        space: &Space<T, N>,
    ) {
        match seen {
            Some(seen) if self.outdoes_centre(&seen.readings.tally(), self.noise()) => {
                self.go_onward(seen, side, steps, space)
            }
            _ => self.end_round(Round::Hasty, false, space),
        }
    }

    /// The method takes over again once the gains end, with probes as long as the last good one.
    fn go_onward(&mut self, seen: &Observation<T, R, L>, side: u32, steps: T, space: &Space<T, N>) {
        self.stand_at_goal(seen, seen.value(), space);
        self.progress.forget_idleness();
        self.progress.set_milestone(seen.value());
        self.searcher.suggest_reach(steps);
        let (steps, mut point) = (steps.times(NEIGHBOUR_GROWTH), *self.sampler.goal());
        space.shift(&mut point, side as usize, steps);
        if steps <= self.progress.horizon() && point != *self.sampler.goal() {
            self.phase = Phase::Onward { side, steps };
            self.sampler.try_once(|goal| *goal = point);
        } else {
            self.end_round(Round::Hasty, false, space);
        }
    }

    /// Skips a probe that rounding or a bound turns into the centre or the last point.
    #[inline(never)]
    fn try_neighbour(
        &mut self,
        mut side: u32,
        mut steps: T,
        mut has_fallen: bool,
        space: &Space<T, N>,
    ) {
        let here = self.centre_point(space);
        while (side as usize) < 2 * space.dimension() {
            let mut point = here;
            let nearest = if self.is_noisy() {
                T::of(NOISY_NEIGHBOUR)
            } else {
                nearest_neighbour::<T>()
                    * space.scale_of(self.searcher.position(), side as usize / 2)
            };
            steps = space.shift(&mut point, side as usize, steps.at_least(nearest));
            if steps >= if has_fallen { far() } else { self.progress.horizon().at_most(T::HUGE) } {
                (side, steps, has_fallen) = (side + 1, T::ZERO, false);
            } else if point == here || point == *self.sampler.goal() {
                steps = steps.times(NEIGHBOUR_GROWTH);
            } else {
                self.phase = Phase::Neighbour { side, steps };
                return self.sampler.try_once(|goal| *goal = point);
            }
        }
        self.progress.set_milestone(self.searcher.value());
        self.resume(space);
    }
}
