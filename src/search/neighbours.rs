//! Before a stall is believed, each parameter is moved alone, up and down.
//!
//! A cliff, a stair, a grid or a wild value can collapse the metric, and then all of the method's
//! lines miss the way down. These probes owe nothing to the metric. Each starts short, and grows
//! until the value changes.

use super::{Phase, Search};
use crate::float::Float;
use crate::method::Strategy;
use crate::space::Space;
use crate::tuning::space::LONGEST_STEPS;
use crate::tuning::stall::{NEIGHBOUR_GROWTH, NEIGHBOUR_STEPS};

impl<T: Float, const N: usize, S: Strategy<T, N>> Search<T, N, S> {
    pub(super) fn look_around(&mut self, space: &Space<T, N>) {
        self.try_neighbour(0, T::of(NEIGHBOUR_STEPS), None, space);
    }

    pub(super) fn take_neighbour(
        &mut self,
        side: u32,
        value: Option<T>,
        point: &[T; N],
        space: &Space<T, N>,
    ) {
        let (current, rounding) = (self.cursor.value, self.cursor.rounding());
        let steps = self.cursor.aim.step.at_least(T::of(NEIGHBOUR_STEPS));
        if let Some(value) = value {
            self.progress.record(value - current);
        }
        match value {
            Some(value) if value < current - rounding => {
                self.strategy.forget_metric(&self.cursor, space.dimension());
                self.cursor.set_reach(steps);
                self.go_on_from(point, value, space);
            }
            Some(value) if value <= current + rounding => {
                self.try_neighbour(side, steps.times(NEIGHBOUR_GROWTH), Some(point), space);
            }
            _ => self.try_neighbour(side.saturating_add(1), T::of(NEIGHBOUR_STEPS), None, space),
        }
    }

    /// Skips a probe that rounding, the grid or a bound turns into the current or the `last` point.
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
            space.shift(&mut point, side as usize, steps);
            if steps > T::of(LONGEST_STEPS) {
                (side, steps) = (side + 1, T::of(NEIGHBOUR_STEPS));
            } else if point == here || last == Some(&point) {
                steps = steps.times(NEIGHBOUR_GROWTH);
            } else {
                (self.phase, self.cursor.aim.step) = (Phase::Neighbour { side }, steps);
                return;
            }
        }
        self.follow_policy(self.progress.verdict(), space);
    }
}
