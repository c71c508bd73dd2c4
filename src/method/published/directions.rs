//! Where a pursuit's directions come from.

use core::fmt::Debug;

use crate::api::error::MetricError;
use crate::math::factor::{Factor, Matrix};
use crate::math::float::Float;
use crate::math::random::Random;
use crate::math::vector;
use crate::method::FixedMetric;
use crate::method::strategy::HoldsMetric;
use crate::method::walker::Cursor;
use crate::snapshot::{Reader, Stored, Writer};

pub(crate) trait Directions<T: Float, const N: usize>:
    Stored + Clone + Debug + Send + Sync
{
    const EMPTY: Self;

    fn reset(&mut self, _dimension: usize, _learn_on_demand: bool) {}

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

    fn reset(&mut self, dimension: usize, _learn_on_demand: bool) {
        self.set_identity(dimension);
    }

    fn draw(&self, random: &mut Random, dimension: usize) -> [T; N] {
        self.apply(&random.gaussian(dimension))
    }
}

impl HoldsMetric for FixedMetric {
    fn set_metric<T: Float, const N: usize>(
        pursuit: &mut Self::Strategy<T, N>,
        _cursor: &mut Cursor<T, N>,
        metric: &Matrix<T, N>,
        dimension: usize,
    ) -> Result<(), MetricError> {
        pursuit.directions.set_shape(metric, dimension).map(|_| ())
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
