//! Restarts from the solution. Most hop to a random point, to find a basin far away. A few survey,
//! if the method can, to find the trend beneath many small ones. Surveys grow slower and rarer, so
//! that both kinds keep a share of any budget.

use super::Driver;
use crate::math::float::Float;
use crate::method::Method;
use crate::space::Space;
use crate::tuning::restart::*;

impl<T: Float, const N: usize, M: Method, const R: usize, const L: usize> Driver<T, N, M, R, L> {
    #[inline(never)]
    pub(super) fn restart(&mut self, space: &Space<T, N>) {
        self.ledger.bequeath();
        let searcher = &mut self.searcher;
        searcher.relocate(space, &self.ledger.solution().point);
        searcher.forget_metric(space);
        if patience(self.restarts).is_some_and(|patience| searcher.begin_survey(patience)) {
            searcher.suggest_reach(T::count(space.dimension()).rough_sqrt().times(SURVEY_WIDTH));
        } else {
            searcher.hop(space, T::of(HOP_STEPS));
            if !self.restarts.is_multiple_of(NEAR_HOP_PERIOD) {
                searcher.draw_within_ranges(space);
            }
            searcher.suggest_reach(T::ONE);
        }
        self.restarts = self.restarts.saturating_add(1);
        self.land(0, space);
    }
}

/// 1, 2, 4, … for a restart that surveys, each after a number of hops in proportion to the last.
fn patience(earlier_restarts: u64) -> Option<u8> {
    // The cycle begins again at 256, which the cast makes 0.
    let turn = ((earlier_restarts / u64::from(HOPS)) as u8).wrapping_add(1);
    let is_due = earlier_restarts.is_multiple_of(u64::from(HOPS)) && turn.is_power_of_two();
    (is_due && !cfg!(vmrp_without = "surveys")).then_some(turn)
}
