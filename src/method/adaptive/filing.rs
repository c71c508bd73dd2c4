//! Files experiments. Repeats of a point merge, unless they disagree.

use super::Pursuer;
use super::knowledge::Knowledge;
use super::memory::{Facts, Spot};
use crate::math::float::Float;
use crate::math::vector::{self, dot, safe_length};
use crate::method::search::{Asker, Experiment, Situation};
use crate::readings::{Readings, difference, excess};
use crate::tuning::model::*;
use crate::tuning::noise::{DEVIATION_OF_DIFFERENCE, DISAGREEMENT};

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Pursuer<T, N, K, R, L>
{
    /// σ of one total at the centre.
    pub(super) fn noise(&self) -> T {
        self.knowledge.noise(&self.memory.centre().facts.mean.residuals)
    }

    /// Returns the spot's index, and whether it disagrees with an earlier reading of its point.
    #[inline(never)]
    pub(super) fn file(
        &mut self,
        experiment: &Experiment<'_, T, N, R, L>,
        situation: &Situation<'_, T, N, L>,
    ) -> (usize, bool) {
        self.memory.tags.time = self.memory.tags.time.wrapping_add(1);
        let mut facts = self.memory.facts(
            experiment.readings.map(|readings| Readings { value: experiment.cost, ..*readings }),
        );
        let live = facts
            .mean
            .residuals
            .iter()
            .rposition(|&residual| residual != T::ZERO)
            .map_or(0, |last| last + 1);
        self.knowledge.residual_count = self.knowledge.residual_count.max(live as u32);
        let dimension = situation.space.dimension();
        let Some(index) = self.memory.find(experiment.point) else {
            if experiment.ticket.asker == Asker::Method && !facts.has_failed {
                self.count_ties(&facts);
            }
            self.rebase_earlier_plants(&facts);
            return (self.memory.push(experiment.point, facts, dimension), false);
        };
        let old = self.memory.spots[index].facts;
        self.knowledge.is_flaky |= old.has_failed != facts.has_failed;
        if old.has_failed || facts.has_failed {
            self.memory.spots[index].facts = match (old.has_failed, facts.has_failed) {
                (true, true) => Facts { count: old.count.saturating_add(1), ..facts },
                (true, false) => facts,
                (false, _) => old,
            };
            return (index, false);
        }
        // Where a limit only passes or fails, one breach is all that shows a point to be too near.
        let own = self.memory.spots[index].facts.mean.limits.iter_mut().zip(&mut facts.mean.limits);
        for ((own, new), _) in
            own.zip(&self.knowledge.limits).filter(|(_, limit)| limit.is_coarse())
        {
            *new = new.at_least(*own);
            *own = *new;
        }
        if situation.noise > T::ZERO
            && self.memory.age(&old) > dimension
            && !self.knowledge.is_fit()
        {
            let change =
                ((facts.total() - old.total()) / situation.noise).capped(T::of(DISAGREEMENT));
            self.knowledge.trend = self.knowledge.trend.toward(change, T::of(1.0 / TREND_REPEATS));
        }
        let rise = (old.total() - self.memory.centre().facts.total()).abs().times(MOST_RISE);
        let noise = self.noise().at_least(situation.noise);
        let allowed = if noise > T::ZERO { (noise + rise).times(DISPUTE) } else { T::ZERO };
        // On a plant that moves, each reading is of its own time.
        let is_moving = situation.is_tracking || situation.is_drifting;
        let agrees =
            agrees(&old, (facts.total(), &facts.mean.limits), allowed, &self.knowledge, situation);
        if agrees
            && !(is_moving && (self.memory.age(&old) > 1 || old.count > 1) && !situation.is_exact)
        {
            self.merge(index, &facts);
            (index, false)
        } else if experiment.ticket.asker == Asker::Verdict && !is_moving {
            // The verdict will say which reading holds.
            (index, true)
        } else if experiment.ticket.asker == Asker::Line && !is_moving {
            // Lines repeat a wild reading, and believe the milder one.
            let base = if self.memory.centre_index() == index {
                self.lines.walker.value()
            } else {
                self.memory.centre().facts.total()
            };
            if (facts.total() - base).abs() < (old.total() - base).abs() {
                self.memory.spots[index].facts = facts;
            }
            (index, true)
        } else {
            (self.memory.push(experiment.point, facts, dimension), !agrees && !is_moving)
        }
    }

    fn merge(&mut self, index: usize, new: &Facts<T, R, L>) {
        let (knowledge, old) = (&mut self.knowledge, &mut self.memory.spots[index].facts);
        if knowledge.is_fit() {
            // The verdict knows only the noise of the total.
            let misses = [
                difference(old.mean.value, new.mean.value),
                safe_length(&vector::difference(&old.mean.residuals, &new.mean.residuals)),
            ];
            for (surface, miss) in
                knowledge.surfaces().zip(misses).filter(|(surface, _)| surface.noise == T::ZERO)
            {
                surface.noise =
                    miss.times(DEVIATION_OF_DIFFERENCE).at_most(T::HUGE.times(LARGEST_SHARE));
            }
        }
        old.merge(new, knowledge.is_fit());
    }

    /// A surface learns its noise only while repeats show some, and begins from theirs.
    pub(super) fn heed_repeats(&mut self, situation: &Situation<'_, T, N, L>) {
        let is_fit = self.knowledge.is_fit();
        if situation.noise > T::ZERO && self.knowledge.cost.noise == T::ZERO && !is_fit {
            // What looked like a stall was noise.
            (self.course.idle, self.course.is_spent) = (0, false);
        }
        let shown = [situation.noise; 2].into_iter().chain(*situation.noise_of_limits);
        for (index, (surface, shown)) in self.knowledge.surfaces().zip(shown).enumerate() {
            let is_its_own = index > 1 || (index == 0 && !is_fit);
            if shown == T::ZERO || (surface.noise == T::ZERO && is_its_own) {
                surface.noise = shown.at_most(T::HUGE.times(LARGEST_SHARE));
            }
        }
    }

    /// Two points in general position that read the same show a reading with steps.
    fn count_ties(&mut self, new: &Facts<T, R, L>) {
        let (memory, knowledge) = (&self.memory, &mut self.knowledge);
        let others =
            || memory.iter().filter(|spot| memory.is_current(spot)).map(|spot| &spot.facts.mean);
        knowledge.cost.count_tie(others().any(|other| other.value == new.mean.value));
        for (i, surface) in knowledge.limits.iter_mut().enumerate() {
            surface.count_tie(others().any(|other| other.limits[i] == new.mean.limits[i]));
        }
    }

    /// The points of earlier plants have an offset that is not known. At the first reading of a new
    /// one they are shifted to it, so that a large offset does not drown their slopes.
    fn rebase_earlier_plants(&mut self, new: &Facts<T, R, L>) {
        let memory = &mut self.memory;
        if new.has_failed || memory.iter().any(|spot| memory.is_current(spot)) {
            return;
        }
        let (old, len) = (memory.centre().facts.mean, memory.len());
        let shift = |own: &mut T, new: T, old: T| *own = (*own + (new - old)).capped(T::HUGE);
        for Spot { facts, .. } in memory.spots.first_mut(len) {
            shift(&mut facts.mean.value, new.mean.value, old.value);
            (0..R).for_each(|i| {
                shift(&mut facts.mean.residuals[i], new.mean.residuals[i], old.residuals[i])
            });
            (0..L)
                .for_each(|i| shift(&mut facts.mean.limits[i], new.mean.limits[i], old.limits[i]));
        }
    }

    /// Repeats have shown what `point` reads. Its spots that agree become one, the others are
    /// forgotten, and it is the centre.
    #[inline(never)]
    pub(super) fn settle_at(
        &mut self,
        point: &[T; N],
        readings: &Readings<T, R, L>,
        situation: &Situation<'_, T, N, L>,
    ) {
        let (allowed, plant) = (situation.noise.times(2.0 * DISAGREEMENT), self.memory.tags.plant);
        let is_here = |spot: &Spot<T, N, R, L>| spot.point == *point && spot.facts.plant == plant;
        if !(situation.is_drifting || situation.is_tracking) || situation.noise == T::ZERO {
            let is_true = |facts: &Facts<T, R, L>| {
                !facts.has_failed
                    && agrees(
                        facts,
                        (readings.value, &readings.limits),
                        allowed,
                        &self.knowledge,
                        situation,
                    )
            };
            self.memory.retain(&|spot| !is_here(spot) || is_true(&spot.facts));
            while let Some(newest) = self.memory.find(point)
                && let Some(oldest) = (0..newest).find(|&i| is_here(&self.memory.spots[i]))
            {
                self.merge(oldest, &{ self.memory.spots[newest].facts });
                self.memory.remove(newest);
            }
        }
        let index = self
            .memory
            .find(point)
            .filter(|&index| !self.memory.spots[index].facts.has_failed)
            .unwrap_or_else(|| {
                let cost = if R == 0 {
                    readings.value
                } else {
                    readings.value - dot(&readings.residuals, &readings.residuals)
                };
                // What is left of a total without its squares may be only their rounding.
                let value = if difference(readings.value, readings.value - cost) == T::ZERO {
                    T::ZERO
                } else {
                    cost
                };
                let facts = self.memory.facts(Some(Readings { value, ..*readings }));
                self.rebase_earlier_plants(&facts);
                self.memory.push(point, facts, situation.space.dimension())
            });
        self.memory.set_centre(index);
    }

    /// Makes the `index`-th spot the centre if its own readings are better, by over `margin`.
    pub(super) fn prefer(&mut self, index: usize, margin: T, situation: &Situation<'_, T, N, L>) {
        let rank = |spot: &Spot<T, N, R, L>| {
            (excess(&spot.facts.mean.limits, situation.units_of_limits), spot.facts.total())
        };
        let (spot, (least, lowest)) = (&self.memory.spots[index], rank(self.memory.centre()));
        if self.memory.is_current(spot)
            && (!self.memory.has_centre() || rank(spot) < (least, lowest - margin))
        {
            self.memory.set_centre(index);
        }
    }
}

fn agrees<T: Float, const N: usize, const R: usize, const L: usize>(
    facts: &Facts<T, R, L>,
    (total, limits): (T, &[T; L]),
    allowed: T,
    knowledge: &Knowledge<T, N, L>,
    situation: &Situation<'_, T, N, L>,
) -> bool {
    let is_near = |i: usize| {
        knowledge.limits[i].is_coarse()
            || difference(facts.mean.limits[i], limits[i])
                <= situation.noise_of_limits[i].times(DISPUTE)
    };
    difference(facts.total(), total) <= allowed && (0..L).all(is_near)
}
