//! Snapshots of format 2 hold a plane for each residual, from which their metric follows.

use super::Pursuer;
use crate::math::dense::{add_square, eigen};
use crate::math::factor::set_diagonal;
use crate::math::float::Float;
use crate::math::vector::{self, dot};
use crate::snapshot::Reader;
use crate::tuning::choice::FLATTEST;

/// Enough for Jacobi's method to reach the float's precision.
const SWEEPS: usize = 10;

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Pursuer<T, N, K, R, L>
{
    /// Makes the metric the inverse of c₀·I + 2JᵀJ, as that format's release reported it.
    pub(super) fn read_planes(&mut self, reader: &mut Reader<'_>, dimension: usize) {
        let mut ahead = reader.clone();
        reader.skip(R * (N + 1) * size_of::<T>());
        let mut squares = ahead.clone();
        let steepness = (0..R).fold(T::ZERO, |sum, _| {
            let row = squares.take_over([T::ZERO; N]);
            sum + dot(&row, &row)
        });
        if !reader.is_storing() {
            return;
        }
        let (walker, factor, hessian) =
            (&mut self.lines.walker, &mut self.lines.strategy.factor, &mut self.desk.give);
        let curvature = (walker.known_curvature() / steepness)
            .at_least(T::EPSILON.times(FLATTEST) * T::count(N));
        set_diagonal(hessian, dimension, curvature);
        (0..R).for_each(|_| {
            add_square(hessian, T::of(2.0) / steepness, &ahead.take_over([T::ZERO; N]), dimension)
        });
        let bends = eigen(hessian, &mut factor.columns, dimension, SWEEPS, T::ZERO);
        factor
            .columns
            .iter_mut()
            .zip(bends)
            .take(dimension)
            .for_each(|(column, bend)| vector::scale(column, T::ONE / bend.sqrt()));
        walker.set_curvature(steepness);
        if !(steepness.is_positive_normal() && factor.largest_entry().is_positive_normal()) {
            factor.set_identity(dimension);
        }
        self.normalize();
        self.start_afresh(T::ONE);
    }
}
