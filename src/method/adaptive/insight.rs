//! What the model can tell the user: a prediction, and the error bars of the optimum.
//!
//! Both fit a copy of the search, at the scale that is asked about. They scale the model's doubt by what
//! it misses of each point that is left out, so unequal and shared noise count as they should.

use super::TrustRegion;
use super::model::Node;
use super::prior::Term;
use crate::math::*;
use crate::method::search::Context;

/// A prediction reaches this many times as far as the furthest point that is remembered.
const REACH: f32 = 4.0;
/// The prior is learned again in this many fits.
const LESSONS: usize = 6;
const FLATTER: f32 = 0.8;
const FLATTER_FIT: f32 = 1.25;
const MISS: f32 = 0.7;
const LEAST: f32 = 0.02;
const WARP: f32 = 20.0;
const YOUNG: f32 = 2.0;
const CLASS: f32 = 0.2;
const NARROW: f32 = 0.3;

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

    /// Learns the prior at the present scale. What exact readings taught at another does not hold.
    fn refit(&mut self, factor: T) {
        let Self { search, context } = self;
        if context.noise.deviation() == T::ZERO || factor > T::of(REACH) || search.prior.is_empty() {
            (0..search.samples.len()).for_each(|index| search.samples.at_mut(index).wild = T::ZERO);
            search.guess_prior(search.metric.usual_bend(), 1.0, context);
        }
        for _ in 0..LESSONS {
            search.fit(false, context);
            search.model.teach(&search.samples, &mut search.prior);
        }
        search.fit(false, context);
    }

    /// The variance of a total whose residuals are these, for each unit of the model's: the mean of
    /// what it misses of each sample that is left out, with this `weight`.
    fn misfit(&self, residuals: &[T; R], weight: &dyn Fn(&Node<T, N, R, L>) -> T) -> T {
        let (model, mut sum, mut weights) = (&self.search.model, T::ZERO, T::TINY);
        for node in model.nodes() {
            let miss =
                node.row.readings.cost + dot(&node.row.readings.residuals, residuals).times(2.0);
            (sum, weights) =
                (sum + weight(node) * miss * miss / node.precision, weights + weight(node));
        }
        (sum / weights).at_least(T::count(!model.is_fit()))
    }

    /// The total that is expected at `point`, and its standard error.
    pub fn predict(&mut self, point: &[T; N]) -> Option<(T, T)> {
        let (search, space) = (&mut self.search, &self.context.space);
        let centre = *search.samples.centre();
        let way = space.offset(&centre.point, point);
        let reach =
            |point| length(&space.offset(&centre.point, point)).times(REACH).at_least(T::of(0.25));
        search.samples.iter().any(|sample| length(&way) <= reach(&sample.point)).then_some(())?;
        let factor = length(&search.metric.whiten(&way)).within(T::ONE, T::HUGE);
search.resize(factor);
self.refit(factor);

        let site = self.search.model.site(&self.search.metric.whiten(&way));
        let (variance, model) = (self.search.model.doubt(&site).0, &self.search.model);
        let mut ahead = model.expect(&site, T::ONE).readings;
        let (mut rise, noise) = (model.total(&ahead), model.kernel().scatter(T::ZERO));
        ahead.add_scaled(T::ONE, model.centre());
        // Points that are as far from the centre show best how the model does there.
        let is_alike = |node: &Node<T, N, R, L>| {
            node.site.square * site.square
                / (node.site.square + site.square + T::TINY).squared().at_least(T::TINY)
        };
        let misfit = self
            .misfit(&ahead.residuals, &|_| T::ONE)
            .at_least(self.misfit(&ahead.residuals, &is_alike));
        let mut square = variance * misfit + (rise - model.here()).times(CLASS).squared();
        if model.is_fit() {
            // Noise adds its variance to a sum of squares.
            square += (variance.squared() + noise.squared() / T::count(model.len())).half();
            rise += noise - variance.at_most(noise);
        }
        let (total, error) =
            (centre.readings.total() + rise * model.unit(), square.sqrt() * model.unit());
        (total.is_finite() && error.is_finite()).then_some((total, error))
    }

    /// For each free parameter, in steps: the standard error of `answer` as an estimate of the optimum.
    pub fn uncertainty(&mut self, answer: &[T; N]) -> Option<[T; N]> {
        let (mut bars, is_exact) = ([T::ZERO; N], self.context.noise.deviation() == T::ZERO);
        if is_exact {
            self.of_the_data(&mut bars)?
        } else {
            self.of_the_noise(&mut bars)?
        };
        let TrustRegion { metric, samples, plan, .. } = &self.search;
        let mut miss = metric.whiten(&self.context.space.offset(answer, &samples.centre().point));
        add_scaled(&mut miss, T::ONE, &plan.step);
        self.add(&mut bars, T::of(MISS), &miss);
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
        self.search.choose(&mut [T::ZERO; N], &mut self.context);
        let is_hazy = self.search.plan.is_hazy && !self.search.is_fit();
        let least =
            length(&self.search.plan.bends) * if is_hazy { T::of(LEAST) } else { T::EPSILON };
        self.search.plan.bends.map(|bend| bend.abs().at_least(least).inverse())
    }

    /// An exact fit's residuals are taken for the noise in its data: the covariance is s²(JᵀJ)⁻¹.
    fn of_the_data(&mut self, variances: &mut [T; N]) -> Option<()> {
        let (samples, dimension) = (&self.search.samples, self.context.space.dimension().min(N));
        let is_live = |&k: &usize| samples.iter().any(|own| own.readings.residuals[k] != T::ZERO);
        let spare = (0..R).filter(is_live).count().checked_sub(dimension + 1)? + 1;
        let scatter = samples.centre().readings.squares() / T::count(spare);
        for _ in 0..3 {
            for column in 0..dimension {
                // Slopes are best read over a part of a bar, and over one step at most.
                let metric = &mut self.search.metric;
                let step = length(&metric.columns()[column]).inverse();
                let bar = (scatter / metric.bends()[column]).sqrt().times(NARROW);
                metric.stretch(
                    column,
                    bar.at_most(step).at_least(step.at_most(T::ONE) * T::EPSILON.sqrt()),
                );
            }
            let (inverse, unit) = (self.survey(), self.search.model.unit());
            (0..dimension)
                .for_each(|column| self.search.metric.set_bend(column, unit / inverse[column]));
        }
        let TrustRegion { plan, model, metric, .. } = &self.search;
        for column in 0..dimension {
            let mut error = [T::ZERO; N];
            error[column] = T::ONE;
            self.add(variances, ((scatter + scatter) / metric.bends()[column]).sqrt(), &error);
        }
        (plan.remaining * model.unit() <= scatter.times(4.0) || plan.length < T::ONE).then_some(())
    }

    /// The covariance is H⁻¹SH⁻¹, where S is that of the total's slope: a sandwich estimate.
    fn of_the_noise(&mut self, variances: &mut [T; N]) -> Option<()> {
        let (inverse, site) = (self.survey(), self.search.model.site(&self.search.plan.step));
        let (level, TrustRegion { model, plan, .. }) =
            (self.search.model.doubt(&site).0, &self.search);
        let mut residuals = model.expect(&site, T::ONE).readings.residuals;
        add_scaled(&mut residuals, T::ONE, &model.centre().residuals);
        let (kernel, count) = (model.kernel(), self.context.space.count());
let (bend, noise) = (length(&plan.bends) / count.sqrt(), kernel.scatter(T::ZERO).sqrt());
// The next term beside the last, where that rises above the noise; and the coefficients for each experiment.
let (warp, coefficients) = match model.is_fit() {
true => (kernel.variance(Term::Twist).sqrt() * noise / bend, count),
false => ((kernel.variance(Term::Cubic) * noise / bend).sqrt() / bend, count * count),
};
let widening = T::of(FLATTER) + warp.times(WARP) + coefficients.times(YOUNG) / T::count(self.context.clock as usize + 1);
let deviation = self.misfit(&residuals, &|_| T::ONE).sqrt() * widening;
for j in 0..N {
self.add(variances, deviation, &weighted(&model.slope(&|row| row.pull[j.min(N - 1)]), &inverse));
}
// An error in the level of the residuals tilts the total too.
        for Node { row: miss, precision, .. } in model.nodes().filter(|_| model.is_fit()) {
            let tilt = model.slope(&|row| dot(&row.readings.residuals, &miss.readings.residuals));
            let share = (level / *precision / T::count(model.nodes().count())).sqrt();
            self.add(variances, share.times(2.0 * FLATTER_FIT) * widening, &weighted(&tilt, &inverse));
        }
        let noise = self.search.noise(&self.context) / model.unit();
        (plan.length < T::of(0.9) || plan.gain < plan.regret.times(4.0) + noise).then_some(())
    }
}
