//! What the user may ask of the model. These calls change nothing, so they fit it on the stack.

use super::choice::Desk;
use super::knowledge::Which;
use super::model::Model;
use super::surface::{Term, jitter};
use super::view::View;
use super::{Pursuer, sources};
use crate::math::dense::{add_square, mix, times};
use crate::math::factor::Factor;
use crate::math::float::Float;
use crate::math::slots::Slots;
use crate::math::vector::{self, add_scaled, dot};
use crate::method::search::Situation;
use crate::tuning::insight::*;

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Pursuer<T, N, K, R, L>
{
    /// Gives `read` the model, if there is one.
    #[inline(never)]
    fn with_model<V>(
        &self,
        situation: &Situation<'_, T, N, L>,
        read: impl FnOnce(&View<'_, T, N, K, R, L>, &mut Desk<T, N, K>) -> Option<V>,
    ) -> Option<V> {
        (self.memory.has_centre() && self.knowledge.surface(self.knowledge.main()).varies())
            .then_some(())?;
        let (mut model, mut desk) = (Model::EMPTY, Desk::EMPTY);
        let situation = &Situation { open: &[], ..*situation };
        let sources = sources!(self, situation);
        model.lay_out(sources, &mut desk.spare)?;
        for which in self.knowledge.all() {
            model.fit(which, sources);
        }
        read(&View::new(&model, sources), &mut desk)
    }

    /// The expected total at `point`, and its standard error.
    pub fn predict(&self, point: &[T; N], situation: &Situation<'_, T, N, L>) -> Option<(T, T)> {
        self.with_model(situation, |view, _| {
            let (offset, prior) = (view.model.offset(view.sources, point), view.main_prior());
            let furthest =
                view.model.frame.told().fold(T::ONE, |most, site| site.square.at_least(most));
            (dot(&offset, &offset) <= furthest.times(SIGHT * SIGHT)).then_some(())?;
            let variance = view.model.frame.variance(prior, &offset) * view.misfit();
            let mut total =
                self.memory.centre().facts.total() + view.expect(&offset).total * view.unit;
            let mut error = variance.sqrt() * prior.scale;
            if view.is_fit() {
                // Noise adds its variance to each square, and an error of the residuals counts twice along them.
                let (residuals, count) =
                    (view.residuals(&offset), T::count(self.knowledge.residual_count as usize));
                total += self.knowledge.residuals.noise.squared();
                let of_noise = prior.of(Term::Noise).squared().times(2.0)
                    / count
                    / T::count(view.model.frame.told);
                let of_residuals = ((dot(&residuals, &residuals).times(4.0) / count + variance)
                    * variance
                    + of_noise)
                    .sqrt();
                error = vector::safe_length(&[
                    of_residuals * prior.scale * prior.scale,
                    variance.sqrt() * view.model.cost.prior.scale,
                ]);
            }
            (total.is_finite() && error.is_finite()).then_some((total, error))
        })
    }

    /// The coordinates along which the total rises by next to nothing over a step, and that no wall holds.
    pub fn find_idle(&self, situation: &Situation<'_, T, N, L>) -> Option<[bool; N]> {
        let dimension = situation.space.dimension();
        let is_settled = self.course.remaining? <= self.noise().times(NEAR_GAIN) + self.rounding();
        (is_settled && self.knowledge.prices == [T::ZERO; L]).then_some(())?;
        let hessian = Factor::invert(&self.inverse_hessian()?, dimension)?;
        let rises: [T; N] = core::array::from_fn(|i| hessian[i][i].half());
        let least = vector::largest(&rises)
            .times(NO_EFFECT_SHARE)
            .at_most(self.noise().times(NO_EFFECT_NOISE));
        Some(core::array::from_fn(|i| {
            i < dimension && rises[i] < least && self.knowledge.held[i] == T::ZERO
        }))
    }

    /// The standard error of each coordinate of the answer, as an estimate of the optimum.
    pub fn uncertainty(&self, situation: &Situation<'_, T, N, L>) -> Option<[T; N]> {
        let is_noisy = situation.noise > T::ZERO
            || situation.noise_of_limits.iter().any(|&noise| noise > T::ZERO);
        (is_noisy || self.knowledge.is_fit()).then_some(())?;
        let is_idle = self.find_idle(situation).filter(|_| is_noisy).unwrap_or([false; N]);
        self.with_model(situation, |view, desk| {
            let (dimension, columns) = (view.dimension, &view.sources.factor.columns);
            let survey = view.survey(desk, false, true);
            // Further out, the Hessian at the optimum is not known.
            let is_near = survey.whole_gain? * view.unit
                <= self.noise().times(NEAR_GAIN)
                    + self.memory.centre().facts.total().abs().times(NEAR_SHARE);
            (is_near && !view.is_outside()).then_some(())?;
            // Without noise a bar is exact or worthless, and a curvature within its error gives the latter.
            (view.soften(desk, &survey.bends) || is_noisy).then_some(())?;
            let scatter = if is_noisy { None } else { Some(view.scatter_of_data()?) };
            if view.is_fit() {
                view.covariance_of_a_fit(desk);
            } else {
                view.covariance_of_a_cost(desk, survey.weight * view.misfit());
            }
            // The answer trails the model's lowest point.
            let lag = vector::difference(
                &survey.step.offset,
                &view.model.offset(view.sources, situation.answer),
            );
            let lag = mix(columns, &lag, dimension);
            Some(core::array::from_fn(|i| {
                let row = view.sources.factor.row(i);
                let moved = times(&desk.give, &row, dimension);
                let variance = match scatter {
                    Some(scatter) => scatter * dot(&row, &moved),
                    None => dot(&moved, &times(&desk.spare, &moved, dimension)),
                };
                let variance = variance.at_least(T::ZERO);
                let allowance = if view.is_fit() { ALLOWANCE_IN_A_FIT } else { ALLOWANCE };
                let bar =
                    (variance + lag[i].squared()).sqrt().times(allowance) * self.knowledge.span;
                // The prior lends a curvature to a parameter that has none.
                if is_idle[i] { bar.at_least(T::of(IDLE_BAR)) } else { bar }
            }))
        })
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    View<'_, T, N, K, R, L>
{
    /// The mean square of the leave-one-out errors in their own deviations, but at least 1.
    fn misfit(&self) -> T {
        let frame = &self.model.frame;
        let square = |i: usize| match self.is_fit() {
            true => dot(&self.model.residuals.weights[i], &self.model.residuals.weights[i]),
            false => self.model.cost.weights[i][0].squared(),
        };
        let sum = (0..frame.told).fold(T::ZERO, |sum, i| {
            sum + (square(i) / frame.sites[i].precision).at_most(T::of(WILDEST))
        });
        (sum / T::count(frame.told)).at_least(T::ONE)
    }

    /// Makes the desk's give that of curvatures which are low by their own errors, so that a direction
    /// which may be flat gets a large bar. False if there is one.
    fn soften(&self, desk: &mut Desk<T, N, K>, bends: &[T; N]) -> bool {
        let mut is_resolved = true;
        let (frame, prior, dimension) =
            (&self.model.frame, self.model.prior(Which::Cost), self.dimension);
        let least = vector::largest(bends) * T::EPSILON.times(LEAST_BEND_ROUNDINGS);
        for (axis, &bend) in desk.axes.iter().zip(bends).take(dimension) {
            let doubt = if self.is_fit() {
                // Errors in the residuals' slopes add their squares to the curvature.
                (self.residual_weight() * dot(axis, &times(&desk.spare, axis, dimension)))
                    .times(2.0 * BEND_ERRORS)
            } else {
                let (twist, mut column) = (prior.of(Term::Twist), Slots::ZERO);
                column.each_with(&frame.sites, 0..frame.told, |entry, site| {
                    *entry = twist * dot(axis, &site.offset).squared() + prior.round * site.square
                });
                let variance = (twist + prior.round - frame.root.explained(&column, frame.told))
                    .at_least(T::ZERO);
                variance.sqrt().times(2.0 * BEND_ERRORS) * (prior.scale / self.unit)
            };
            is_resolved &= bend > (doubt + vector::largest(bends) * jitter()).times(RESOLVED);
            let wanted =
                T::ONE / (bend - doubt).at_least(bend.abs().times(SOFTEST)).at_least(least);
            // A wall that holds this direction has taken its share of the give away.
            let along = times(&desk.give, axis, dimension);
            let own = dot(&along, axis);
            if own > T::ZERO && (own * bend.abs() > T::of(HELD_SHARE) || bend <= doubt) {
                add_square(
                    &mut desk.give,
                    (wanted - own).at_least(T::ZERO) / own / own,
                    &along,
                    dimension,
                );
            }
        }
        is_resolved
    }

    /// Exact residuals are of data that were measured once, so their variance is what the fit leaves.
    /// Times the give, this is the covariance of the optimum.
    fn scatter_of_data(&self) -> Option<T> {
        let count = self.sources.knowledge.residual_count as usize;
        let spare =
            count.checked_sub(self.dimension).filter(|&spare| spare > 0 && self.is_fit())?;
        let residuals = self.residuals(&[T::ZERO; N]);
        Some((self.residual_weight() * dot(&residuals, &residuals)).times(2.0) / T::count(spare))
    }

    /// Makes the desk's spare the covariance of the slope, times `widening`: all that comes from noise, and
    /// a share of what the priors add.
    fn covariance_of_a_cost(&self, desk: &mut Desk<T, N, K>, widening: T) {
        let frame = &self.model.frame;
        desk.spare.iter_mut().for_each(|row| vector::scale(row, widening.times(PRIOR_SHARE)));
        for (site, pull) in frame.told().zip(desk.pulls.first(frame.told)) {
            let weight = (widening * site.noise(self.main_prior())).times(1.0 - PRIOR_SHARE);
            add_square(&mut desk.spare, weight, pull, self.dimension);
        }
    }

    /// Makes the desk's spare the covariance of the total's slope.
    fn covariance_of_a_fit(&self, desk: &mut Desk<T, N, K>) {
        let (fit, frame, dimension) = (&self.model.residuals, &self.model.frame, self.dimension);
        let (residuals, weight) =
            (self.residuals(&[T::ZERO; N]), self.residual_weight().times(2.0).squared());
        // A sandwich estimate from the leave-one-out errors, which may be unequal or shared.
        let (level, share) =
            (frame.variance(&fit.prior, &[T::ZERO; N]), T::ONE / T::count(frame.told));
        let errors =
            || (0..frame.told).map(|i| (&fit.weights[i], share / frame.sites[i].precision));
        let along = errors()
            .fold(T::ZERO, |sum, (error, size)| sum + dot(error, &residuals).squared() * size);
        let of_cost = (self.model.cost.prior.scale / self.unit).squared().times(COST_SHARE);
        desk.spare.iter_mut().for_each(|row| vector::scale(row, weight * along + of_cost));
        for (error, size) in errors() {
            let mut slope = [T::ZERO; N];
            fit.slopes
                .iter()
                .zip(error)
                .for_each(|(row, &error)| add_scaled(&mut slope, error, row));
            add_square(&mut desk.spare, weight * level * size, &slope, dimension);
        }
    }
}
