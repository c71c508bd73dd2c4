//! Each residual, each limit and the cost is a plane through the centre. All see the same points,
//! so they share one covariance, and a Kalman filter learns them with no stored points.
//!
//! The covariance is in units of the residuals' curvature, which so cancels out. Lengths are in steps.

use super::Fit;
use crate::math::factor::{Lineage, Matrix};
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::method::adaptive::basis::Riders;
use crate::method::adaptive::guard::Guard;
use crate::sampler::Observation;
use crate::snapshot::stored;
use crate::tuning::fit::*;

/// The residuals' planes.
#[derive(Clone, Debug)]
pub struct Model<T, const N: usize, const R: usize> {
    pub slopes: [[T; N]; R],
    /// At the centre. While other gaits have the run, the first is the total that they began with.
    pub levels: [T; R],
}

stored!(Model<T; N, R> { slopes: [[T; N]; R], levels: [T; R] });

impl<T: Float, const N: usize, const R: usize> Model<T, N, R> {
    pub const EMPTY: Self = Self { slopes: [[T::ZERO; N]; R], levels: [T::ZERO; R] };

    pub fn clear(&mut self) {
        self.slopes.as_flattened_mut().fill(T::ZERO);
        self.levels.fill(T::ZERO);
    }

    pub fn inherit(&mut self, lineage: &Lineage<T, N>) {
        for slopes in &mut self.slopes {
            let old = *slopes;
            *slopes =
                lineage.map(|from| from.map_or(T::ZERO, |(i, rate)| old[i.min(N - 1)] / rate));
        }
    }

    /// Σ level²
    pub fn squares(&self) -> T {
        dot(&self.levels, &self.levels)
    }

    /// The root of the sum of all squared slopes.
    #[inline(never)]
    pub fn steepness(&self) -> T {
        self.slopes.iter().fold(T::ZERO, |sum, slopes| sum + dot(slopes, slopes)).sqrt()
    }

    /// The residuals that are not just padding; at least 1.
    pub fn count(&self) -> T {
        T::count(self.levels.iter().filter(|&&level| level != T::ZERO).count().max(1))
    }
}

/// All the planes and their covariance. Beside the residuals' own they live in storage that the
/// other gaits need for other things, so that without residuals they cost nothing.
pub struct Planes<'a, T, const N: usize, const R: usize, const L: usize> {
    pub fit: &'a mut Fit<T>,
    pub model: &'a mut Model<T, N, R>,
    pub cost_slopes: &'a mut [T; N],
    pub limit_slopes: &'a mut [[T; N]; L],
    /// Each holds its limit's level.
    pub guards: &'a mut [Guard<T>; L],
    /// The covariance of the slopes, and that of each slope with the level.
    pub doubt: &'a mut Matrix<T, N>,
    cross: &'a mut [T; N],
    /// Where the levels are.
    pub anchor: &'a mut [T; N],
}

impl<'a, T: Float, const N: usize, const R: usize, const L: usize> Planes<'a, T, N, R, L> {
    pub fn new(
        fit: &'a mut Fit<T>,
        model: &'a mut Model<T, N, R>,
        doubt: &'a mut Matrix<T, N>,
        riders: &'a mut Riders<T, N, L>,
        guards: &'a mut [Guard<T>; L],
    ) -> Self {
        let Riders { slopes, planes, old_slopes, path, .. } = riders;
        Self {
            fit,
            model,
            cost_slopes: slopes,
            limit_slopes: planes,
            guards,
            doubt,
            cross: old_slopes,
            anchor: path,
        }
    }

    /// Visits the level and the slopes of each plane, with its reading in `seen`.
    #[inline(never)]
    fn each(&mut self, seen: &Observation<T, R, L>, visit: &mut dyn FnMut(&mut T, &mut [T; N], T)) {
        let residuals = self.model.levels.iter_mut().zip(&mut self.model.slopes);
        for ((level, slopes), &reading) in residuals.zip(&seen.readings.residuals) {
            visit(level, slopes, reading);
        }
        visit(&mut self.fit.cost, self.cost_slopes, seen.cost);
        let limits = self.guards.iter_mut().zip(self.limit_slopes.iter_mut());
        for ((guard, slopes), &reading) in limits.zip(&seen.readings.limits) {
            visit(&mut guard.held, slopes, reading);
        }
    }

