//! What the model can tell the user: a prediction, and the error bars of the optimum.
//!
//! Both fit a copy of the search, at the scale that is asked about. They scale the model's doubt by
//! what it misses of each point that is left out, so unequal and shared noise count as they should.

use super::*;

/// A prediction reaches this many times as far as the furthest point that is remembered.
const REACH: f32 = 4.0;
/// No smooth model shows this share of a rise; half of it in a fit. Far out it is half the rise.
const KINK: f32 = 0.35;
/// Under noise no curvature counts for less than this share of them all.
const FLATTEST: f32 = 0.02;
/// The answer has readings of its own, so the model's error and its miss count for this share.
const OWN_SHARE: f32 = 0.75;
/// A bar widens by this many times the model's next term beside its last, where that rises above
/// the noise; and by the second figure times the model's coefficients for each experiment.
const WARP: f32 = 55.0;
const YOUNG: f32 = 2.0;
/// A cost's doubt is raised by this: at an answer that luck helped to choose, and beside residuals.
const ROUGH: f32 = 1.3;

pub struct Insight<T: Float, const N: usize, const K: usize, const R: usize, const L: usize> {
    context: Context<T, N, L>,
    search: TrustRegion<T, N, K, R, L>,
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Insight<T, N, K, R, L>
{
    /// Calls `read` with a copy of the `search`, if that has a model.
    #[inline(never)]
    pub fn with<A>(
        search: &TrustRegion<T, N, K, R, L>,
        context: &Context<T, N, L>,
        read: impl FnOnce(&mut Self) -> Option<A>,
    ) -> Option<A> {
        let is_full = search.samples.len() > context.space.dimension() && !search.opening.is_on();
        (is_full && search.samples.centre().is_sound()).then_some(())?;
        read(&mut Self { context: context.clone(), search: search.clone() })
    }

    /// Learns the prior for a trust region this many times as large. An exact fit teaches it anew.
    fn refit(&mut self, factor: T) {
        let Self { search, context } = self;
        search.resize(factor);
        if (search.is_fit() && context.noise.deviation() == T::ZERO) || factor > T::of(REACH) {
            search.fit(false, context);
            search.guess_again(context.space.count());
        }
        for _ in 0..6 {
            search.fit(false, context);
            search.model.teach(&search.samples, &mut search.prior);
        }
    }

    /// The variance of a total whose residuals are these, for each unit of the model's: the mean of
    /// what it misses of each sample that is left out, with a `weight` for its squared distance.
    fn misfit(&self, residuals: &[T; R], weight: &dyn Fn(T) -> T) -> T {
        let (model, mut sum, mut weights) = (&self.search.model, T::ZERO, T::TINY);
        for Node { row, site, precision, .. } in model.live_nodes() {
            let miss = row.readings.cost + dot(&row.readings.residuals, residuals).times(2.0);
            sum += weight(site.square) * miss * miss / *precision;
            weights += weight(site.square);
        }
        (sum / weights).at_least(T::count(!model.is_fit()))
    }

    /// The total that is expected at `point`, and its standard error.
    pub fn predict(&mut self, point: &[T; N]) -> Option<(T, T)> {
        let (samples, space) = (&self.search.samples, &self.context.space);
        let way = space.offset(&samples.centre().point, point);
        let reach = |point| length(&space.offset(&samples.centre().point, point)).times(REACH);
        let is_near = samples.iter().any(|sample| length(&way) <= reach(&sample.point));
        (is_near || length(&way) < T::of(SHORT)).then_some(())?;
        self.refit(length(&self.search.metric.whiten(&way)).within(T::ONE, T::HUGE));
        let offset = self.search.metric.whiten(&way);
        let mut ahead = self.search.model.expect(&offset, T::ONE).readings;
        let (variance, own) = (self.search.model.doubt(&offset).0, dot(&offset, &offset));
        let model = &self.search.model;
        let (mut rise, unit) = (model.here() - model.gain().0, model.unit());
        ahead.add_scaled(T::ONE, model.centre());
        // Points that are as far from the centre show best how the model does there.
        let likeness = |other: T| (other * own / (other + own).squared()).at_least(T::ZERO);
        let alike = self.misfit(&ahead.residuals, &likeness);
        let mut square = variance * self.misfit(&ahead.residuals, &|_| T::ONE).at_least(alike);
        let (share, rough) = if model.is_fit() { (0.5 * KINK, 1.0) } else { (KINK, ROUGH) };
        let kink = (rise - model.here()).times(if is_near { share } else { 0.5 });
        square = square.times(rough) + kink.squared();
        if model.is_fit() {
            // Noise adds its variance to a sum of squares.
            let noise = model.kernel().scatter(T::ZERO);
            square += (variance.squared() + noise.squared() / T::count(model.len())).half();
            rise += noise - variance.at_most(noise);
        }
        let (total, error) = (self.search.here().total() + rise * unit, square.sqrt() * unit);
        (total.is_finite() && error.is_finite()).then_some((total, error))
    }

    /// For each free parameter, in steps: the standard error of `answer` beside the optimum.
    pub fn uncertainty(&mut self, answer: &[T; N]) -> Option<[T; N]> {
        let (mut bars, is_exact) = ([T::ZERO; N], self.context.noise.deviation() == T::ZERO);
        if is_exact { self.of_the_data(&mut bars) } else { self.of_the_noise(&mut bars) }?;
        let TrustRegion { metric, samples, plan, .. } = &self.search;
        let mut miss = metric.whiten(&self.context.space.offset(answer, &samples.centre().point));
        add_scaled(&mut miss, T::ONE, &plan.step);
        self.add(&mut bars, T::of(OWN_SHARE), &miss);
        Some(bars.map(|variance| variance.sqrt().at_most(T::HUGE)))
    }

    /// Adds to each parameter's variance a `factor` times an `error` in the metric.
    fn add(&self, variances: &mut [T; N], factor: T, error: &[T; N]) {
        let steps = self.search.metric.apply(error);
        (0..N).for_each(|i| variances[i] += (steps[i] * factor).squared());
    }

    /// Plans anew, and returns the inverse of the Hessian's eigenvalues.
    fn survey(&mut self) -> [T; N] {
        self.refit(T::ONE);
        self.search.choose(&mut [T::ZERO; N], false, &mut self.context);
        let least = if self.search.is_fit() { T::EPSILON } else { T::of(FLATTEST) };
        let bends = &self.search.plan.bends;
        bends.map(|bend| bend.abs().at_least(length(bends) * least).inverse())
    }

    /// An exact fit's residuals are taken for the noise in its data: the covariance is s²(JᵀJ)⁻¹.
    fn of_the_data(&mut self, variances: &mut [T; N]) -> Option<()> {
        let (samples, dimension) = (&self.search.samples, self.context.space.dimension().min(N));
        let is_live = |&k: &usize| samples.iter().any(|own| own.readings.residuals[k] != T::ZERO);
        let spare = (0..R).filter(is_live).count().checked_sub(dimension + 1)? + 1;
        let scatter = self.search.here().squares() / T::count(spare);
        let way = length(&self.context.space.offset(&self.search.origin, &samples.centre().point));
        for _ in 0..3 {
            for i in 0..dimension {
                // Slopes are best read over a part of a bar, within a step or the way come.
                let metric = &mut self.search.metric;
                let step = way.at_least(T::ONE) / length(&metric.columns()[i]);
                let bar = (scatter / metric.bends()[i]).sqrt().times(SHORT).at_most(step);
                metric.stretch(i, bar.at_least(step.at_most(T::ONE) * T::EPSILON.sqrt()));
            }
            let (inverse, unit) = (self.survey(), self.search.model.unit());
            (0..dimension).for_each(|i| self.search.metric.set_bend(i, unit / inverse[i]));
        }
        let TrustRegion { plan, model, metric, .. } = &self.search;
        for (column, &bend) in metric.columns().iter().zip(metric.bends()).take(dimension) {
            add_scaled(variances, (scatter + scatter) / bend, &weighted(column, column));
        }
        (plan.remaining * model.unit() <= scatter.times(4.0) || plan.length < T::ONE).then_some(())
    }

    /// The covariance is H⁻¹SH⁻¹, where S is that of the total's slope: a sandwich estimate.
    fn of_the_noise(&mut self, variances: &mut [T; N]) -> Option<()> {
        let (mut inverse, step) = (self.survey(), self.search.plan.step);
        let mut residuals = self.search.model.expect(&step, T::ONE).readings.residuals;
        let level = self.search.model.doubt(&step).0;
        let (TrustRegion { model, plan, .. }, count) = (&self.search, self.context.space.count());
        let (kernel, bend) = (model.kernel(), length(&plan.bends) / count.sqrt());
        let (noise, clock) = (kernel.scatter(T::ZERO).sqrt(), self.context.clock.max(1) as usize);
        let (warp, terms) = match model.is_fit() {
            true => (kernel.variance(Term::Twist).sqrt() * noise / bend, count.times(3.0)),
            false => ((kernel.variance(Term::Cubic) * noise / bend).sqrt() / bend, count * count),
        };
        let wider = T::of(OWN_SHARE) + warp.times(WARP) + terms.times(YOUNG) / T::count(clock);
        add_scaled(&mut residuals, T::ONE, &model.centre().residuals);
        let rough = if model.is_fit() && model.centre().cost != T::ZERO { ROUGH } else { 1.0 };
        let deviation = self.misfit(&residuals, &|_| T::ONE).sqrt().times(rough) * wider;
        let errors = from_fn(|j| model.slope(&|row| row.pull[j]));
        // Noise in the residuals' slopes adds to JᵀJ, and may be all of it.
        for (own, chance) in inverse.iter_mut().zip(diagonal(&errors)).filter(|_| model.is_fit()) {
            *own = *own / (T::ONE - *own * chance.times(2.5)).at_least(T::of(0.03));
        }
        errors.iter().for_each(|error| self.add(variances, deviation, &weighted(error, &inverse)));
        // An error in the level of the residuals tilts the total too.
        for Node { row: miss, precision, .. } in model.live_nodes().filter(|_| model.is_fit()) {
            let tilt = model.slope(&|row| dot(&row.readings.residuals, &miss.readings.residuals));
            let share = (level / *precision / T::count(model.live_nodes().count())).sqrt();
            self.add(variances, share * wider.times(2.0 / OWN_SHARE), &weighted(&tilt, &inverse));
        }
        (plan.length < T::of(0.9) || plan.gain < plan.regret.times(4.0) + plan.noise).then_some(())
    }
}
