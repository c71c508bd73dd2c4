//! The Hessian estimate X of D. Leventhal and A. S. Lewis, *Randomized Hessian estimation and
//! directional search*, 2011, and directions from N(0, X⁻¹).
//!
//! X is often indefinite. Clipping its eigenvalues would take an eigendecomposition in each step, so
//! only the sampling is repaired: with X = LDLᵀ, directions come from L|D|Lᵀ.

use super::Pursuit;
use super::directions::Directions;
use crate::api::error::MetricError;
use crate::math::factor::{Factor, Lineage, Matrix, set_diagonal};
use crate::math::float::Float;
use crate::math::random::Random;
use crate::math::vector;
use crate::method::rounds::Rounds;
use crate::snapshot::{Extent, Reader, Stored, Word, Writer, is_finite};
use crate::tuning::published::*;

#[derive(Clone, Debug)]
pub struct Hessian<T, const N: usize> {
    /// X on and above the diagonal, and L below it.
    entries: Matrix<T, N>,
    /// D, kept away from zero.
    pivots: [T; N],
    /// False while X is the identity, which has no units of cost.
    scaled: bool,
    on_demand: bool,
    /// Measured curvatures that agreed with X, running.
    agreements: u32,
}

impl<T: Float, const N: usize> Hessian<T, N> {
    fn entry(&self, i: usize, j: usize) -> T {
        self.entries[i.min(j).min(N - 1)][i.max(j).min(N - 1)]
    }

    fn estimate(&self) -> Option<Matrix<T, N>> {
        self.scaled.then(|| core::array::from_fn(|i| core::array::from_fn(|j| self.entry(i, j))))
    }

    /// vᵀXv
    fn curvature_along(&self, v: &[T; N]) -> T {
        (0..N).fold(T::ZERO, |sum, i| {
            let beside = (i + 1..N).fold(T::ZERO, |sum, j| sum + self.entries[i][j] * v[j]);
            sum + v[i] * (self.entries[i][i] * v[i] + beside + beside)
        })
    }

    fn largest_diagonal(&self) -> T {
        (0..N).fold(T::ZERO, |largest, i| self.entries[i][i].abs().at_least(largest))
    }

    /// X = LDLᵀ, in O(N³).
    fn factorize(&mut self) {
        let floor = (self.largest_diagonal() * T::EPSILON.times(PIVOT_ROUNDINGS)).at_least(T::TINY);
        for j in 0..N {
            for i in j..N {
                let known = |sum: T, k: usize| {
                    sum + self.entries[i][k] * self.pivots[k] * self.entries[j][k]
                };
                let rest = self.entries[j][i] - (0..j).fold(T::ZERO, known);
                if i == j {
                    self.pivots[j] = rest.abs().at_least(floor).with_sign_of(rest);
                } else {
                    self.entries[i][j] = rest / self.pivots[j];
                }
            }
        }
    }

    /// L⁻ᵀ|D/`scale`|^(−½)·`weights`, whose covariance is `scale`·(L|D|Lᵀ)⁻¹ for white weights.
    fn colour(&self, mut weights: [T; N], scale: T) -> [T; N] {
        for j in (0..N).rev() {
            let known = (j + 1..N).fold(T::ZERO, |sum, i| sum + self.entries[i][j] * weights[i]);
            weights[j] = weights[j] * (scale / self.pivots[j].abs()).sqrt() - known;
        }
        weights
    }

    fn agrees(&self, unit: &[T; N], curvature: T) -> bool {
        let ratio = curvature / self.curvature_along(unit);
        ratio > T::of(1.0 / AGREEMENT) && ratio < T::of(AGREEMENT)
    }
}

impl<T: Float, const N: usize> Directions<T, N> for Hessian<T, N> {
    const EMPTY: Self = Self {
        entries: [[T::ZERO; N]; N],
        pivots: [T::ZERO; N],
        scaled: false,
        on_demand: false,
        agreements: 0,
    };

    fn reset(&mut self, dimension: usize) {
        set_diagonal(&mut self.entries, dimension, T::ONE);
        self.factorize();
        (self.scaled, self.agreements) = (false, 0);
    }

    fn learns_on_demand(&self) -> bool {
        self.on_demand
    }

    fn set_learn_on_demand(&mut self, on_demand: bool) {
        self.on_demand = on_demand;
    }

