//! Chooses the next experiment from a fit: the step, or the probe or repeat that teaches most.
//!
//! With H the Hessian and S the slope's covariance, an error in the slope is expected to cost a
//! step ½·tr(H⁻¹S): the *regret*. The step is taken if its gain is large enough beside that.

use super::*;

/// Noise below this share of the model's scale changes no choice.
const FAINT: f32 = 1e-3;
/// Under noise a curvature is at least this share of the mean: a chance low would aim far off.
const CONVEX: f32 = 0.55;
/// In the regret no direction is flatter than this share of the mean.
const LEAST_BEND: f32 = 0.004;
/// An error in the slope across an active constraint counts for this share.
const ACROSS: f32 = 0.39;
/// An error in the slope of each residual counts for this share of the mean square of those.
const RESIDUAL_WEIGHT: f32 = 0.2;
/// Step if the gain is this share of the regret, or less for each round without a step...
const BOLDNESS: f32 = 0.6;
/// ...or after this many probes for each parameter, if it stands out from the noise.
const PATIENCE: f32 = 0.6;
/// A probe spans the radius; for planes, this share of it; under noise, at least the second.
pub const SHORT: f32 = 0.25;
const NOISY_PROBE: f32 = 0.1;
/// Under noise it is the better of this many times shorter and longer than the last, and rises by
/// at most this many deviations; in a fit or while tracking, by the third figure.
const PROBE_CHOICE: f32 = 1.5;
const WIDEST: f32 = 6.5;
const WIDEST_FIT: f32 = 2.5;
/// A repeat counts for this many times its worth, since it also shows the noise.
const REUSE: f32 = 2.4;

stored! {
    /// Totals are in the model's unit, and lengths in the metric.
    pub struct Plan<T, const N, const L> {
        scratch {
            pub purpose: Purpose,
            /// Some new point would teach something.
            pub is_new: bool,
            /// Noise matters; and the centre is beyond a limit, so that a step is due.
            pub is_hazy: bool,
            pub is_outside: bool,
            /// The deviation of a total, with the limits' at their prices.
            pub noise: T,
            /// The step's length and gain, what a wrong slope would cost, and what is left.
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
            /// The Hessian's eigenvalues, along the metric's columns.
            pub bends: [T; N],
            pub step: [T; N],
            /// The normal of a border that holds it tightly, or 0.
            pub border: [T; N],
        }
    }
}