    /// Takes the levels as they were `seen`.
    pub fn set_levels(&mut self, seen: &Observation<T, R, L>) {
        self.each(seen, &mut |level, _, reading| *level = reading);
        (self.fit.level_doubt, *self.cross) = (T::ZERO, [T::ZERO; N]);
    }

    /// Takes the slopes along one axis from a probe that is `length` away on it.
    pub fn set_slopes(&mut self, axis: usize, length: T, seen: Option<&Observation<T, R, L>>) {
        let (axis, blank) =
            (axis.min(N - 1), Observation::single(&crate::sampler::Readings::EMPTY));
        let is_known = seen.is_some() && length != T::ZERO;
        self.each(seen.unwrap_or(&blank), &mut |level, slopes, reading| {
            slopes[axis.min(N - 1)] = if is_known { (reading - *level) / length } else { T::ZERO };
        });
        self.doubt[axis] = [T::ZERO; N];
        self.doubt[axis][axis] = if is_known { length } else { T::of(UNKNOWN_PROBE) };
    }

    /// Once every axis has its slopes, turns the length of each probe into a doubt.
    pub fn set_doubts(&mut self, dimension: usize) {
        let blur = self.blur();
        for (axis, row) in self.doubt.iter_mut().enumerate() {
            let length = core::mem::replace(row, [T::ZERO; N])[axis];
            if axis < dimension {
                row[axis] = (length.times(BEND).squared() + (blur / length).squared().times(1.5))
                    .at_least(T::TINY);
            }
        }
        self.fit.level_doubt = if self.is_noisy() { blur.squared().half() } else { T::ZERO };
    }

    pub fn is_noisy(&self) -> bool {
        self.fit.is_noisy()
    }

    /// The residuals' curvature, guessed from their slopes.
    pub fn curvature(&self) -> T {
        let free = (0..N).filter(|&axis| self.doubt[axis][axis] != T::ZERO).count();
        self.model.steepness().times(BEND) / T::count(free.max(1)).sqrt()
    }

    /// The noise and the rounding of the residuals, in units of their curvature.
    #[inline(never)]
    pub fn blur(&self) -> T {
        let noise = self.fit.noise + self.model.squares().sqrt() * T::EPSILON;
        let rounding = vector::largest(self.anchor).at_least(T::ONE) * T::EPSILON;
        (noise / self.curvature()).at_most(T::of(MOST_BLUR)) + rounding
    }

    /// The variance of what the planes predict at `step`, and its covariance with the level and the slopes.
    #[inline(never)]
    fn spread(&self, step: &[T; N]) -> (T, T, [T; N]) {
        let with_slopes = core::array::from_fn(|i| dot(&self.doubt[i], step) + self.cross[i]);
        let with_level = dot(self.cross, step) + self.fit.level_doubt;
        ((dot(step, &with_slopes) + with_level).at_least(T::ZERO), with_level, with_slopes)
    }

    /// The variance by which a plane misses what bends, at `step`.
    fn bend(step: &[T; N]) -> T {
        dot(step, step).times(BEND).squared()
    }

    /// The share of a miss at `step` that is put down to bending.
    pub fn bend_share(&self, step: &[T; N]) -> T {
        let bend = Self::bend(step);
        (bend / (bend + self.spread(step).0 + self.blur().squared())).at_least(T::ZERO)
    }

