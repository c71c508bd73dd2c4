//! All the surfaces, fitted to the memory. Nothing here outlasts a call, so none of it is stored.

use super::border::Plane;
use super::fit::{Fit, Frame, Site};
use super::knowledge::{Knowledge, Which};
use super::memory::{Facts, Memory};
use super::surface::{Prior, Setting, Term, jitter};
use crate::math::dense::{dual_rows, times};
use crate::math::factor::{Factor, Matrix};
use crate::math::float::Float;
use crate::math::slots::Slots;
use crate::math::vector::{self, add_scaled, dot};
use crate::method::search::Situation;
use crate::tuning::model::*;

/// What a model is made from.
pub struct Sources<'a, T, const N: usize, const K: usize, const R: usize, const L: usize> {
    pub memory: &'a Memory<T, N, K, R, L>,
    pub knowledge: &'a Knowledge<T, N, L>,
    pub factor: &'a Factor<T, N>,
    /// c₀, or 0.
    pub curvature: T,
    /// The last step, in the user's steps.
    pub heading: &'a [T; N],
    pub situation: &'a Situation<'a, T, N, L>,
}

#[derive(Clone, Debug)]
pub struct Limit<T, const N: usize, const K: usize> {
    pub fit: Fit<T, N, K, 1>,
    /// The variance of its true value is about this polynomial in the squared offset. The exact one
    /// would need a factorization to be kept for each limit.
    pub variance: [T; 3],
    /// In place of the fit, for a limit whose readings have no slope.
    pub border: Plane<T, N>,
}

