//! Fits the model, lets each surface learn from its fit, and finds the best spot by it.

use super::fit::Frame;
use super::knowledge::Which;
use super::{Pursuer, sources};
use crate::math::float::Float;
use crate::math::slots::Slots;
use crate::math::vector::{self, dot, safe_length};
use crate::method::search::Situation;
use crate::tuning::choice::{HOME_STEPS, HOMING, NOISE_MARGIN, SURE, TRACKING_MARGIN};
use crate::tuning::model::*;
use crate::tuning::space::far;

/// For each site, its squared excess and its total above the centre's, as the model sees them.
type Ranks<T, const N: usize, const K: usize> = Slots<(T, T), N, K>;

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Pursuer<T, N, K, R, L>
{
    /// Fits the model around the best spot. With `learns`, the surfaces learn too. False if the
    /// readings have not varied.
    #[inline(never)]
    pub(super) fn refit(&mut self, learns: bool, situation: &Situation<'_, T, N, L>) -> bool {
        let mut ranks = Ranks::filled((T::ZERO, T::ZERO));
        self.fit_all(learns, (!situation.is_exact).then_some(&mut ranks), situation);
        if !situation.is_exact
            && let Some(best) = self.better_centre(&mut ranks, situation)
        {
            self.memory.set_centre(best);
            self.fit_all(false, None, situation);
        }
        let (desk, sources) = (&mut self.desk, sources!(self, situation));
        desk.supports = Slots::filled(false);
        for limit in (0..L).map(Some).chain([None]) {
            let has_slope =
                limit.is_some_and(|index| self.model.single(Which::Limit(index)).varies());
            if !has_slope {
                let border = self.model.find_border(
                    limit,
                    sources,
                    (&mut desk.pulls, &mut desk.supports),
                    (&mut desk.give, &mut desk.spare),
                );
                *limit
                    .and_then(|index| self.model.limits.get_mut(index))
                    .map_or(&mut self.model.border, |limit| &mut limit.border) = border;
            }
        }
        self.knowledge.surface(self.knowledge.main()).varies()
    }

    /// The spot that ranks first, unless that is the centre. A distance counts against it, or the centre
    /// would chase noise.
    fn better_centre(
        &self,
        ranks: &mut Ranks<T, N, K>,
        situation: &Situation<'_, T, N, L>,
    ) -> Option<usize> {
        let Frame { sites, told, .. } = &self.model.frame;
        let (noise, space, start) = (self.noise(), situation.space, situation.space.start());
        ranks.each_with(sites, 0..*told, |(_, total), site| {
            let toll = if situation.is_tracking {
                site.square.sqrt().times(TRACKING_MARGIN)
            } else {
                let point = &self.memory.spots[site.spot as usize].point;
                let way = safe_length(&space.offset(&start, point)).at_most(far());
                (T::ONE + way.times(1.0 / HOME_STEPS).squared()).ln().times(HOMING)
            };
            *total += noise * toll;
        });
        let current = (0..*told).filter(|&i| sites[i].plants_ago == 0);
        let is_centre = |&i: &usize| sites[i].spot as usize == self.memory.centre_index();
        let own = current.clone().find(is_centre).unwrap_or(0);
        let best = current.fold(own, |best, i| if ranks[i] < ranks[best] { i } else { best });
        (best != own).then_some(sites[best].spot as usize)
    }

    #[inline(never)]
    fn fit_all(
        &mut self,
        learns: bool,
        mut ranks: Option<&mut Ranks<T, N, K>>,
        situation: &Situation<'_, T, N, L>,
    ) {
        while self.model.lay_out(sources!(self, situation), &mut self.desk.spare).is_none() {
            self.lines.strategy.factor.set_identity(situation.space.dimension());
            self.knowledge.widen(T::ONE, T::ZERO);
        }
        for which in self.knowledge.all() {
            let is_new = self.seed(which, situation);
            let mut varies = self.model.fit(which, sources!(self, situation));
            if varies && learns {
                // A wild reading must not teach anything before it has been found out.
                if is_new || self.mark_wild(which, self.model.frame.told.saturating_sub(1)) {
                    is_new.then(|| self.teach(which));
                    varies = self.model.fit(which, sources!(self, situation));
                }
                self.teach(which);
            }
            if let Some(ranks) = ranks.as_deref_mut() {
                self.rank(which, varies, ranks, situation);
            }
        }
    }

    /// Gives a surface its first sizes, once its reading has varied. A main surface that has not is
    /// given the slope of a limit, so that probes can still be placed.
    fn seed(&mut self, which: Which, situation: &Situation<'_, T, N, L>) -> bool {
        if self.knowledge.surface(which).varies() {
            return false;
        }
        let (sources, centre) = (sources!(self, situation), &self.memory.centre().facts.mean);
        let slopes = self.model.frame.told().filter(|site| site.plants_ago == 0).map(|site| {
            let facts = &self.memory.spots[site.spot as usize].facts;
            let rise = match which {
                Which::Residuals => {
                    safe_length(&vector::difference(&facts.mean.residuals, &centre.residuals))
                }
                _ => sources.rise(which, facts, &site.offset).abs(),
            };
            rise / site.square.sqrt()
        });
        let is_stand_in = which == Which::Cost
            && !self.knowledge.is_fit()
            && self.knowledge.limits.iter().any(|limit| limit.varies());
        let Some(slope) = geometric_mean(slopes).or(is_stand_in.then_some(T::TINY.sqrt())) else {
            return false;
        };
        let slope = slope.at_most(T::HUGE.times(LARGEST_SHARE));
        let has_bend = which == Which::Cost && !self.knowledge.is_fit();
        let bend = sources.curvature * self.knowledge.span.squared();
        let bend = if has_bend && bend.is_positive_normal() {
            bend.at_most(T::HUGE.times(LARGEST_SHARE))
        } else {
            slope.times(if matches!(which, Which::Limit(_)) {
                FIRST_LIMIT_BEND
            } else {
                FIRST_BEND
            })
        };
        self.knowledge
            .surface_mut(which)
            .seed(slope * T::count(situation.space.dimension()).sqrt(), bend);
        true
    }

    /// Renews how wild the `index`-th site is, and says whether it has just become so. Only the main
    /// surface keeps that: for the limits it gains nothing.
    fn mark_wild(&mut self, which: Which, index: usize) -> bool {
        if which != self.knowledge.main() {
            return false;
        }
        let (model, site) = (&self.model, &self.model.frame.sites[index]);
        let variance = match which {
            Which::Residuals if R > 0 => model.residuals.wildness(&model.frame, index),
            _ => model.cost.wildness(&model.frame, index),
        };
        let is_wild = variance > T::ZERO;
        self.memory.spots[site.spot as usize].facts.wild = if is_wild {
            (variance.sqrt() * model.prior(which).scale).at_most(T::HUGE)
        } else {
            T::ZERO
        };
        is_wild && site.wild == T::ZERO
    }

    #[inline(never)]
    fn teach(&mut self, which: Which) {
        let (model, surface) = (&self.model, self.knowledge.surface_mut(which));
        match which {
            Which::Residuals if R > 0 => model.residuals.teach(surface, &model.frame),
            _ => model.single(which).teach(surface, &model.frame),
        }
        for index in 0..self.model.frame.told {
            self.mark_wild(which, index);
        }
    }

    /// Adds what the surface that was just fitted says of each site.
    #[inline(never)]
    fn rank(
        &self,
        which: Which,
        varies: bool,
        ranks: &mut Ranks<T, N, K>,
        situation: &Situation<'_, T, N, L>,
    ) {
        let (model, sources, centre) =
            (&self.model, sources!(self, situation), &self.memory.centre().facts.mean);
        for (index, (site, (excess, total))) in
            model.frame.told().zip(ranks.first_mut(model.frame.told)).enumerate()
        {
            let (facts, scale) =
                (&self.memory.spots[site.spot as usize].facts, model.prior(which).scale);
            if R > 0 && which == Which::Residuals {
                let mut rises = vector::difference(&facts.mean.residuals, &centre.residuals);
                let (shift, variance) = if varies {
                    model.smoothing(&model.residuals, index, rises)
                } else {
                    ([T::ZERO; R], T::ZERO)
                };
                if site.wild == T::ZERO || facts.total() < self.memory.centre().facts.total() {
                    vector::add_scaled(&mut rises, T::ONE, &shift);
                }
                *total += dot(&rises, &rises)
                    + dot(&rises, &centre.residuals).times(2.0)
                    + variance * scale * scale;
                continue;
            }
            let rise = [sources.rise(which, facts, &site.offset)];
            let ([shift], variance) = if varies {
                model.smoothing(model.single(which), index, rise)
            } else {
                ([T::ZERO], T::ZERO)
            };
            // A reading far above the model may be a cliff, which no smoothing makes a good place.
            let is_bound = site.wild > T::ZERO || !situation.is_moving();
            let least = -self.knowledge.surface(which).noise.times(MOST_SMOOTHING);
            let shift = if is_bound { shift.at_least(least) } else { shift };
            match which {
                Which::Limit(limit) if limit < L => {
                    let margin = (variance.sqrt() * scale).times(SURE)
                        + self.knowledge.limits[limit].noise.times(NOISE_MARGIN / 2.0)
                        + sources.leeway(limit).half();
                    let beyond =
                        facts.mean.limits[limit] + shift + if varies { margin } else { T::ZERO };
                    if beyond > T::ZERO {
                        *excess += (beyond / situation.units_of_limits[limit])
                            .squared()
                            .within(T::TINY, T::HUGE);
                    }
                    if self.knowledge.cost.varies() {
                        *total -= sources.tolls()[limit] * shift;
                    }
                }
                _ => *total += facts.mean.value - centre.value + shift,
            }
        }
    }
}

/// Of the `sizes` that are positive and finite. Ratios keep it exact when all are scaled by a power
/// of two.
pub fn geometric_mean<T: Float>(sizes: impl Iterator<Item = T>) -> Option<T> {
    let mut sizes = sizes.filter(|size| size.is_positive_normal());
    let first = sizes.next()?;
    let (sum, count) = sizes.fold((T::ZERO, T::ONE), |(sum, count), size| {
        (sum + (size / first).within(T::TINY, T::HUGE).ln(), count + T::ONE)
    });
    Some(first * (sum / count).exp())
}