    /// Whether the residuals `seen` at `step` are further from the planes than doubt and noise explain.
    #[inline(never)]
    pub fn is_surprise(&self, step: &[T; N], seen: &Observation<T, R, L>) -> bool {
        let planes = self.model.levels.iter().zip(&self.model.slopes).zip(&seen.readings.residuals);
        let miss = planes.fold(T::ZERO, |sum, ((&level, slopes), &reading)| {
            sum + (reading - level - dot(slopes, step)).squared()
        });
        let expected = (self.spread(step).0 + Self::bend(step)) * self.curvature().squared()
            + self.fit.noise.squared();
        miss > expected.times(SURPRISE).times(SURPRISE)
    }

    /// Kalman's update, for what was `seen` at `step` from the centre.
    #[inline(never)]
    pub fn learn(&mut self, step: &[T; N], seen: &Observation<T, R, L>) {
        let (variance, with_level, with_slopes) = self.spread(step);
        let total =
            variance + Self::bend(step) + self.blur().squared() / T::count(seen.count.into());
        if !total.is_positive_normal() {
            return;
        }
        let (level_gain, mut gains) = (with_level / total, with_slopes);
        vector::scale(&mut gains, T::ONE / total);
        self.each(seen, &mut |level, slopes, reading| {
            let miss = reading - *level - dot(slopes, step);
            *level += miss * level_gain;
            add_scaled(slopes, miss, &gains);
        });
        for (i, row) in self.doubt.iter_mut().enumerate() {
            let before = row[i];
            add_scaled(row, -with_slopes[i], &gains);
            // What the subtraction may have lost is added back, so that the doubt stays positive.
            row[i] = row[i].at_least(T::ZERO) + before * T::EPSILON.times(DOUBT_ROUNDINGS);
        }
        add_scaled(self.cross, -with_level, &gains);
        self.fit.level_doubt = (self.fit.level_doubt - with_level * level_gain).at_least(T::ZERO);
    }

    /// Moves the levels to `position`. Every slope grows doubtful by the distance moved.
    #[inline(never)]
    pub fn move_to(&mut self, position: &[T; N], cost_curvature: T) {
        let step = vector::difference(position, self.anchor);
        let (squared, (variance, _, with_slopes)) = (dot(&step, &step), self.spread(&step));
        let blank = Observation::single(&crate::sampler::Readings::EMPTY);
        self.each(&blank, &mut |level, slopes, _| *level += dot(slopes, &step));
        self.fit.cost += (cost_curvature * squared).half();
        add_scaled(self.cost_slopes, cost_curvature, &step);
        (self.fit.level_doubt, *self.cross) = (variance + Self::bend(&step), with_slopes);
        for (i, row) in self.doubt.iter_mut().enumerate() {
            if row[i] != T::ZERO {
                row[i] += squared;
            }
        }
        *self.anchor = *position;
    }

    /// Takes what was `seen` at the centre.
    pub fn learn_levels(&mut self, seen: &Observation<T, R, L>) {
        self.learn(&[T::ZERO; N], seen);
        if !self.is_noisy() {
            self.set_levels(seen);
        }
    }

    /// The direction in which the slopes are least known, by power iteration, and their doubt there.
    #[inline(never)]
    pub fn most_doubtful(&self) -> ([T; N], T) {
        let widest = (0..N).fold(0, |best, i| {
            if self.doubt[i][i] > self.doubt[best.min(N - 1)][best.min(N - 1)] { i } else { best }
        });
        let (mut direction, mut variance) = ([T::ZERO; N], T::ZERO);
        direction[widest.min(N - 1)] = T::ONE;
        for _ in 0..POWER_ITERATIONS {
            let image: [T; N] = core::array::from_fn(|i| dot(&self.doubt[i], &direction));
            variance = vector::safe_length(&image);
            if variance.is_positive_normal() {
                direction = image.map(|entry| entry / variance);
            }
        }
        (direction, variance.sqrt())
    }

    /// The mean variance of a slope.
    pub fn mean_doubt(&self, dimension: usize) -> T {
        (0..N).fold(T::ZERO, |sum, i| sum + self.doubt[i][i]) / T::count(dimension)
    }
}
