//! Where a pursuit's directions come from.

use core::fmt::Debug;

use crate::api::error::MetricError;
use crate::math::factor::{Factor, Lineage, Matrix};
use crate::math::float::Float;
use crate::math::random::Random;
use crate::math::vector;
use crate::method::rounds::Context;
use crate::method::rounds::walker::Walker;
use crate::snapshot::{Reader, Stored, Writer};
use crate::tuning::probe::NEAR_ROW;

pub(crate) trait Directions<T: Float, const N: usize>:
    Stored + Clone + Debug + Send + Sync
{
    const EMPTY: Self;

    fn reset(&mut self, _dimension: usize) {}

    fn learns_on_demand(&self) -> bool {
        false
    }

    fn set_learn_on_demand(&mut self, _on_demand: bool) {}

    /// Restates the metric for other declarations, from the old dimension to the new.
    fn inherit(&mut self, _lineage: &Lineage<T, N>, _dimensions: [usize; 2]) {}

    /// A vector of any length.
    fn draw(&self, random: &mut Random, dimension: usize) -> [T; N];

    /// Whether to spend two evaluations on the curvature along a uniform direction, before a line.
    fn wants_curvature(&self, _dimension: usize) -> bool {
        false
    }

    /// Takes the curvature that was wanted.
    fn learn(&mut self, _unit: &[T; N], _curvature: T, _dimension: usize) {}

    /// Takes the curvature that a line search met.
    fn notice(&mut self, _unit: &[T; N], _curvature: T) {}

    fn metric(&self, _dimension: usize) -> Option<Matrix<T, N>> {
        None
    }

    fn set_metric(&mut self, _metric: &Matrix<T, N>, _dimension: usize) -> Result<(), MetricError> {
        Ok(())
    }
}

/// N(0, I).
#[derive(Clone, Debug)]
pub struct Uniform;

impl<T: Float, const N: usize> Directions<T, N> for Uniform {
    const EMPTY: Self = Self;

    fn draw(&self, random: &mut Random, dimension: usize) -> [T; N] {
        random.gaussian(dimension)
    }
}

impl Stored for Uniform {
    const STORED_SIZE: usize = 0;

    fn write(&self, _writer: &mut Writer<'_>) {}

    fn read(&mut self, _reader: &mut Reader<'_>) {}
}

/// N(0, AAᵀ).
impl<T: Float, const N: usize> Directions<T, N> for Factor<T, N> {
    const EMPTY: Self = Factor::EMPTY;

    fn reset(&mut self, dimension: usize) {
        self.set_identity(dimension);
    }

    fn inherit(&mut self, lineage: &Lineage<T, N>, [old, new]: [usize; 2]) {
        Factor::inherit(self, lineage, old, new);
    }

    fn draw(&self, random: &mut Random, dimension: usize) -> [T; N] {
        self.apply(&random.gaussian(dimension))
    }

    fn set_metric(&mut self, metric: &Matrix<T, N>, dimension: usize) -> Result<(), MetricError> {
        self.set_shape(metric, dimension).map(drop).ok_or(MetricError::NotPositiveDefinite)
    }
}

/// A unit vector from `directions`, or a uniform one if the metric is too extreme to give one.
pub fn draw_unit<T: Float, const N: usize>(
    directions: &impl Directions<T, N>,
    random: &mut Random,
    dimension: usize,
) -> [T; N] {
    let mut direction = directions.draw(random, dimension);
    if vector::normalize(&mut direction).is_some() { direction } else { random.unit(dimension) }
}

/// Drops the parts of the walker's direction that a bound would stop within a short way, so that
/// the line slides along those bounds. One of them, drawn at random, is kept and turned inward.
#[inline(never)]
pub fn slide<T: Float, const N: usize>(walker: &mut Walker<T, N>, context: &Context<'_, T, N>) {
    if !context.space.has_bounds() {
        return;
    }
    let (near, axes) = (walker.reach().times(NEAR_ROW), context.space.free());
    let released = walker.random.index(axes.len());
    let parts = axes.iter().zip(&walker.position).zip(&mut walker.aim.direction);
    for (index, ((axis, &coordinate), rate)) in parts.enumerate() {
        let (below, above) = (coordinate - axis.range().0, axis.range().1 - coordinate);
        if below.at_most(above) < near * rate.abs() {
            *rate = if index != released {
                T::ZERO
            } else if below.at_most(above) == T::ZERO {
                rate.abs().with_sign_of(above - below)
            } else {
                *rate
            };
        }
    }
}
