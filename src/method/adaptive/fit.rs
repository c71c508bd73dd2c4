//! Gaussian-process regression of one reading on the remembered points. Readings are taken from the
//! centre's and divided by the prior's scale, so that neither their offset nor their unit matters.

use core::ops::Range;

use super::surface::{Prior, Surface, TERMS, Term, jitter};
use crate::math::dense::add_square;
use crate::math::factor::{Matrix, set_diagonal};
use crate::math::float::Float;
use crate::math::root::Root;
use crate::math::slots::Slots;
use crate::math::vector::{add_scaled, dot};
use crate::tuning::model::{OTHER_LEVEL, WILD};

/// A remembered point, or an open query, as the regression sees it.
#[derive(Clone, Copy, Debug)]
pub struct Site<T, const N: usize> {
    /// From the centre, and its squared length.
    pub offset: [T; N],
    pub square: T,
    pub age: T,
    pub count: T,
    /// Its index in the memory.
    pub spot: u32,
    /// How many plants ago it was measured.
    pub plants_ago: u16,
    // The rest is of the surface that was last fitted.
    /// The squared distance of its reading from the centre's.
    pub apart: T,
    /// The sum of squares of its repeats.
    pub scatter: T,
    /// The variance added since the others cannot explain it.
    pub wild: T,
    /// Its entry on the diagonal of the inverse covariance.
    pub precision: T,
}

/// What all surfaces share: the sites, and room for one factorization.
#[derive(Clone, Debug)]
pub struct Frame<T, const N: usize, const K: usize> {
    /// Those that have readings, and then the open queries.
    pub sites: Slots<Site<T, N>, N, K>,
    pub told: usize,
    pub all: usize,
    pub dimension: usize,
    pub root: Root<T, N, K>,
}

/// A fitted surface. Residuals share one, so it has `D` outputs.
#[derive(Clone, Debug)]
pub struct Fit<T, const N: usize, const K: usize, const D: usize> {
    pub prior: Prior<T>,
    /// The centre's readings.
    pub base: [T; D],
    /// Each site's readings, until `solve` multiplies them by the inverse covariance.
    pub weights: Slots<[T; D], N, K>,
    pub slopes: [[T; N]; D],
}

impl<T: Float, const N: usize> Site<T, N> {
    pub const EMPTY: Self = Self {
        offset: [T::ZERO; N],
        square: T::ZERO,
        age: T::ZERO,
        count: T::ZERO,
        spot: 0,
        plants_ago: 0,
        apart: T::ZERO,
        scatter: T::ZERO,
        wild: T::ZERO,
        precision: T::ZERO,
    };

    /// The part of its variance that repeats would lessen.
    pub fn noise(&self, prior: &Prior<T>) -> T {
        prior.scatter(self.apart) / self.count
    }

    /// What it shares with `other` of a smooth drift of the level, and of a random walk of the slope.
    #[inline(always)]
    fn shared_past(&self, other: &Self, inner: T) -> (T, T) {
        let (near, far) = (self.age.at_most(other.age), self.age.at_least(other.age));
        (near * near * (far.half() - near.times(1.0 / 6.0)), near * inner)
    }
}

impl<T: Float, const N: usize, const K: usize> Frame<T, N, K> {
    pub const EMPTY: Self = Self {
        sites: Slots::filled(Site::EMPTY),
        told: 0,
        all: 0,
        dimension: 0,
        root: Root::EMPTY,
    };

    pub fn told(&self) -> impl Iterator<Item = &Site<T, N>> + Clone {
        self.sites.first(self.told)
    }

