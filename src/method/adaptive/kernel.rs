//! The covariance of a reading between two points, beyond its level and slope:
//!
//! k(u, v) = round·|u|²|v|² + twist·(u·v)² + cubic·(u·v)³
//!
//! An offset u is from the centre, in the metric, and 1 long at the edge of the trust region.

use super::prior::{Prior, Term, Terms, jitter};
use crate::math::*;

/// This share of the noise counts toward the scale of the readings.
const NOISE_IN_SCALE: f32 = 0.2;
/// The Hessian is never surer than this beside its mean: as a whole, and in each entry.
const ROUND_FLOOR: f32 = 0.44;
const TWIST_FLOOR: f32 = 0.15;
/// Each higher term is at least this share of the one before.
const CUBIC_FLOOR: f32 = 0.12;
const TAIL_FLOOR: f32 = 0.02;
/// The slope's prior is this many times its last size.
const SLOPE_PRIOR: f32 = 12.0;
/// While tracking, the terms of time are at least this share of the noise.
const DRIFT_FLOOR: f32 = 0.03;
/// The slope on an earlier plant differs by this share, and its level by this many scales.
const OTHER_SLOPE: f32 = 0.1;
const OTHER_LEVEL: f32 = 10.0;

stored! {
    /// Variances of readings that have been divided by `scale`.
    pub struct Kernel<T> {
        scratch {
            scale: T,
            bend: T,
            round: T,
            slope: T,
            variances: Terms<T>,
        }
    }
}

impl<T: Float> Kernel<T> {
    getters! { scale: T, round: T, slope: T }
    getters! { &variances: Terms<T> }

    /// No noise is below the readings' `rounding`.
    pub fn new(prior: &Prior<T>, rounding: T, count: T, is_tracking: bool) -> Self {
        let noise = prior.size(Term::Noise).at_least(rounding);
        let scale = prior.slope() / count.sqrt() + prior.bend() + prior.size(Term::Twist);
        let scale = (scale + noise.times(NOISE_IN_SCALE)).within(T::TINY, T::HUGE);
        let share = |size: T| (size / scale).at_most(T::of(1e6)).squared();
        let mut variances = *prior.sizes();
        variances.iter_mut().for_each(|size| *size = share(*size));
        let [twist, cubic, tail, sway, drift, own, rise] = &mut variances;
        let bend = prior.bend() / scale;
        *twist += bend.times(TWIST_FLOOR).squared() + jitter::<T>() * share(prior.slope());
        *cubic += twist.times(CUBIC_FLOOR * CUBIC_FLOOR);
        *tail += cubic.times(TAIL_FLOOR * TAIL_FLOOR);
        (*own, *rise) = (share(noise), prior.size(Term::Rise).squared());
        for timed in [sway, drift] {
            *timed =
                if is_tracking { *timed + own.times(DRIFT_FLOOR * DRIFT_FLOOR) } else { T::ZERO };
        }
        let slope = (T::ONE + share(prior.whole_slope())).times(SLOPE_PRIOR * SLOPE_PRIOR);
        Self { scale, bend, round: bend.times(ROUND_FLOOR).squared() + *twist, slope, variances }
    }

    /// The Hessian's prior mean, and the variances of that and of the slope.
    pub fn bend(&self) -> T {
        self.bend
    }

    pub fn variance(&self, term: Term) -> T {
        self.variances[term as usize]
    }

    /// From u·v, and |u|²|v|².
    #[inline(always)]
    pub fn between(&self, inner: T, squares: T) -> T {
        self.round * squares
            + inner * inner * (self.variance(Term::Twist) + inner * self.variance(Term::Cubic))
    }

    /// What two points of these ages share on a moving plant, or on the same earlier one.
    #[inline(never)]
    pub fn across_time(&self, inner: T, ages: [T; 2], shares_old_plant: bool) -> T {
        let moving =
            ageing(ages) * (self.variance(Term::Drift) + self.variance(Term::Sway) * inner);
        let other = T::of(OTHER_LEVEL * OTHER_LEVEL) + inner.times(OTHER_SLOPE * OTHER_SLOPE);
        if shares_old_plant { moving + other } else { moving }
    }

    /// Of a point at this squared distance: with itself, and what no other point shares.
    #[inline(never)]
    pub fn own(&self, square: T) -> (T, T) {
        let (shared, jitter) = (self.between(square, square * square), jitter::<T>());
        (
            shared,
            self.variance(Term::Tail) * square.squared().squared()
                + jitter * (shared + square + jitter),
        )
    }

    /// Of one reading, whose rise above the centre has this square.
    pub fn scatter(&self, apart: T) -> T {
        self.variance(Term::Noise) + self.variance(Term::Rise) * apart
    }
}

/// A trend that itself wanders, seen from the present.
#[inline(always)]
pub fn ageing<T: Float>([a, b]: [T; 2]) -> T {
    a * b * (T::ONE + if a < b { a } else { b })
}
