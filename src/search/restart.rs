//! Restarts from the solution. Most hop to a random point, to find a basin far away. A few survey,
//! if the method can, to find the trend beneath many small ones. Surveys grow slower and rarer, so
//! that both kinds keep a share of any budget.

use super::{Phase, Search};
use crate::math::float::Float;
use crate::method::Strategy;
use crate::space::Space;
use crate::tuning::restart::*;

impl<T: Float, const N: usize, S: Strategy<T, N>> Search<T, N, S> {
    pub(super) fn restart(&mut self, space: &Space<T, N>) {
        let (cursor, dimension) = (&mut self.cursor, space.dimension());
        self.ledger.bequeath();
        self.average.forget();
        space.locate(&self.ledger.solution().point, &mut cursor.position);
        self.strategy.forget_metric(cursor, dimension);
        if patience(self.restarts).is_some_and(|patience| self.strategy.begin_survey(patience)) {
            cursor.set_reach(T::count(dimension).rough_sqrt().times(SURVEY_WIDTH));
        } else {
            cursor.random.fill_cube(&mut cursor.aim.direction, dimension);
            cursor.move_by(T::of(HOP_STEPS), cursor.value);
            cursor.set_reach(T::ONE);
        }
        self.restarts = self.restarts.saturating_add(1);
        self.phase = Phase::START;
    }
}

/// 1, 2, 4, … for a restart that surveys, each after a number of hops in proportion to the last.
fn patience(earlier_restarts: u64) -> Option<u8> {
    // The cycle begins again at 256, which the cast makes 0.
    let turn = ((earlier_restarts / u64::from(HOPS)) as u8).wrapping_add(1);
    let is_due = earlier_restarts.is_multiple_of(u64::from(HOPS)) && turn.is_power_of_two();
    (is_due && !cfg!(vmrp_without = "surveys")).then_some(turn)
}
