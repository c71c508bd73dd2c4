//! The step of Levenberg and Marquardt, projected within the bounds and limits.

use super::planes::{Model, Planes};
use crate::math::factor::Factor;
use crate::math::float::Float;
use crate::math::least_squares::LeastSquares;
use crate::math::vector::{self, add_scaled, dot};
use crate::method::Context;
use crate::method::adaptive::basis::{Basis, Riders};
use crate::method::adaptive::projection::Room;
use crate::method::walker::Walker;
use crate::tuning::fit::*;
use crate::tuning::limits::{EXACT_MARGIN, MARGIN};

pub struct Step<T, const N: usize> {
    pub way: [T; N],
    /// What the planes say that it gains.
    pub hoped: T,
    /// The residuals pin down every direction, so where the step vanishes there is no flat saddle.
    pub has_full_rank: bool,
}

impl<T: Float, const N: usize, const R: usize> Model<T, N, R> {
    /// The sum of the squared planes, over `unit`².
    #[inline(never)]
    pub fn add_to(&self, sum: &mut LeastSquares<T, N>, unit: T) {
        for (slopes, &level) in self.slopes.iter().zip(&self.levels) {
            let mut row = *slopes;
            vector::scale(&mut row, T::ONE / unit);
            sum.add(T::ONE, row, level / unit);
        }
    }

    /// A factor of the inverse Hessian of Σ residual² + `curvature`·|s|²/2, but for rounding.
    pub fn inverse_hessian(&self, curvature: T, dimension: usize) -> Option<Factor<T, N>> {
        let unit = Some(self.steepness()).filter(|unit| unit.is_positive_normal())?;
        let (mut sum, mut factor) = (LeastSquares::new(dimension), Factor::EMPTY);
        self.add_to(&mut sum, unit);
        sum.damp(
            (curvature.half() / unit / unit).at_least(T::EPSILON.times(LEAST_DAMPING).squared()),
        );
        sum.whiten(&mut factor);
        factor.scale(T::of(core::f32::consts::FRAC_1_SQRT_2) / unit);
        Some(factor)
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Planes<'_, T, N, R, L> {
    /// Each limit's level, with its margin.
    pub fn limit_levels(&self, context: &Context<'_, T, N, L>) -> [T; L] {
        let finest = vector::largest(self.anchor).at_least(T::ONE) * T::EPSILON.sqrt();
        core::array::from_fn(|i| {
            let rounding = finest.times(EXACT_MARGIN) * vector::largest(&self.limit_slopes[i]);
            self.guards[i].held + context.noise_of_limits[i].times(MARGIN).at_least(rounding)
        })
    }

    /// What the total falls by along `way`, if the planes hold.
    fn gain_along(&self, way: &[T; N], cost_curvature: T) -> T {
        let cost = dot(self.cost_slopes, way) + (cost_curvature * dot(way, way)).half();
        self.model.slopes.iter().zip(&self.model.levels).fold(-cost, |gain, (slopes, &level)| {
            let change = dot(slopes, way);
            gain - change * (level + level + change)
        })
    }

    /// The best step within the walker's reach. `None` if the planes are level or leave no room.
    #[inline(never)]
    pub fn step(
        &mut self,
        walker: &Walker<T, N, L>,
        context: &Context<'_, T, N, L>,
    ) -> Option<Step<T, N>> {
        let (dimension, reach) = (context.space.dimension(), walker.reach());
        let cost_curvature = walker.curvature().unwrap_or(T::ZERO);
        let steepness = Some(self.model.steepness()).filter(|size| size.is_positive_normal())?;
        let unit = steepness.at_least(vector::largest(self.cost_slopes).sqrt());
        let mut sum = LeastSquares::new(dimension);
        self.model.add_to(&mut sum, unit);
        let has_full_rank = sum.pivots.iter().take(dimension).all(|&pivot| pivot > T::EPSILON);

        let bends =
            self.guards.iter().fold(cost_curvature, |sum, guard| sum + guard.price * guard.bend);
        let mut damping =
            (bends.half() / unit / unit).at_least(T::EPSILON.times(LEAST_DAMPING).squared());
        if self.is_noisy() {
            // A direction whose slope is mostly noise is left alone.
            damping += (self.curvature() / unit).squared()
                * self.mean_doubt(dimension).times(NOISE_DAMPING);
        }
        let (mut factor, mut riders) = (Factor::EMPTY, Riders::EMPTY);
        let (levels, mut way, mut length) = (self.limit_levels(context), [T::ZERO; N], T::ZERO);
        // The length for which the limits have room to bend. It only shrinks, or a step that backs
        // away from a limit would ask for more room yet.
        let mut allowed = reach;
        for pass in 0..PASSES {
            sum.damp(damping);
            riders.wish = sum.whiten(&mut factor);
            add_scaled(
                &mut riders.wish,
                -T::of(0.5) / unit / unit,
                &factor.apply_transpose(self.cost_slopes),
            );
            riders.planes = self.limit_slopes.map(|slopes| factor.apply_transpose(&slopes));
            let bent = if pass == 0 { T::ZERO } else { allowed };
            let of_limits = core::array::from_fn(|i| self.guards[i].room(levels[i], bent, T::ZERO));
            let mut basis = Basis { factor: &mut factor, riders: &mut riders, dimension };
            let Some(found) = basis.project(&Room {
                space: context.space,
                position: &walker.position,
                of_limits,
            }) else {
                // A metric too lopsided to project in, or margins for too long a step.
                damping = damping.at_least(T::EPSILON).times(DAMPING_GROWTH);
                allowed = allowed.half();
                continue;
            };
            for (guard, price) in self.guards.iter_mut().zip(found.prices) {
                guard.price = (price * unit * unit).times(2.0).within(T::ZERO, T::HUGE);
            }
            way = factor.apply(&found.step);
            length = vector::safe_length(&way);
            (damping, allowed) = (T::ZERO, allowed.at_most(length));
            if length > reach.times(REACH_SLACK) {
                // Newton's step on 1/length, as Hebden and Moré take it.
                let along = factor.apply_transpose(&way.map(|entry| entry / length));
                damping = ((length / reach - T::ONE) / dot(&along, &along)).at_least(T::ZERO);
            } else if L == 0 || pass > 0 {
                break;
            }
        }
        let lengths = context.space.lengths(&walker.position, &way, (T::ONE, T::HUGE), FIT_SPAN);
        let most = lengths.longest.times(LONGEST_WALK).at_most(T::ONE);
        vector::scale(&mut way, (reach.times(REACH_SLACK) / length).at_most(most));
        let mut hoped = self.gain_along(&way, cost_curvature);
        // Within every margin, staying is better than backing away at a loss.
        if L > 0 && hoped < T::ZERO && levels.iter().all(|&level| level <= T::ZERO) {
            (way, hoped) = ([T::ZERO; N], T::ZERO);
        }
        length.is_finite().then_some(Step { way, hoped, has_full_rank })
    }
}
