//! How the metric follows the model's Hessian. It is what outlasts the memory.

use super::Pursuer;
use super::learning::geometric_mean;
use crate::math::dense::mix;
use crate::math::factor::{Factor, Matrix};
use crate::math::float::Float;
use crate::math::vector::{self, dot};
use crate::tuning::choice::*;

/// What the model showed, in its units and over one span.
pub struct Shape<T, const N: usize> {
    /// The eigenvalues of the Hessian, whose vectors are on the desk.
    pub bends: [T; N],
    /// The lengths of the slopes of the cost's surface, and of the total.
    pub own_slope: T,
    pub slope: T,
    pub unit: T,
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Pursuer<T, N, K, R, L>
{
    /// Stretches the metric toward the inverse Hessian, keeping its volume. A move of `far` steps is
    /// charged for, so that a parameter without effect stays near. A metric that `is_held` changes only its c₀.
    #[inline(never)]
    pub(super) fn reshape(&mut self, shape: &Shape<T, N>, far: T, dimension: usize, is_held: bool) {
        let (count, span, is_fit) =
            (T::count(dimension), self.knowledge.span, self.knowledge.is_fit());
        let (columns, turned, walker) =
            (&mut self.lines.strategy.factor.columns, &mut self.desk.spare, &mut self.lines.walker);
        let mean =
            |entries: &[T; N]| entries.iter().fold(T::ZERO, |sum, &entry| sum + entry) / count;
        let rise = mean(&shape.bends.map(T::abs)) + shape.own_slope;
        let charge =
            (rise * (span / far).squared()).times(if is_fit { CHARGE_IN_A_FIT } else { 1.0 });
        let blur =
            (shape.own_slope + shape.slope.times(SLOPE_IN_BLUR)).times(BLUR) + rise * T::EPSILON;
        let (mut stiffness, mut bends) = ([T::ZERO; N], shape.bends);
        for i in 0..dimension.min(N) {
            turned[i] = mix(columns, &self.desk.axes[i], dimension);
            stiffness[i] = bends[i].abs() + blur + charge * dot(&turned[i], &turned[i]);
        }
        let Some(usual) = geometric_mean(stiffness.into_iter())
            .filter(|_| vector::length(&stiffness).is_finite())
        else {
            return;
        };
        let learns = walker.learning && !is_held;
        if learns {
            let slowing = T::ONE + T::count(self.knowledge.units.into()).times(UNIT_INERTIA);
            let rate =
                if is_fit { T::of(METRIC_RATE_IN_A_FIT) } else { T::of(METRIC_RATE) / slowing };
            let most = T::of(MOST_STRETCH);
            let logs = stiffness.map(|own| {
                if own > T::ZERO {
                    ((usual / own).ln().half() * rate).capped(most)
                } else {
                    T::ZERO
                }
            });
            for i in 0..dimension.min(N) {
                let stretch = (logs[i] - mean(&logs)).exp();
                columns[i] = turned[i].map(|entry| entry * stretch);
                bends[i] *= stretch * stretch;
                // The charge is not diagonal. Without this a long column would drag an idle parameter along.
                let others = turned.iter().zip(stiffness).enumerate().take(dimension);
                for (_, (other, theirs)) in others.filter(|&(j, _)| j != i) {
                    let overlap = charge * dot(&turned[i], other) / (stiffness[i] + theirs);
                    vector::add_scaled(&mut columns[i], -overlap * rate, other);
                }
            }
        }
        let (per_column, old) = (shape.unit / span / span, walker.curvature());
        let mut bend = mean(&bends);
        if let Some(old) = old.filter(|_| !is_fit) {
            let old = old / per_column;
            bend = bend.within(old.times(FASTEST_SOFTENING), old.times(FASTEST_STIFFENING));
        }
        bend = bend.at_least(
            (shape.own_slope + shape.slope.times(LEAST_BEND_OF_SLOPE)).times(LEAST_BEND_OF_SLOPE),
        );
        walker.set_curvature(bend * per_column);
        let least = T::EPSILON.times(FLATTEST) * count;
        self.knowledge.bends =
            if learns { bends.map(|own| (own.abs() / bend).at_least(least)) } else { [T::ZERO; N] };
        self.normalize();
    }

    /// Makes the longest column one step long, so that lengths in the metric are about steps.
    #[inline(never)]
    pub(super) fn normalize(&mut self) {
        let (factor, walker) = (&mut self.lines.strategy.factor, &mut self.lines.walker);
        let extent = factor
            .columns
            .iter()
            .fold(T::ZERO, |most, column| dot(column, column).at_least(most))
            .sqrt();
        let curvature = walker.curvature().map(|curvature| curvature / extent / extent);
        if extent.is_positive_normal() && curvature.is_none_or(T::is_finite) {
            factor.scale(T::ONE / extent);
            self.knowledge.restate(extent);
            walker.set_curvature(curvature.unwrap_or(T::ZERO));
        }
    }

    /// Makes the metric the inverse of the last Hessian itself, before its columns are mixed.
    pub(super) fn fold_bends(&mut self) {
        let bends = core::mem::replace(&mut self.knowledge.bends, [T::ZERO; N]);
        stretch(&mut self.lines.strategy.factor, &bends);
    }

    /// The inverse of the last Hessian, in coordinates.
    pub(super) fn inverse_hessian(&self) -> Option<Matrix<T, N>> {
        let mut factor = self.lines.strategy.factor.clone();
        stretch(&mut factor, &self.knowledge.bends);
        Some(factor.metric(T::ONE / self.lines.walker.curvature()?))
    }
}

fn stretch<T: Float, const N: usize>(factor: &mut Factor<T, N>, bends: &[T; N]) {
    for (column, &bend) in bends.iter().enumerate().filter(|(_, bend)| **bend > T::ZERO) {
        factor.scale_column(column, T::ONE / bend.sqrt());
    }
}