#[derive(Clone, Debug)]
pub struct Model<T, const N: usize, const K: usize, const R: usize, const L: usize> {
    pub frame: Frame<T, N, K>,
    /// Turns an offset in steps into one in the metric.
    pub inverse: Matrix<T, N>,
    pub cost: Fit<T, N, K, 1>,
    pub residuals: Fit<T, N, K, R>,
    pub limits: [Limit<T, N, K>; L],
    /// Before the experiments that failed.
    pub border: Plane<T, N>,
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Sources<'_, T, N, K, R, L>
{
    /// The reading of a surface with one output, less the centre's.
    pub fn rise(&self, which: Which, facts: &Facts<T, R, L>, offset: &[T; N]) -> T {
        let (centre, knowledge) = (&self.memory.centre().facts.mean, self.knowledge);
        let of_limit = |index: usize| {
            facts
                .mean
                .limits
                .get(index)
                .zip(centre.limits.get(index))
                .map_or(T::ZERO, |(&own, &base)| own - base)
        };
        match which {
            Which::Limit(index) => of_limit(index),
            _ => {
                let tolls = self.tolls();
                let priced =
                    (0..L).filter(|&i| tolls[i] > T::ZERO && !knowledge.limits[i].is_coarse());
                let rise = priced
                    .fold(facts.mean.value - centre.value, |sum, i| sum + tolls[i] * of_limit(i));
                if knowledge.is_fit() { rise } else { rise + dot(&self.held(), offset) }
            }
        }
    }

    /// The prices at which the limits are part of the cost's surface. In a fit they are not, since that
    /// surface would be little else, and its errors would feed the prices.
    pub fn tolls(&self) -> [T; L] {
        if self.knowledge.is_fit() { [T::ZERO; L] } else { self.knowledge.prices }
    }

    /// How far a limit may move before the point is checked.
    pub fn leeway(&self, limit: usize) -> T {
        let gap = self.situation.noise_of_limits.get(limit).filter(|_| self.situation.is_tracking);
        let own = self.knowledge.surface(Which::Limit(limit)).noise;
        gap.map_or(T::ZERO, |&gap| (gap - own - own).at_least(T::ZERO).times(LEEWAY))
    }

    /// The bounds' prices, as a slope in the metric.
    pub fn held(&self) -> [T; N] {
        if self.knowledge.held == [T::ZERO; N] {
            return [T::ZERO; N];
        }
        let mut slope =
            times(&self.factor.columns, &self.knowledge.held, self.situation.space.dimension());
        vector::scale(&mut slope, self.knowledge.span);
        slope
    }

    fn setting(&self, which: Which, grain: T) -> Setting<T> {
        let Self { memory, knowledge, situation, .. } = *self;
        let (centre, surface) = (memory.centre(), knowledge.surface(which));
        let mut least_noise = T::EPSILON
            * match which {
                Which::Cost => centre.facts.mean.value.abs(),
                Which::Residuals => vector::safe_length(&centre.facts.mean.residuals),
                Which::Limit(_) => T::ZERO,
            };
        if which != Which::Cost {
            // These are near 0 where they matter, but the terms that they are made of are not.
            least_noise = least_noise.at_least((surface.steepness * grain).times(NOISE_OF_GRAIN));
        } else {
            let passed_on = (0..L).map(|i| self.tolls()[i] * knowledge.limits[i].noise);
            least_noise = passed_on.fold(least_noise, T::at_least);
            let gaps = memory
                .iter()
                .filter(|spot| memory.is_current(spot))
                .map(|spot| (spot.facts.mean.value - centre.facts.mean.value).abs());
            if surface.is_coarse() && situation.noise == T::ZERO {
                let quantum = gaps.filter(|&gap| gap > T::ZERO).fold(surface.steepness, T::at_most);
                least_noise = least_noise.at_least(quantum.times(QUANTUM));
            }
        }
        let bend = if which == Which::Cost && !knowledge.is_fit() {
            self.curvature * knowledge.span * knowledge.span
        } else {
            T::ZERO
        };
        let unrest = if situation.is_tracking {
            T::ONE
        } else if situation.is_drifting {
            T::of(SLIGHT_UNREST)
        } else {
            T::ZERO
        };
        Setting {
            dimension: situation.space.dimension(),
            bend: bend.at_most(T::HUGE.times(LARGEST_SHARE)),
            slope: if matches!(which, Which::Limit(_)) { LIMIT_SLOPE_PRIOR } else { SLOPE_PRIOR },
            least_noise,
            unrest,
        }
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Model<T, N, K, R, L>
{
    pub const EMPTY: Self = Self {
        frame: Frame::EMPTY,
        inverse: [[T::ZERO; N]; N],
        cost: Fit::EMPTY,
        residuals: Fit::EMPTY,
        limits: [const { Limit { fit: Fit::EMPTY, variance: [T::ZERO; 3], border: Plane::NONE } };
            L],
        border: Plane::NONE,
    };

    /// Of `point` from the centre, in the metric and in spans.
    #[inline(never)]
    pub fn offset(&self, sources: &Sources<'_, T, N, K, R, L>, point: &[T; N]) -> [T; N] {
        let steps = sources.situation.space.offset(&sources.memory.centre().point, point);
        times(&self.inverse, &steps, self.frame.dimension)
    }

    /// How far, in spans, these `roundings` of the coordinates move a point.
    pub fn grain(&self, roundings: &[T; N]) -> T {
        let along =
            |row: &[T; N]| vector::length::<T, N>(&core::array::from_fn(|i| row[i] * roundings[i]));
        vector::length(&self.inverse.each_ref().map(along))
    }

    /// Places the points around the centre. `None` if the metric is singular.
    #[inline(never)]
    pub fn lay_out(
        &mut self,
        sources: &Sources<'_, T, N, K, R, L>,
        scratch: &mut Matrix<T, N>,
    ) -> Option<()> {
        let (memory, dimension) = (sources.memory, sources.situation.space.dimension());
        scratch
            .iter_mut()
            .zip(&sources.factor.columns)
            .for_each(|(row, column)| *row = column.map(|entry| entry * sources.knowledge.span));
        dual_rows(scratch, &mut self.inverse, dimension)?;
        (self.frame.dimension, self.frame.all) = (dimension, 0);
        for (index, spot) in memory.iter().enumerate().filter(|(_, spot)| !spot.facts.has_failed) {
            let (age, count) = (
                T::count(memory.age(&spot.facts).min(OLDEST)),
                T::count(spot.facts.count.max(1).into()),
            );
            let plants_ago = memory.tags.plant.wrapping_sub(spot.facts.plant);
            self.add_site(
                sources,
                &spot.point,
                Site { age, count, spot: index as u32, plants_ago, ..Site::EMPTY },
            );
        }
        self.frame.told = self.frame.all;
        let room = Memory::<T, N, K, R, L>::capacity(dimension).saturating_sub(self.frame.told);
        for open in sources.situation.open.iter().take(room) {
            self.add_site(sources, &open.point, Site { count: T::ONE, ..Site::EMPTY });
        }
        Some(())
    }

    /// Leaves out a point that is so far that its powers would overflow.
    fn add_site(&mut self, sources: &Sources<'_, T, N, K, R, L>, point: &[T; N], site: Site<T, N>) {
        let offset = self.offset(sources, point);
        let square = dot(&offset, &offset);
        if square < T::of(FURTHEST * FURTHEST) {
            self.frame.sites[self.frame.all] = Site { offset, square, ..site };
            self.frame.all += 1;
        }
    }

    /// The fit of a surface with one output.
    pub fn single(&self, which: Which) -> &Fit<T, N, K, 1> {
        match which {
            Which::Limit(index) => self.limits.get(index).map_or(&self.cost, |limit| &limit.fit),
            _ => &self.cost,
        }
    }

    pub fn prior(&self, which: Which) -> &Prior<T> {
        if which == Which::Residuals { &self.residuals.prior } else { &self.single(which).prior }
    }

    /// Fits one surface, and leaves its factorization in the frame. False if it has no slope to fit.
    #[inline(never)]
    pub fn fit(&mut self, which: Which, sources: &Sources<'_, T, N, K, R, L>) -> bool {
        let (memory, surface) = (sources.memory, sources.knowledge.surface(which));
        let is_flat =
            !surface.varies() || (matches!(which, Which::Limit(_)) && surface.is_coarse());
        let grain = self.grain(&sources.situation.space.roundings(&memory.centre().point));
        let prior =
            if is_flat { Prior::EMPTY } else { surface.prior(&sources.setting(which, grain)) };
        let (centre, frame) = (&memory.centre().facts.mean, &mut self.frame);
        if R > 0 && which == Which::Residuals {
            self.residuals.base = centre.residuals;
            let rises = |facts: &Facts<T, R, L>, _: &[T; N]| {
                vector::difference(&facts.mean.residuals, &centre.residuals)
            };
            regress(&mut self.residuals, frame, prior, which, sources, rises);
            return !is_flat;
        }
        let (fit, base) = match which {
            Which::Limit(index) if index < L => (&mut self.limits[index].fit, centre.limits[index]),
            _ => (&mut self.cost, centre.value),
        };
        fit.base = [base];
        regress(fit, frame, prior, which, sources, |facts, offset| {
            [sources.rise(which, facts, offset)]
        });
        if let Which::Limit(index) = which
            && index < L
            && !is_flat
        {
            self.limits[index].variance =
                self.variance_ahead(&self.limits[index].fit.prior, sources);
        }
        !is_flat
    }

    /// The polynomial through the variances at the centre, and half a span and a span ahead.
    fn variance_ahead(&self, prior: &Prior<T>, sources: &Sources<'_, T, N, K, R, L>) -> [T; 3] {
        let mut ahead = times(&self.inverse, sources.heading, self.frame.dimension);
        if vector::normalize(&mut ahead).is_none() {
            ahead[0] = T::ONE;
        }
        let [here, half, whole] = [0.0, 0.5, 1.0].map(|share| {
            let (square, offset) = (T::of(share * share), ahead.map(|entry| entry.times(share)));
            self.frame.variance(prior, &offset) - prior.slope * square * jitter()
        });
        let (half, whole) = ((half - here).at_least(T::ZERO), (whole - here).at_least(T::ZERO));
        let linear = ((half.times(16.0) - whole).times(1.0 / 3.0)).within(T::ZERO, whole);
        [here, linear, whole - linear]
    }

    /// What the last fit makes of the `index`-th site: how far the true readings are from its own,
    /// in their unit, and the variance of that in scales.
    pub fn smoothing<const D: usize>(
        &self,
        fit: &Fit<T, N, K, D>,
        index: usize,
        rises: [T; D],
    ) -> ([T; D], T) {
        let (site, mut shift) = (&self.frame.sites[index], [T::ZERO; D]);
        let own = site.noise(&fit.prior) + site.wild;
        if fit.prior.of(Term::Drift) > T::ZERO {
            add_scaled(&mut shift, fit.prior.scale, &fit.mean(&self.frame, &site.offset));
            return (vector::difference(&shift, &rises), T::ZERO);
        }
        add_scaled(&mut shift, -own * fit.prior.scale, &fit.weights[index]);
        (shift, (own - own * own * site.precision).within(T::ZERO, own))
    }
}

fn regress<
    T: Float,
    const N: usize,
    const K: usize,
    const R: usize,
    const L: usize,
    const D: usize,
>(
    fit: &mut Fit<T, N, K, D>,
    frame: &mut Frame<T, N, K>,
    prior: Prior<T>,
    which: Which,
    sources: &Sources<'_, T, N, K, R, L>,
    rises: impl Fn(&Facts<T, R, L>, &[T; N]) -> [T; D],
) {
    fit.prior = prior;
    if !fit.varies() {
        return fit.slopes.as_flattened_mut().fill(T::ZERO);
    }
    let share = |size: T| (size / prior.scale).capped(T::of(LARGEST_READING));
    let is_main = which == sources.knowledge.main();
    let weights: &mut Slots<[T; D], N, K> = &mut fit.weights;
    for (site, values) in frame.sites.first_mut(frame.told).zip(weights.first_mut(frame.told)) {
        let facts = &sources.memory.spots[site.spot as usize].facts;
        *values =
            rises(facts, &site.offset).map(|rise| if rise == T::ZERO { rise } else { share(rise) });
        site.apart = dot(values, values);
        values.iter_mut().take(1).for_each(|value| *value -= (prior.bend * site.square).half());
        (site.scatter, site.wild) = match is_main {
            true => (share(facts.scatter).squared(), share(facts.wild).squared()),
            false => (T::ZERO, T::ZERO),
        };
        if site.spot as usize == sources.memory.centre_index() {
            // If the centre's reading is false, the true level is that far from it.
            fit.prior.level += site.wild.times(WILD * WILD);
        }
    }
    frame.factorize(&fit.prior);
    fit.solve(frame);
}