/// What a plan is made from, and with.
pub struct Planner<'a, T: Float, const N: usize, const K: usize, const R: usize, const L: usize> {
    pub samples: &'a mut SampleSet<T, N, K, R, L>,
    pub metric: &'a Metric<T, N>,
    pub model: &'a mut Model<T, N, K, R, L>,
    pub region: &'a mut Region<T, N, K, R, L>,
    /// What each of the slope's errors does to the step, weighted by its cost.
    pub errors: &'a mut Matrix<T, N>,
    pub context: &'a mut Context<T, N, L>,
    /// It holds the `noise`, the `bends`, the last `probe` and `is_outside`.
    pub plan: &'a mut Plan<T, N, L>,
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Planner<'_, T, N, K, R, L>
{
    /// Writes the next `point`, this many experiments after the last step. Returns how many probes
    /// of the `series` follow it.
    #[inline(never)]
    pub fn plan(&mut self, point: &mut [T; N], waited: T, series: &mut [[T; N]]) -> u8 {
        let (usual, is_fit) = (self.model.kernel().bend(), self.model.is_fit());
        let mut bends = self.plan.bends;
        let mean = (dot(&bends, &filled(T::ONE)) / self.context.space.count()).at_least(usual);
        self.plan.is_hazy = self.plan.noise > if is_fit { mean } else { T::ONE }.times(FAINT);
        let convex = if self.plan.is_hazy { usual.times(CONVEX) } else { -T::HUGE };
        bends.iter_mut().for_each(|bend| *bend = bend.at_least(convex));
        let least = (mean + T::ONE) * T::EPSILON.times(if is_fit { 1.0 } else { 30.0 });
        self.region.bound(&self.samples.centre().point, self.metric, self.context);
        (0..L + 1).for_each(|i| self.region.aim(i, self.model, self.samples));
        let mut step = self.region.step(self.model, self.metric, &bends, least);
        self.place(&mut step, point);
        bends.iter_mut().for_each(|bend| *bend = bend.abs());
        self.model.expect(&step, T::ONE);
        let gain = self.model.gain().0;
        let give = gives(&bends, gain.at_least(T::ZERO) + mean.times(LEAST_BEND) + least);
        let regret = self.appraise(&step, gain, &give, &gives(&bends, least));
        let (loss, repeat) = self.rank_samples(regret);
        let is_known = self.is_known(point);
        if (self.is_step_due(waited, T::ONE) || (L > 0 && self.plan.is_outside)) && !is_known {
            return 0;
        }
        let (worth, mut count) = (self.choose_probe(point, &give, mean, is_known), 0);
        (self.plan.purpose, self.plan.is_new) = (Purpose::Probe, worth >= T::ZERO);
        let is_full = self.samples.is_full(self.context.space.dimension());
        if self.plan.is_hazy && repeat.0 > worth - if is_full { loss } else { T::ZERO } {
            copy(point, &self.samples.at(repeat.1).point);
            self.plan.purpose = Purpose::Repeat;
        }
        // A fit to a full set is dear, and an exact cost's next probes can do without one.
        let mut left = T::ONE - worth / regret;
        while let Some(next) = series.get_mut(usize::from(count))
            && (is_full && !self.plan.is_hazy && !is_fit && !is_known)
            && !self.is_step_due(waited + T::count(count + 1), left)
            && let worth = self.choose_probe(next, &give, mean, false)
            && worth >= T::ZERO
        {
            (left, count) = (left - worth / regret, count + 1);
        }
        count
    }

    /// Writes the setting nearest to `offset`, which becomes that point's.
    fn place(&self, offset: &mut [T; N], point: &mut [T; N]) {
        let (centre, space) = (&self.samples.centre().point, &self.context.space);
        copy(point, centre);
        space.shift(point, T::ONE, &self.metric.apply(offset));
        *offset = self.metric.whiten(&space.offset(centre, point));
    }

    /// Whether a point has been run, on a plant that stays as it is.
    fn is_known(&self, point: &[T; N]) -> bool {
        !self.context.is_tracking && self.samples.find(point).is_some()
    }

    /// Notes the `step` in the plan, and finds the errors. `give` and `free` are the inverse roots
    /// of the curvatures, with damping and without. Returns twice the regret of one reading.
    fn appraise(&mut self, step: &[T; N], gain: T, give: &[T; N], free: &[T; N]) -> T {
        let (model, region, plan) = (&*self.model, &*self.region, &mut *self.plan);
        let mut regret = T::ZERO;
        for (j, error) in self.errors.iter_mut().enumerate() {
            let whole = weighted(&model.slope(&|row| row.pull[j.min(N - 1)]), give);
            copy(error, &whole);
            region.projection().reduce(error);
            scale(error, T::of(1.0 - ACROSS));
            add_scaled(error, T::of(ACROSS), &whole);
            regret += dot(error, error);
        }
        let mut reduced = weighted(region.slope(), region.give());
        region.projection().reduce(&mut reduced);
        reduced.iter_mut().zip(region.give()).for_each(|(entry, &give)| *entry = *entry / give);
        let (noise, count) = (model.kernel().scatter(T::ZERO), self.context.space.count());
        let weight = (model.centre().squares() + noise).times(RESIDUAL_WEIGHT) / count;
        let newton = weighted(&reduced, free);
        (plan.purpose, plan.is_new, plan.gain, plan.promise) = (Purpose::Step, true, gain, gain);
        (plan.step, plan.length) = (*step, length(step));
        plan.regret = if model.is_fit() { regret * weight } else { regret };
        let levels = if model.is_fit() { noise / T::count(model.len()) } else { T::ZERO };
        plan.remaining = (dot(&newton, &newton) + plan.regret).half().at_least(gain) + levels;
        (plan.slope, plan.whole_slope) = (length(&reduced), length(region.slope()));
        plan.prices = region.prices(&mut plan.border);
        for (i, (price, &scale)) in plan.prices.iter_mut().zip(model.limit_scales()).enumerate() {
            // A step that is forced back inside has multipliers that no slope of the cost explains.
            let most = (plan.whole_slope / length(&model.limit_slope(i))).times(4.0);
            *price = (price.at_most(most) * model.unit() / scale).within(T::ZERO, T::HUGE);
        }
        regret
    }

    /// What these errors of the slope would cost.
    fn cost_of(&self, errors: &[T; N]) -> T {
        let miss = mix(self.errors, errors);
        dot(&miss, &miss)
    }

    /// Finds the spare sample. Returns what its loss would add to the `regret`, and the worth and
    /// the index of the best repeat.
    fn rank_samples(&mut self, regret: T) -> (T, (T, usize)) {
        let (mut loss, mut repeat) = (T::INFINITY, (T::ZERO, 0));
        for index in 0..self.samples.len() {
            let (node, sample) = (self.model.node(index), self.samples.at(index));
            let (cost, count) = (self.cost_of(&node.row.pull), T::count(sample.count));
            let less = self.model.kernel().scatter(node.apart) / count / (count + T::ONE);
            let worth = (cost * less / (T::ONE - less * node.precision)).times(REUSE);
            let (is_near, is_tracking) = (node.site.square < T::of(4.0), self.context.is_tracking);
            let is_fair = sample.is_sound() && !sample.readings.breaks_limits() && !is_tracking;
            if worth > repeat.0 && is_near && is_fair && sample.wild == T::ZERO {
                repeat = (worth, index);
            }
            let is_wall = sample.readings.has_failed() && node.site.square < T::of(9.0);
            let missed = if is_wall { regret.times(0.03) } else { cost / node.precision };
            let missed = if is_tracking { -node.site.age } else { missed };
            if missed < loss && index != self.samples.centre {
                loss = missed;
                self.samples.spare = index;
            }
        }
        (loss, repeat)
    }

    /// Once only this share of the regret is `left`.
    fn is_step_due(&self, waited: T, left: T) -> bool {
        let (count, &Plan { gain, regret, noise, .. }) = (self.context.space.count(), &*self.plan);
        // At the end of a noisy budget no step would follow a probe.
        let is_last = self.plan.is_hazy && (1..=2).contains(&self.context.left);
        let is_plain = gain > noise.times(super::SURE) && waited > count.times(PATIENCE);
        let is_sure = gain * (T::ONE + waited / (count + T::ONE)) > (regret * left).times(BOLDNESS);
        (is_sure || is_plain || is_last) && gain > T::ZERO
    }

    /// Writes the probe that lowers the regret most at a mean `bend`, and returns by how much; below
    /// 0 if there is none. The errors become those that it will leave. Where a grid has made the
    /// step a point that `is_known`, another cell may yet gain, so many are tried.
    #[inline(never)]
    fn choose_probe(&mut self, point: &mut [T; N], give: &[T; N], bend: T, is_known: bool) -> T {
        let Plan { is_hazy, noise, probe: last, .. } = *self.plan;
        let is_narrow = self.context.is_tracking || self.model.is_fit();
        let widest = if is_narrow { WIDEST_FIT } else { WIDEST };
        let (longest, mut best) = ((noise.times(2.0 * widest) / bend).sqrt(), -T::TINY);
        let (mut direction, mut taught, mut spread) = (*give, filled(T::ZERO), T::ONE);
        // Both ways, at each size, along a direction that leans toward what is least known.
        for k in 0..if is_hazy { 4 } else { 16 } {
            if k > 1 && !is_hazy && !is_known && best >= T::ZERO {
                break;
            } else if k == 0 || (k > 1 && !is_hazy) {
                direction = self.context.random.bells(self.context.space.dimension());
                for _ in 0..if k == 0 { 8 } else { 0 } {
                    direction = mix(self.errors, &times(self.errors, &direction));
                    normalize(&mut direction);
                }
                direction = weighted(&direction, give);
                normalize(&mut direction);
            }
            let size = last.times(if k < 2 { 1.0 / PROBE_CHOICE } else { PROBE_CHOICE });
            let size = match is_hazy {
                true => size.at_most(longest).at_least(T::of(NOISY_PROBE)),
                false => T::of(if self.model.is_fit() { SHORT } else { 1.0 }),
            };
            let (mut offset, mut place) = (direction, filled(T::ZERO));
            scale(&mut offset, if k % 2 == 0 { size } else { -size });
            if L > 0 {
                self.region.linearize(self.model, &offset);
            }
            // What the constraints leave of it is drawn out again.
            for _ in 0..2 {
                let factor = (size / length(&offset)).at_most(T::of(1.0 / LEAST_BEND));
                scale(&mut offset, factor);
                offset = self.region.nearest(&offset, &filled(T::ONE), self.metric);
            }
            self.place(&mut offset, &mut place);
            let ((variance, news), kernel) = (self.model.doubt(&offset), self.model.kernel());
            let scatter = kernel.scatter((kernel.bend() * dot(&offset, &offset)).half().squared());
            let (gain, holds) = self.model.gain();
            let hope = if is_known && holds && !is_hazy { gain.at_least(T::ZERO) } else { T::ZERO };
            let worth = self.cost_of(&news) / (variance + scatter) + hope;
            if worth > best && (is_hazy || !self.is_known(&place)) {
                (best, self.plan.probe, taught, spread) = (worth, size, news, variance + scatter);
                copy(point, &place);
            }
        }
        let miss = mix(self.errors, &taught);
        add_outer(self.errors, -spread.inverse(), &miss, &taught);
        let Plan { slope, probe, regret, .. } = *self.plan;
        self.plan.promise = slope * probe + regret.at_most(bend * probe.squared());
        best
    }
}
