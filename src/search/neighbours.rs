//! A look around: each parameter is moved alone, up and down, before a stall is believed and now
//! and then in a long run.
//!
//! A cliff, a kink, a grid or a wild value can collapse the metric, and then all of the method's
//! lines miss the way down. These probes owe nothing to the metric. Each starts short, and grows
//! until the value rises.

use super::{Phase, Search};
use crate::math::float::Float;
use crate::method::Strategy;
use crate::space::Space;
use crate::tuning::space::LONGEST_STEPS;
use crate::tuning::stall::{NEIGHBOUR_GROWTH, nearest_neighbour};

impl<T: Float, const N: usize, S: Strategy<T, N>> Search<T, N, S> {
    pub(super) fn look_around(&mut self, space: &Space<T, N>) {
        self.try_neighbour(0, T::ZERO, None, space);
    }

    pub(super) fn take_neighbour(
        &mut self,
        side: u32,
        value: Option<T>,
        point: &[T; N],
        space: &Space<T, N>,
    ) {
        let (current, steps) = (self.cursor.value, self.cursor.aim.step);
        if let Some(value) = value {
            self.progress.record(value - current);
        }
        match value {
            Some(value) if self.progress.is_outdone_by(value, &self.cursor) => {
                self.strategy.forget_metric(&mut self.cursor, space.dimension());
                self.go_onward(side, value, point, space);
            }
            Some(value) if value <= current + self.cursor.rounding() => {
                self.try_neighbour(side, steps.times(NEIGHBOUR_GROWTH), Some(point), space);
            }
            _ => self.try_neighbour(side.saturating_add(1), T::ZERO, None, space),
        }
    }

    /// The method takes over again once the gains end, with probes as long as the last good one.
    pub(super) fn go_onward(&mut self, side: u32, value: T, point: &[T; N], space: &Space<T, N>) {
        let steps = self.cursor.aim.step;
        self.move_to(point, value, space);
        self.cursor.set_reach(steps);
        self.cursor.aim.step = steps.times(NEIGHBOUR_GROWTH).at_most(T::of(LONGEST_STEPS));
        if steps < T::of(LONGEST_STEPS) {
            self.phase = Phase::Onward { side };
        } else {
            self.settle(false, space);
        }
    }

    /// Skips a probe that rounding or a bound turns into the current or the `last` point.
    fn try_neighbour(
        &mut self,
        mut side: u32,
        mut steps: T,
        last: Option<&[T; N]>,
        space: &Space<T, N>,
    ) {
        let mut here = self.ledger.best().point;
        space.place(&self.cursor.position, &mut here);
        while (side as usize) < 2 * space.dimension() {
            let mut point = here;
            steps = space.shift(&mut point, side as usize, steps.at_least(nearest_neighbour()));
            if steps > T::of(LONGEST_STEPS) {
                (side, steps) = (side + 1, T::ZERO);
            } else if point == here || last == Some(&point) {
                steps = steps.times(NEIGHBOUR_GROWTH);
            } else {
                (self.phase, self.cursor.aim.step) = (Phase::Neighbour { side }, steps);
                return;
            }
        }
        self.progress.set_milestone(self.cursor.value);
        if self.progress.has_stalled() {
            self.stall(space);
        } else {
            self.begin_round(space);
        }
    }
}
