//! Chooses the next experiment from a fit: the step, or the probe or repeat that teaches most.
//!
//! With H the Hessian and S the slope's covariance, an error in the slope is expected to cost a step
//! ½·tr(H⁻¹S): the *regret*. The step is taken if its gain is large enough beside that.

use super::metric::Metric;
use super::region::{Bowl, Region, gives};
use super::samples::SampleSet;
use crate::Purpose;
use crate::math::*;
use crate::method::search::Context;

/// Noise below this share of the model's scale changes no choice.
const FAINT: f32 = 1e-3;
/// Under noise a curvature counts as at least this share of the mean: a chance low would aim far off.
const CONVEX: f32 = 0.55;
/// In the regret no direction is flatter than this share of the mean.
const LEAST_BEND: f32 = 0.004;
/// An error in the slope across an active constraint counts for this share.
const ACROSS: f32 = 0.39;
/// An error in the slope of each residual counts for this share of the mean square of those.
const RESIDUAL_WEIGHT: f32 = 0.2;
/// Step if the gain is this share of the regret, or less for each round without a step...
const BOLDNESS: f32 = 0.6;
/// ...or after this many probes for each parameter, if it is this many deviations.
const PATIENCE: f32 = 0.6;
const STRONG: f32 = 5.0;
/// A probe's length: for a cost, for residuals, and at least under noise.
const PROBE: f32 = 1.0;
const PROBE_IN_A_FIT: f32 = 0.3;
const NOISY_PROBE: f32 = 0.1;
/// Under noise it is the better of this many times shorter and longer than the last, and rises by at
/// most this many deviations; while tracking, by the third figure.
const PROBE_CHOICE: f32 = 1.5;
const WIDEST: f32 = 6.5;
const WIDEST_TRACKING: f32 = 2.5;
/// A probe uphill must teach this many times as much.
const DOWNHILL: f32 = 1.3;
/// A repeat counts for this many times its worth, since it also shows the noise.
const REUSE: f32 = 2.4;

/// What the planner needs to know of the search.
pub struct Situation<'a, T: Float, const N: usize, const K: usize, const R: usize, const L: usize> {
    pub samples: &'a SampleSet<T, N, K, R, L>,
    pub metric: &'a Metric<T, N>,
    /// The Hessian's eigenvalues, along the metric's columns.
    pub bends: &'a [T; N],
    /// The deviation of a total, and that with the limits' at their prices.
    pub noise: T,
    pub priced_noise: T,
    /// The length of the last probe under noise, and the experiments since the last step.
    pub probe: T,
    pub waited: T,
    pub is_outside: bool,
}

/// Totals are in the model's unit, and lengths in the metric.
pub struct Plan<T, const N: usize, const L: usize> {
    /// `None` if no new point would teach anything.
    pub purpose: Option<Purpose>,
    /// Noise matters.
    pub is_hazy: bool,
    pub step: [T; N],
    /// Its length and gain, what a wrong slope would cost it, and what is left to gain in all.
    pub length: T,
    pub gain: T,
    pub regret: T,
    pub remaining: T,
    /// What the chosen point may gain, and the length of a probe.
    pub promise: T,
    pub probe: T,
    /// The total's slope: along the active constraints, and in all.
    pub slope: T,
    pub whole_slope: T,
    pub prices: [T; L],
    /// The sample that would be missed least.
    pub spare: usize,
}

pub struct Planner<'a, T: Float, const N: usize, const K: usize, const R: usize, const L: usize> {
    situation: Situation<'a, T, N, K, R, L>,
    region: Region<'a, T, N, K, R, L>,
    /// What an error along each column of the model's root does to the step, weighted by its cost.
    errors: &'a mut Matrix<T, N>,
    mean_bend: T,
}

impl<'a, T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Planner<'a, T, N, K, R, L>
{
    pub fn new(
        situation: Situation<'a, T, N, K, R, L>,
        region: Region<'a, T, N, K, R, L>,
        errors: &'a mut Matrix<T, N>,
    ) -> Self {
        Self { situation, region, errors, mean_bend: T::ZERO }
    }

