//! Measuring a point again: for noise, for a false value, and after a failure.

use super::noise::difference;
use super::{Phase, Search};
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::Strategy;
use crate::optimizer::config::Stall;
use crate::space::Space;
use crate::tuning::noise::{DRIFT_GROWTH, FIRST_GAP_RATIO};
use crate::tuning::stall::{ATTEMPTS, FIRST_ATTEMPTS, SCATTER_OCTAVES, SCATTER_POINTS};

impl<T: Float, const N: usize, S: Strategy<T, N>> Search<T, N, S> {
    /// Of two values of a trial, the one nearer to the current value.
    pub(super) fn confirmed(
        &mut self,
        first: T,
        second: Option<T>,
        space: &Space<T, N>,
    ) -> Option<T> {
        let current = self.cursor.value;
        if second.is_some_and(|second| difference(first, second) > T::ZERO)
            || (second.is_none() && first < current)
        {
            self.doubt(space);
        }
        second.map(
            |second| {
                if (second - current).abs() < (first - current).abs() { second } else { first }
            },
        )
    }

    pub(super) fn take_repeat(&mut self, value: T, space: &Space<T, N>) {
        let old = self.cursor.value;
        if self.noise.explains(old, value) {
            self.renew(value, difference(old, value), space);
        } else {
            self.phase = Phase::Tiebreak { second: value };
        }
    }

    /// The median of three values outvotes one wild one, and follows a lasting change.
    pub(super) fn break_tie(&mut self, second: T, third: Option<T>, space: &Space<T, N>) {
        let Some(third) = third else {
            self.phase = Phase::Repeat { failures: 1 };
            return;
        };
        let old = self.cursor.value;
        let median = third.within(old.at_most(second), old.at_least(second));
        let below = difference(median, old.at_most(second).at_most(third));
        let above = difference(median, old.at_least(second).at_least(third));
        let (near, far) = (below.at_most(above), below.at_least(above));
        let gap =
            if self.noise.is_present() { near } else { far.at_most(near.times(FIRST_GAP_RATIO)) };
        // While tracking, the drift over a round blurs the round's values just as noise does.
        let most = (self.noise() + self.cursor.rounding()).times(DRIFT_GROWTH);
        let drift = if self.policy == Stall::Track {
            difference(median, old).at_most(most)
        } else {
            T::ZERO
        };
        if median > old {
            // The optimum has moved, or a false low has pinned the search and shrunk its probes.
            let reach = self.cursor.length_for(median - old).at_most(T::ONE);
            self.cursor.set_reach(self.cursor.reach().at_least(reach));
            self.progress.forget_stall();
        }
        if difference(median, old) > gap {
            self.average.forget();
        }
        self.ledger.doubt();
        self.renew(median, gap.at_least(drift), space);
    }

    /// The fresh value replaces the old, so that a lucky one cannot pin the search.
    fn renew(&mut self, value: T, gap: T, space: &Space<T, N>) {
        self.noise.observe(gap, value, self.average.rounds().min(self.memory()));
        self.cursor.value = value;
        self.settle(true, space);
    }

    /// From now on the solution is what the search believes, not the lowest sample.
    pub(super) fn doubt(&mut self, space: &Space<T, N>) {
        if !self.ledger.is_doubtful() {
            self.ledger.doubt();
            self.ledger.believe(space, &self.cursor.position, self.cursor.value, None);
        }
    }

    /// The point that the search stands on, or one scattered around it, has failed.
    pub(super) fn take_failure(&mut self, space: &Space<T, N>) {
        match &mut self.phase {
            Phase::Start { failures } if *failures < FIRST_ATTEMPTS - 1 => *failures += 1,
            Phase::Repeat { failures } if *failures < ATTEMPTS - 1 => *failures += 1,
            _ if space.dimension() == 0 => self.status = Status::NothingMeasured,
            &mut Phase::Scatter { failures } if failures < SCATTER_POINTS - 1 => {
                self.scatter(failures + 1, space);
            }
            Phase::Scatter { .. } => self.follow_policy(Status::NothingMeasured, space),
            _ => self.scatter(0, space),
        }
    }

    /// Aims at 2^k steps, for k = 0, 1, −1, 2, −2, …
    fn scatter(&mut self, failures: u16, space: &Space<T, N>) {
        let turn = failures % (2 * SCATTER_OCTAVES + 1);
        let factor = T::count(1 << turn.div_ceil(2));
        let cursor = &mut self.cursor;
        cursor.random.fill_cube(&mut cursor.aim.direction, space.dimension());
        cursor.aim.step = if turn % 2 == 1 { factor } else { T::ONE / factor };
        self.phase = Phase::Scatter { failures };
    }

    /// A scattered point has worked.
    pub(super) fn land(&mut self, value: T, space: &Space<T, N>) {
        let step = self.cursor.aim.step;
        self.cursor.move_by(step, value);
        self.cursor.set_reach(step.at_most(T::ONE));
        if self.ledger.best().value.is_some_and(|best| best < value) && self.restarts == 0 {
            // The best point may be the one that stopped working.
            self.doubt(space);
        }
        self.strategy.forget_work();
        self.begin_run(value, space);
    }
}