    #[inline(never)]
    pub fn factorize(&mut self, prior: &Prior<T>) {
        let (sites, all, is_moving) = (&self.sites, self.all, prior.of(Term::Drift) > T::ZERO);
        self.root.factorize(all, jitter::<T>().half(), |i, row| {
            let site = &sites[i];
            covariances(prior, (&site.offset, sites), i..all, row);
            if is_moving || site.plants_ago > 0 {
                row.each_with(sites, i..all, |entry, other| {
                    let inner = dot(&site.offset, &other.offset);
                    let (level, slope) = site.shared_past(other, inner);
                    *entry += prior.of(Term::Drift) * level
                        + prior.of(Term::Sway) * slope
                        + prior.trend * site.age * other.age;
                    if site.plants_ago > 0 && site.plants_ago == other.plants_ago {
                        *entry += T::of(OTHER_LEVEL * OTHER_LEVEL) + prior.other_slope * inner;
                    }
                });
            }
            row[i] = row[i] * (T::ONE + jitter())
                + site.noise(prior)
                + prior.tail(site.square)
                + site.wild;
        });
        self.sites.each_with(&self.root.precisions(self.told), 0..self.told, |site, &precision| {
            site.precision = precision
        });
    }

    /// The covariances of the true value at `offset` with the sites.
    pub fn column(&self, prior: &Prior<T>, offset: &[T; N]) -> Slots<T, N, K> {
        let mut column = Slots::ZERO;
        covariances(prior, (offset, &self.sites), 0..self.all, &mut column);
        column
    }

    /// The variance of the true value at `offset`, for the prior that was last factorized.
    #[inline(never)]
    pub fn variance(&self, prior: &Prior<T>, offset: &[T; N]) -> T {
        let square = dot(offset, offset);
        let (own, explained) = (
            prior.kernel(square, square, square),
            self.root.explained(&self.column(prior, offset), self.all),
        );
        (own - explained).at_least(T::ZERO) + own * jitter() + prior.tail(square)
    }

    /// Finds how the slope depends on each site's reading, and the slope's `covariance`.
    #[inline(never)]
    pub fn pulls(
        &self,
        prior: &Prior<T>,
        pulls: &mut Slots<[T; N], N, K>,
        covariance: &mut Matrix<T, N>,
    ) {
        pulls.each_with(&self.sites, 0..self.all, |pull, site| {
            *pull = site.offset.map(|entry| entry * prior.slope)
        });
        self.root.whiten(pulls, self.all);
        set_diagonal(covariance, self.dimension, prior.slope);
        pulls
            .first(self.all)
            .for_each(|pull| add_square(covariance, -T::ONE, pull, self.dimension));
        self.root.colour(pulls, self.all);
    }
}

#[inline(never)]
fn covariances<T: Float, const N: usize, const K: usize>(
    prior: &Prior<T>,
    (offset, sites): (&[T; N], &Slots<Site<T, N>, N, K>),
    range: Range<usize>,
    column: &mut Slots<T, N, K>,
) {
    let (prior, offset, square) = (*prior, *offset, dot(offset, offset));
    column.each_with(sites, range, |entry, site| {
        *entry = prior.kernel(dot(&offset, &site.offset), square, site.square)
    });
}

impl<T: Float, const N: usize, const K: usize, const D: usize> Fit<T, N, K, D> {
    pub const EMPTY: Self = Self {
        prior: Prior::EMPTY,
        base: [T::ZERO; D],
        weights: Slots::filled([T::ZERO; D]),
        slopes: [[T::ZERO; N]; D],
    };

    /// A reading that does not vary has no scale, and stays at its base.
    pub fn varies(&self) -> bool {
        D > 0 && self.prior.scale > T::ZERO
    }

    #[inline(never)]
    pub fn solve(&mut self, frame: &Frame<T, N, K>) {
        frame.root.whiten(&mut self.weights, frame.told);
        frame.root.colour(&mut self.weights, frame.told);
        self.slopes.as_flattened_mut().fill(T::ZERO);
        for (site, weights) in frame.told().zip(self.weights.first(frame.told)) {
            for (slope, &weight) in
                self.slopes.iter_mut().zip(weights).filter(|(_, weight)| **weight != T::ZERO)
            {
                add_scaled(slope, weight * self.prior.slope, &site.offset);
            }
        }
    }