    fn inherit(&mut self, lineage: &Lineage<T, N>, [_, dimension]: [usize; 2]) {
        let (old, usual) = (self.clone(), self.largest_diagonal().at_least(T::TINY));
        for i in 0..N {
            for j in i..N {
                self.entries[i][j] = match lineage[i].zip(lineage[j]) {
                    Some(((a, rate_a), (b, rate_b))) => {
                        (old.entry(a, b) / rate_a / rate_b).capped(T::HUGE)
                    }
                    None if i == j && i < dimension => usual,
                    None => T::ZERO,
                };
            }
        }
        self.factorize();
    }

    fn draw(&self, random: &mut Random, dimension: usize) -> [T; N] {
        self.colour(random.gaussian(dimension), self.largest_diagonal())
    }

    fn wants_curvature(&self, dimension: usize) -> bool {
        !self.on_demand || (self.agreements as usize) < 2 * (dimension + SPARE_LINES)
    }

    /// X ← X + (c − vᵀXv)·vvᵀ
    fn learn(&mut self, unit: &[T; N], curvature: T, dimension: usize) {
        if !self.scaled && curvature.abs().is_positive_normal() {
            set_diagonal(&mut self.entries, dimension, curvature.abs());
            self.scaled = true;
        }
        self.notice(unit, curvature);
        let correction = curvature - self.curvature_along(unit);
        let largest = (0..N)
            .fold(T::ZERO, |most, i| vector::largest_of(&self.entries[i][i..]).at_least(most));
        // A restored `unit` may have any length.
        let largest_change = correction.abs() * vector::dot(unit, unit);
        if self.scaled && (largest + largest_change).times(2.0).is_finite() {
            for i in 0..N {
                for j in i..N {
                    self.entries[i][j] += correction * unit[i] * unit[j];
                }
            }
        }
        self.factorize();
    }

    fn notice(&mut self, unit: &[T; N], curvature: T) {
        if self.on_demand {
            let agrees = self.agrees(unit, curvature);
            self.agreements = if agrees { self.agreements.saturating_add(1) } else { 0 };
        }
    }

    fn set_metric(&mut self, metric: &Matrix<T, N>, dimension: usize) -> Result<(), MetricError> {
        let inverse = Factor::invert(metric, dimension).ok_or(MetricError::NotPositiveDefinite)?;
        if !inverse.as_flattened().iter().all(is_finite) {
            return Err(MetricError::NotFinite);
        }
        self.entries = inverse;
        self.factorize();
        (self.scaled, self.agreements) = (true, 0);
        Ok(())
    }

    fn metric(&self, dimension: usize) -> Option<Matrix<T, N>> {
        let scale = self.largest_diagonal();
        let factor = Factor::from_images(dimension, |axis| self.colour(axis, scale));
        self.scaled.then(|| factor.metric(T::ONE / scale))
    }
}

impl<T: Float, const N: usize> Rounds<T, N, Pursuit<T, Hessian<T, N>>> {
    /// X itself, in coordinates, once it has been measured or given.
    pub fn hessian(&self) -> Option<Matrix<T, N>> {
        self.strategy.directions.estimate()
    }
}

/// The upper triangle of X; L and D follow from it.
impl<T: Float, const N: usize> Stored for Hessian<T, N> {
    const STORED_SIZE: usize = N * (N + 1) / 2 * T::SIZE + 2 * bool::SIZE + u32::SIZE;

    fn write(&self, writer: &mut Writer<'_>) {
        for (i, row) in self.entries.iter().enumerate() {
            row.iter().skip(i).for_each(|&entry| writer.put(entry));
        }
        [self.scaled, self.on_demand].write(writer);
        writer.put(self.agreements);
    }

    fn read(&mut self, reader: &mut Reader<'_>) {
        let mut rows = self.entries.iter_mut().enumerate();
        for stored in (1..=reader.count(Extent::N)).rev() {
            let row = rows.next().and_then(|(i, row)| row.get_mut(i..)).unwrap_or_default();
            reader.each(stored, T::SIZE, row, |reader, entry| reader.checked(entry, is_finite));
        }
        rows.for_each(|(_, row)| reader.store(row, [T::ZERO; N]));
        self.scaled.read(reader);
        self.on_demand.read(reader);
        self.agreements.read(reader);
        self.factorize();
    }
}