    /// Writes the next `point`.
    #[inline(never)]
    pub fn plan(&mut self, point: &mut [T; N], context: &mut Context<T, N, L>) -> Plan<T, N, L> {
        let (count, model) = (context.space.count(), self.region.model());
        let (usual, is_fit) = (model.kernel().bend(), model.is_fit());
        let mut bends = *self.situation.bends;
        self.mean_bend =
            (bends.iter().fold(T::ZERO, |sum, &bend| sum + bend) / count).at_least(usual);
        let faint = if is_fit { self.mean_bend.times(FAINT) } else { T::of(FAINT) };
        let is_hazy = self.situation.priced_noise > faint;
        if is_hazy {
            bends.iter_mut().for_each(|bend| *bend = bend.at_least(usual.times(CONVEX)));
        }

        let least = (self.mean_bend + T::ONE) * T::EPSILON.times(if is_fit { 1.0 } else { 30.0 });
        let mut bowl = Bowl { give: [T::ZERO; N], slope: [T::ZERO; N] };
        let mut step = self.region.step(&bends, least, self.situation.is_outside, &mut bowl);
        self.place(&mut step, point, context);
        let model = self.region.model();
        let gain = model.total(model.level()) - model.total(&model.mean(&step));

        let mut reduced = weighted(&bowl.slope, &bowl.give);
        self.region.reduce(&mut reduced);
        reduced.iter_mut().zip(&bowl.give).for_each(|(entry, &give)| *entry = *entry / give);
        bends.iter_mut().for_each(|bend| *bend = bend.abs());
        let newton = weighted(&reduced, &gives(&bends, least));
        let give = gives(&bends, gain.at_least(T::ZERO) + self.mean_bend.times(LEAST_BEND) + least);
        let (regret, weight) = self.find_errors(&give, count);
        let mut plan = Plan {
            purpose: Some(Purpose::Step),
            is_hazy,
            step,
            length: length(&step),
            gain,
            regret: regret * weight,
            remaining: (dot(&newton, &newton) + regret * weight).half().at_least(gain),
            promise: gain,
            probe: self.situation.probe,
            slope: length(&reduced),
            whole_slope: length(&bowl.slope),
            prices: self.region.prices(),
            spare: 0,
        };
        let (loss, repeat) = self.rank_samples(regret, &mut plan.spare, context);
        if !self.is_step_due(&plan, context) || self.is_known(point, context) {
            let worth = self.choose_probe(point, &mut plan, (&give, &bowl.slope), context);
            let is_full = self.situation.samples.is_full(context.space.dimension());
            if is_hazy && repeat.0 > worth - if is_full { loss } else { T::ZERO } {
                copy(point, &self.situation.samples.at(repeat.1).point);
                plan.purpose = Some(Purpose::Repeat);
            }
        }
        plan
    }

    /// Writes the setting nearest to `offset`, which becomes that point's.
    #[inline(never)]
    fn place(&self, offset: &mut [T; N], point: &mut [T; N], context: &Context<T, N, L>) {
        let Situation { samples, metric, .. } = self.situation;
        copy(point, &samples.centre().point);
        context.space.shift(point, T::ONE, &metric.apply(offset));
        *offset = metric.whiten(&context.space.offset(&samples.centre().point, point));
    }

    /// Whether a point has been run, on a plant that stays as it is.
    fn is_known(&self, point: &[T; N], context: &Context<T, N, L>) -> bool {
        !context.is_tracking && self.situation.samples.find(point).is_some()
    }

    /// Returns twice the regret of one reading's slope, and how much that weighs in the total.
    fn find_errors(&mut self, give: &[T; N], count: T) -> (T, T) {
        let mut regret = T::ZERO;
        for (j, error) in self.errors.iter_mut().enumerate() {
            let whole = weighted(&self.region.model().root()[j], give);
            *error = whole;
            self.region.reduce(error);
            scale(error, T::of(1.0 - ACROSS));
            add_scaled(error, T::of(ACROSS), &whole);
            regret += dot(error, error);
        }
        let model = self.region.model();
        let squares = model.centre().squares() + model.kernel().scatter(T::ZERO);
        (regret, if model.is_fit() { squares.times(RESIDUAL_WEIGHT) / count } else { T::ONE })
    }

    /// What an error of the slope, along the columns of the root, would cost.
    #[inline(never)]
    fn cost_of(&self, error: &[T; N]) -> T {
        let miss = mix(self.errors, error);
        dot(&miss, &miss)
    }

