//! What the model can tell the user: a prediction, and the error bars of the optimum.
//!
//! Both fit a copy of the search, at the scale that is asked about. They scale the model's doubt by what
//! it misses of each point that is left out, so unequal and shared noise count as they should.

use super::TrustRegion;
use crate::math::*;
use crate::method::search::Context;
use crate::readings::Readings;
use crate::snapshot::Empty;

/// A prediction reaches this many times as far as the furthest point that is remembered.
const REACH: f32 = 4.0;
/// Bars allow for a curvature that is this many times lower than it seems.
const FLATTER: f32 = 1.25;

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
        let is_ready =
            search.samples.centre().is_sound() && search.samples.len() > context.space.dimension();
        (is_ready && !search.opening.is_on()).then_some(())?;
        read(&mut Self { context: context.clone(), search: search.clone() })
    }

    /// Fits the model. After the trust region has grown by a large `factor`, the prior is learned again.
    fn refit(&mut self, factor: T) {
        let Self { search, context } = self;
        if factor > T::of(REACH) || search.prior.is_empty() {
            (0..search.samples.len()).for_each(|index| search.samples.at_mut(index).wild = T::ZERO);
            search.guess_prior(search.metric.usual_bend(), 1.0, context);
            for _ in 0..6 {
                search.fit(false, context);
                search.model.teach(&search.samples, &mut search.prior);
            }
        }
        search.fit(false, context);
    }

    /// For each sample that counts: what the fit misses of it when it is left out, in its deviations.
    fn misses(&self) -> impl Iterator<Item = Readings<T, R, L>> {
        let TrustRegion { model, samples, .. } = &self.search;
        let is_tame =
            |&index: &usize| !model.node(index).is_void && samples.at(index).wild == T::ZERO;
        (0..model.len()).filter(is_tame).map(|index| {
            let (node, mut miss) = (model.node(index), Readings::EMPTY);
            miss.add_scaled(node.precision.sqrt().inverse(), &node.row.readings);
            miss
        })
    }

    /// The variance of a total whose residuals are these, for each unit of the model's.
    fn variance_of_total(&self, residuals: &[T; R]) -> T {
        let total =
            |miss: Readings<T, R, L>| miss.cost + dot(&miss.residuals, residuals).times(2.0);
        let sum = self.misses().fold(T::ZERO, |sum, miss| sum + total(miss).squared());
        let misfit = sum / T::count(self.misses().count().max(1));
        if self.search.is_fit() { misfit } else { misfit.at_least(T::ONE) }
    }

    /// The total that is expected at `point`, and its standard error.
    pub fn predict(&mut self, point: &[T; N]) -> Option<(T, T)> {
        let (search, space) = (&mut self.search, &self.context.space);
        let centre = *search.samples.centre();
        let distance = |point| length(&space.offset(&centre.point, point));
        let furthest = search
            .samples
            .iter()
            .fold(T::ZERO, |most, sample| most.at_least(distance(&sample.point)));
        let way = space.offset(&centre.point, point);
        (length(&way) <= furthest.times(REACH).at_least(T::of(0.25))).then_some(())?;
        let factor = length(&search.metric.whiten(&way)).within(T::ONE, T::EPSILON.inverse());
        search.resize(factor);
        self.refit(factor);

        let model = &mut self.search.model;
        let site = model.site(&self.search.metric.whiten(&way));
        let (rise, variance, unit) =
            (model.expect(&site, T::ONE).readings, model.doubt(&site).0, model.unit());
        let (total, mut ahead) = (centre.readings.total() + model.total(&rise) * unit, rise);
        ahead.add_scaled(T::ONE, model.centre());
        let squares = if model.is_fit() { variance } else { T::ZERO };
        let error =
            (variance * self.variance_of_total(&ahead.residuals) + squares.squared().half()).sqrt()
                * unit;
        (total.is_finite() && error.is_finite()).then_some((total, error))
    }

    /// For each free parameter, in steps: the standard error of `answer` as an estimate of the optimum.
    pub fn uncertainty(&mut self, answer: &[T; N]) -> Option<[T; N]> {
        let is_exact = self.context.noise.deviation() == T::ZERO;
        let mut variances = if is_exact { self.of_the_data()? } else { self.of_the_noise()? };
        let mut miss = self.search.metric.apply(&self.search.plan.step);
        add_scaled(
            &mut miss,
            -T::ONE,
            &self.context.space.offset(&self.search.samples.centre().point, answer),
        );
        for (variance, miss) in variances.iter_mut().zip(miss) {
            *variance = (*variance + miss.squared()).sqrt().at_most(T::HUGE);
        }
        Some(variances)
    }

    /// Adds the squares of an `error` in the metric, for each parameter.
    fn add_squares(&self, variances: &mut [T; N], error: &[T; N]) {
        let steps = self.search.metric.apply(error);
        variances.iter_mut().zip(steps).for_each(|(variance, steps)| *variance += steps.squared());
    }

    /// An exact fit's residuals are taken for the noise in its data: the covariance is s²(JᵀJ)⁻¹.
    fn of_the_data(&mut self) -> Option<[T; N]> {
        let (dimension, centre) =
            (self.context.space.dimension().min(N), self.search.samples.centre().readings);
        let is_live = |k: usize| {
            self.search.samples.iter().any(|sample| sample.readings.residuals[k] != T::ZERO)
        };
        let spare = (0..R)
            .filter(|&k| is_live(k))
            .count()
            .checked_sub(dimension)
            .filter(|&spare| spare > 0)?;
        let scatter = centre.squares() / T::count(spare);
        for column in 0..dimension {
            // Slopes are best read over about one bar, or one step if that is less.
            let metric = &mut self.search.metric;
            let (bar, step) = (
                (scatter / metric.bends()[column]).sqrt(),
                length(&metric.columns()[column]).inverse(),
            );
            metric.stretch(column, bar.at_most(step).within(T::ONE, T::HUGE));
        }
        self.refit(T::HUGE);
        self.search.choose(&mut [T::ZERO; N], &mut self.context);
        let (plan, mut variances) = (self.search.plan.clone(), [T::ZERO; N]);
        let bends = plan.bends;
        let (unit, stiffest) = (
            self.search.model.unit(),
            bends.iter().fold(T::TINY, |most, &bend| most.at_least(bend)),
        );
        (plan.gain * unit <= scatter.times(4.0) + centre.total().abs() * T::EPSILON.sqrt()
            || plan.length < T::ONE)
            .then_some(())?;
        for (column, bend) in bends.into_iter().enumerate().take(dimension) {
            let mut error = [T::ZERO; N];
            error[column] =
                ((scatter + scatter) / unit / bend.at_least(stiffest * T::EPSILON.squared()))
                    .sqrt();
            self.add_squares(&mut variances, &error);
        }
        Some(variances)
    }

    /// The covariance is H⁻¹SH⁻¹, where S is that of the total's slope: a sandwich estimate.
    fn of_the_noise(&mut self) -> Option<[T; N]> {
        self.refit(T::ONE);
        self.search.choose(&mut [T::ZERO; N], &mut self.context);
        let (plan, mut variances) = (self.search.plan.clone(), [T::ZERO; N]);
        let bends = plan.bends;
        (plan.length < T::of(0.9) || plan.gain < plan.regret.times(4.0)).then_some(())?;
        let level = self.search.model.doubt(&self.search.model.site(&plan.step)).0;
        let model = &self.search.model;
        let stiffest = bends.iter().fold(T::TINY, |most, &bend| most.at_least(bend));
        let mut add = |mut error: [T; N], variance: T| {
            scale(&mut error, variance.sqrt().times(FLATTER));
            error
                .iter_mut()
                .zip(bends)
                .for_each(|(entry, bend)| *entry = *entry / bend.at_least(stiffest * T::EPSILON));
            self.add_squares(&mut variances, &error);
        };
        let mut residuals = model.centre().residuals;
        add_scaled(
            &mut residuals,
            T::ONE,
            &model.expect(&model.site(&plan.step), T::ONE).readings.residuals,
        );
        let of_slopes = self.variance_of_total(&residuals);
        (0..N).for_each(|j| add(model.slope(&|row| row.pull[j.min(N - 1)]), of_slopes));
        // An error in the level of the residuals tilts the total too.
        for miss in self.misses().filter(|_| model.is_fit()) {
            let tilt = model.slope(&|row| dot(&row.readings.residuals, &miss.residuals).times(2.0));
            add(tilt, level / T::count(model.len()));
        }
        Some(variances)
    }
}