    /// The expected readings at `offset`, above the base and in scales.
    #[inline(never)]
    pub fn mean(&self, frame: &Frame<T, N, K>, offset: &[T; N]) -> [T; D] {
        let mut mean = [T::ZERO; D];
        if self.varies() {
            mean.iter_mut()
                .take(1)
                .for_each(|mean| *mean = (self.prior.bend * dot(offset, offset)).half());
            let column = frame.column(&self.prior, offset);
            let sum = self
                .weights
                .weighted_sum(&column, 0..frame.told, |weights, &entry| (weights, entry));
            add_scaled(&mut mean, T::ONE, &sum);
        }
        mean
    }

    /// The variance that the `index`-th site should be given, by its leave-one-out error, so that it
    /// counts for no more than `WILD` deviations.
    pub fn wildness(&self, frame: &Frame<T, N, K>, index: usize) -> T {
        let (site, weights) = (&frame.sites[index], &self.weights[index]);
        let expected = (T::ONE / site.precision - site.wild).at_least(T::ZERO);
        let unit = T::ONE / site.precision.times(WILD);
        (dot(weights, weights) * unit * unit - expected).at_least(T::ZERO)
    }

    /// Has `surface` learn from this fit, which must be the last that was factorized.
    #[inline(never)]
    pub fn teach(&self, surface: &mut Surface<T>, frame: &Frame<T, N, K>) {
        let (mut explained, mut due, mut inverse) =
            ([T::ZERO; TERMS], [T::ZERO; TERMS], Slots::ZERO);
        let is_moving = self.prior.of(Term::Drift) > T::ZERO;
        for (i, site) in frame.told().enumerate() {
            frame.root.inverse_row(i, frame.told, &mut inverse);
            let weights = &self.weights[i];
            let mut add = |term: Term, part: T, both: T, inverse: T| {
                explained[term as usize] += part * both;
                due[term as usize] += part * inverse;
            };
            let mut add_pair = |other: &Site<T, N>, both: T, inverse: T| {
                let inner = dot(&site.offset, &other.offset);
                add(Term::Twist, inner * inner, both, inverse);
                add(Term::Cubic, inner * inner * inner, both, inverse);
                if is_moving {
                    let (level, slope) = site.shared_past(other, inner);
                    add(Term::Drift, level, both, inverse);
                    add(Term::Sway, slope, both, inverse);
                }
            };
            let others = frame.sites.parts(0..i).into_iter().zip(self.weights.parts(0..i));
            for ((others, theirs), inverses) in others.zip(inverse.parts(0..i)) {
                for ((other, theirs), &inverse) in others.iter().zip(theirs).zip(inverses) {
                    add_pair(other, dot(weights, theirs).times(2.0), inverse.times(2.0));
                }
            }
            add_pair(site, dot(weights, weights), site.precision);
            let (own, variance) = (dot(weights, weights), self.prior.scatter(site.apart));
            add(Term::Tail, site.square.squared().squared(), own, site.precision);
            for (term, part) in [(Term::Rise, site.apart), (Term::Noise, T::ONE)] {
                add(term, part / site.count, own, site.precision);
                if site.scatter > T::ZERO && site.wild == T::ZERO {
                    add(term, part / variance, site.scatter / variance, site.count - T::ONE);
                }
            }
        }
        surface.learn(&self.prior, explained, due);
        let steepness =
            self.slopes.iter().fold(T::ZERO, |sum, slope| sum + dot(slope, slope)).sqrt();
        surface.steepness =
            (steepness.at_most(self.prior.slope) * self.prior.scale).within(T::TINY, T::HUGE);
    }

    /// Adds `weight` times the Hessian of the first output.
    pub fn add_hessian(&self, frame: &Frame<T, N, K>, weight: T, hessian: &mut Matrix<T, N>) {
        let mut round = self.prior.bend;
        for (site, weights) in frame.told().zip(self.weights.first(frame.told)) {
            let twice = weights.first().map_or(T::ZERO, |&weight| weight + weight);
            round += twice * self.prior.round * site.square;
            add_square(
                hessian,
                weight * twice * self.prior.of(Term::Twist),
                &site.offset,
                frame.dimension,
            );
        }
        (0..frame.dimension.min(N)).for_each(|i| hessian[i][i] += weight * round);
    }
}