    /// Finds the `spare` sample. Returns what its loss would add to the `regret`, and the worth and the
    /// index of the best repeat.
    fn rank_samples(
        &mut self,
        regret: T,
        spare: &mut usize,
        context: &Context<T, N, L>,
    ) -> (T, (T, usize)) {
        let (samples, mut loss, mut repeat) = (self.situation.samples, T::INFINITY, (T::ZERO, 0));
        for (index, sample) in samples.iter().enumerate() {
            let model = self.region.model();
            let ((&pull, precision), square, noise) =
                (model.pull(index), model.offset(index).1, model.noise(index));
            let (cost, count) = (self.cost_of(&pull), T::count(sample.count));
            let less = noise / count / (count + T::ONE);
            let worth = (cost * less / (T::ONE - less * precision)).times(REUSE);
            let is_near = square < T::of(4.0) && sample.wild == T::ZERO && sample.is_sound();
            if worth > repeat.0
                && is_near
                && !sample.readings.breaks_limits()
                && !context.is_tracking
            {
                repeat = (worth, index);
            }
            let is_wall = sample.readings.has_failed() && square < T::of(9.0);
            let missed = match () {
                _ if context.is_tracking => {
                    T::count(sample.time.wrapping_sub(context.clock).wrapping_add(1 << 20) as usize)
                }
                _ if is_wall => regret.times(0.03),
                _ => cost / precision,
            };
            if missed < loss && index != samples.centre_index() {
                (loss, *spare) = (missed, index);
            }
        }
        (loss, repeat)
    }

    fn is_step_due(&self, plan: &Plan<T, N, L>, context: &Context<T, N, L>) -> bool {
        let (Situation { noise, waited, is_outside, .. }, count) =
            (&self.situation, context.space.count());
        // At the end of a noisy budget no step would follow a probe.
        let is_last = plan.is_hazy && (1..=2).contains(&context.left);
        let is_sure = (plan.gain > noise.times(STRONG) && *waited > count.times(PATIENCE))
            || plan.gain * (T::ONE + *waited / (count + T::ONE)) > plan.regret.times(BOLDNESS);
        ((is_sure || is_last) && plan.gain > T::ZERO) || *is_outside
    }

    /// A random direction down the `slope`, which leans toward what is least known.
    fn draw_direction(
        &self,
        (give, slope): (&[T; N], &[T; N]),
        context: &mut Context<T, N, L>,
    ) -> [T; N] {
        let mut direction = context.random.bells(context.space.dimension());
        for _ in 0..8 {
            direction = mix(self.errors, &times(self.errors, &direction));
            normalize(&mut direction);
        }
        direction = weighted(&direction, give);
        normalize(&mut direction);
        let sign = if dot(&direction, slope) > T::ZERO { -T::ONE } else { T::ONE };
        scale(&mut direction, sign);
        direction
    }

    /// Writes the probe that lowers the regret most, and returns by how much.
    fn choose_probe(
        &mut self,
        point: &mut [T; N],
        plan: &mut Plan<T, N, L>,
        leaning: (&[T; N], &[T; N]),
        context: &mut Context<T, N, L>,
    ) -> T {
        let direction = self.draw_direction(leaning, context);
        let widest = if context.is_tracking { WIDEST_TRACKING } else { WIDEST };
        let longest = (self.situation.priced_noise.times(2.0 * widest) / self.mean_bend).sqrt();
        let sizes = match plan.is_hazy {
            true => [1.0 / PROBE_CHOICE, PROBE_CHOICE].map(|factor| {
                plan.probe.times(factor).at_most(longest).at_least(T::of(NOISY_PROBE))
            }),
            false => [T::of(if self.region.model().is_fit() { PROBE_IN_A_FIT } else { PROBE }); 2],
        };
        // Down and up the slope, at each size.
        let (mut offsets, mut points) = ([direction; 4], [*point; 4]);
        let count = if plan.is_hazy { 4 } else { 2 };
        for (k, (offset, place)) in offsets.iter_mut().zip(&mut points).enumerate().take(count) {
            scale(offset, if k % 2 == 0 { sizes[k / 2 % 2] } else { -sizes[k / 2 % 2] });
            let mut round = Bowl { give: [T::ONE; N], slope: *offset };
            scale(&mut round.slope, -T::ONE);
            *offset = self.region.lowest(&round, offset);
            self.place(offset, place, context);
        }
        let (doubts, mut best) = (self.region.model().doubts(&offsets[..count]), T::ZERO);
        plan.purpose = None;
        for (k, ((variance, news), offset)) in doubts.iter().zip(&offsets).enumerate().take(count) {
            let kernel = self.region.model().kernel();
            let scatter = kernel.scatter((kernel.bend() * dot(offset, offset)).half().squared());
            let worth = self.cost_of(news) / (*variance + scatter);
            let is_new = plan.is_hazy || !self.is_known(&points[k], context);
            if is_new && worth >= best.times(if k % 2 == 0 { 1.0 } else { DOWNHILL }) {
                (best, plan.probe, plan.purpose) = (worth, sizes[k / 2 % 2], Some(Purpose::Probe));
                copy(point, &points[k]);
            }
        }
        plan.promise =
            plan.slope * plan.probe + plan.regret.at_most(self.mean_bend * plan.probe.squared());
        best
    }
}
