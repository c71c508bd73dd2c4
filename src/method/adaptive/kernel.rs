//! The covariance of a reading between two points, beyond its level and slope:
//!
//! k(u, v) = round·|u|²|v|² + twist·(u·v)² + cubic·(u·v)³
//!
//! An offset u is from the centre, in the metric, and 1 long at the edge of the trust region.

use super::*;

/// This share of the noise counts toward the scale of the readings.
const NOISE_IN_SCALE: f32 = 0.2;
/// The Hessian as a whole is never surer than this beside its mean.
const ROUND_FLOOR: f32 = 0.44;
/// The tail is at least this share of the cubic.
const TAIL_FLOOR: f32 = 0.02;
/// The prior of the slope, of a moving plant's trend and of an earlier plant's level, in scales.
const VAGUE: f32 = 12.0;
/// The slope on an earlier plant differs by this share.
const OTHER_SLOPE: f32 = 0.1;
/// While tracking, the terms of time are at least this share of the scale.
const DRIFT_FLOOR: f32 = 0.05;

stored! {
    /// Where and when a reading is taken.
    #[derive(Copy)]
    pub struct Site<T, const N> {
        scratch {
            /// It has failed, has no readings or is too far, and takes no part.
            pub is_void: bool,
            pub plant: u16,
            pub age: T,
            pub square: T,
            pub offset: [T; N],
        }
    }
}

impl<T: Float, const N: usize> Site<T, N> {
    /// How much two readings share on a moving plant, whose trend itself wanders.
    #[inline(always)]
    pub fn ageing(&self, other: &Self) -> T {
        self.age * other.age * (T::ONE + if self.age < other.age { self.age } else { other.age })
    }
}

stored! {
    /// Variances of readings that have been divided by `scale`.
    pub struct Kernel<T> {
        scratch {
            scale: T,
            /// The mean of the Hessian's diagonal.
            bend: T,
            round: T,
            slope: T,
            variances: Terms<T>,
        }
    }
}

impl<T: Float> Kernel<T> {
    getters! { scale: T, bend: T, round: T, slope: T, variances: &Terms<T> }

    /// No noise is below the readings' `rounding`. The plant `moves` while tracking, and
    /// a full memory of noisy readings `is_ample`.
    pub fn set(&mut self, prior: &Prior<T>, rounding: T, count: T, [moves, is_ample]: [bool; 2]) {
        let noise = prior.size(Term::Noise).at_least(rounding);
        let scale = prior.slope() / count.sqrt() + prior.bend() + prior.size(Term::Twist);
        let scale = (scale + noise.times(NOISE_IN_SCALE)).within(T::TINY, T::HUGE);
        let share = |size: T| (size / scale).at_most(T::of(1e6)).squared();
        self.variances.iter_mut().zip(prior.terms()).for_each(|(own, &size)| *own = share(size));
        (self.scale, self.bend) = (scale, prior.bend() / scale);
        let [twist, cubic, sway, drift, tail, own, rise] = &mut self.variances;
        *twist += self.bend.times(TERM_FLOOR).squared() + jitter::<T>() * share(prior.slope());
        *cubic += twist.times(TERM_FLOOR * TERM_FLOOR);
        *tail += cubic.times(TAIL_FLOOR * TAIL_FLOOR);
        (*own, *rise) = (share(noise), prior.size(Term::Rise).squared());
        let timed = |own: T| (own + T::of(DRIFT_FLOOR * DRIFT_FLOOR)) * T::count(moves);
        (*sway, *drift) = (timed(*sway), timed(*drift));
        self.slope = (T::ONE + share(prior.whole_slope())).times(VAGUE * VAGUE);
        // A residual has no mean curvature to go by, and a wrong one would shift its level.
        let round = if self.bend == T::ZERO && is_ample { VAGUE * VAGUE } else { 1.0 };
        self.round = self.bend.times(ROUND_FLOOR).squared() + twist.times(round);
    }

    pub fn variance(&self, term: Term) -> T {
        self.variances[term as usize]
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn between<const N: usize>(&self, a: &Site<T, N>, b: &Site<T, N>) -> T {
        let (mut inner, of) = (T::ZERO, |term| self.variance(term));
        unrolled(N, |i| inner += a.offset[i] * b.offset[i]);
        let mut sum = self.round * a.square * b.square;
        sum += inner * inner * (of(Term::Twist) + of(Term::Cubic) * inner);
        if a.age > T::ZERO {
            sum += (a.age * b.age).times(VAGUE * VAGUE);
            sum += a.ageing(b) * (of(Term::Drift) + of(Term::Sway) * inner);
        }
        if a.plant > 0 && a.plant == b.plant {
            sum += T::of(VAGUE * VAGUE) + inner.times(OTHER_SLOPE * OTHER_SLOPE);
        }
        sum
    }

    /// What no other point shares with this one.
    pub fn own<const N: usize>(&self, site: &Site<T, N>) -> T {
        let rounding = jitter::<T>() * (self.between(site, site) + site.square + jitter());
        self.variance(Term::Tail) * site.square.squared().squared() + rounding
    }

    /// Of one reading, whose rise above the centre has this square.
    pub fn scatter(&self, apart: T) -> T {
        self.variance(Term::Noise) + self.variance(Term::Rise) * apart
    }
}
