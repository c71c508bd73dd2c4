//! What is learned about one reading as a function of the parameters, and the kernel that follows.
//!
//! Offsets are in the metric, and in spans. For two with inner product s and squared lengths q and r,
//! the kernel is level + round·q·r + slope·s + twist·s² + cubic·s³.

use crate::math::float::Float;
use crate::snapshot::word;
use crate::tuning::model::*;

/// The terms whose size is learned.
#[derive(Clone, Copy)]
pub enum Term {
    /// Each entry of the Hessian.
    Twist,
    Cubic,
    /// What a cubic misses, which grows as q⁴ and is each point's own.
    Tail,
    /// Noise in proportion to the rise above the centre.
    Rise,
    Noise,
    /// The change with time, of the level and of the slope.
    Drift,
    Sway,
}

pub const TERMS: usize = 7;

/// Sizes in the reading's unit, over one span. They are deviations, since variances would overflow.
#[derive(Clone, Copy, Debug)]
pub struct Surface<T> {
    /// The length of the slope; 0 until the reading has been seen to vary.
    pub steepness: T,
    twist: T,
    cubic: T,
    tail: T,
    /// A share, with no unit.
    rise: T,
    pub noise: T,
    pub drift: T,
    pub sway: T,
    /// Rises when points in general position read the same, and falls when they do not.
    ties: u8,
}

word!(Surface<T> { steepness: T, twist: T, cubic: T, tail: T, rise: T, noise: T, drift: T, sway: T, ties: u8 });

/// Prior variances, for readings that are divided by `scale`.
#[derive(Clone, Copy, Debug)]
pub struct Prior<T> {
    pub scale: T,
    /// The mean of the Hessian is this times the identity.
    pub bend: T,
    pub level: T,
    pub slope: T,
    /// Of the Hessian as a multiple of the identity.
    pub round: T,
    /// Of the slope that the points of an earlier plant share.
    pub other_slope: T,
    /// Of a steady change of the level with time.
    pub trend: T,
    pub terms: [T; TERMS],
}

/// What a prior depends on, beside the surface.
pub struct Setting<T> {
    pub dimension: usize,
    /// The curvature to expect, over one span squared.
    pub bend: T,
    /// The deviation of the slope's prior.
    pub slope: f32,
    /// Noise that is there whatever has been learned: rounding, and a coarse sensor's steps.
    pub least_noise: T,
    /// The least drift, as a share of what tracking allows for; 0 if the plant is steady.
    pub unrest: T,
}

/// Added to the diagonal of the covariances, as a share of it, since they are nearly singular.
pub fn jitter<T: Float>() -> T {
    T::EPSILON.times(JITTER_ROUNDINGS).at_least(T::of(LEAST_JITTER))
}

impl<T: Float> Surface<T> {
    pub const EMPTY: Self = Self {
        steepness: T::ZERO,
        twist: T::ZERO,
        cubic: T::ZERO,
        tail: T::ZERO,
        rise: T::ZERO,
        noise: T::ZERO,
        drift: T::ZERO,
        sway: T::ZERO,
        ties: 0,
    };

    pub fn varies(&self) -> bool {
        self.steepness > T::ZERO
    }

    pub fn is_coarse(&self) -> bool {
        self.ties > 0
    }

    pub fn count_tie(&mut self, has_tied: bool) {
        self.ties = if has_tied {
            self.ties.saturating_add(TIE_WEIGHT).min(MOST_TIES)
        } else {
            self.ties.saturating_sub(1)
        };
    }

    /// First sizes, from a slope and a curvature. The noise stays.
    pub fn seed(&mut self, steepness: T, bend: T) {
        let twist = bend.times(FIRST_TWIST);
        *self = Self {
            steepness,
            twist,
            cubic: twist,
            tail: bend.times(FIRST_TAIL),
            rise: T::of(FIRST_RISE),
            ..*self
        };
    }

    /// The span becomes `ratio` times as long.
    #[inline(never)]
    pub fn rescale(&mut self, ratio: T) {
        let square = ratio * ratio;
        let Self { steepness, twist, cubic, tail, sway, .. } = self;
        for (size, factor) in [
            (steepness, ratio),
            (sway, ratio),
            (twist, square),
            (cubic, square * ratio),
            (tail, square * square),
        ] {
            if *size > T::ZERO {
                *size = (*size * factor).within(T::TINY, T::HUGE.times(LARGEST_SHARE));
            }
        }
    }

    fn sizes(&mut self) -> [&mut T; TERMS] {
        [
            &mut self.twist,
            &mut self.cubic,
            &mut self.tail,
            &mut self.rise,
            &mut self.noise,
            &mut self.drift,
            &mut self.sway,
        ]
    }

    /// The learned sizes with their floors. The floors are not kept, or the sizes would only ever rise.
    #[inline(never)]
    pub fn prior(&self, setting: &Setting<T>) -> Prior<T> {
        let (root, noise) =
            (T::count(setting.dimension).sqrt(), self.noise.at_least(setting.least_noise));
        let scale =
            (self.steepness / root + setting.bend + self.twist + noise.times(NOISE_IN_SCALE))
                .within(T::TINY, T::HUGE);
        let share = |size: T| (size / scale).at_most(T::of(LARGEST_TERM)).squared();
        let (bend, steepness, floor) =
            (share(setting.bend), share(self.steepness), |share: f32| T::of(share * share));
        let twist = share(self.twist) + floor(TWIST_FLOOR) * bend + jitter::<T>() * steepness;
        let cubic = share(self.cubic) + floor(CUBIC_FLOOR) * twist;
        let tail = share(self.tail) + floor(TAIL_FLOOR) * cubic;
        let unrest = setting.unrest.squared();
        let moving = |size: T, floor: T| {
            if unrest > T::ZERO { share(size) + unrest * floor } else { T::ZERO }
        };
        let (drift, sway) = (
            moving(self.drift, floor(DRIFT_FLOOR)),
            moving(self.sway, floor(SWAY_FLOOR) * (bend + steepness)),
        );
        Prior {
            scale,
            bend: setting.bend / scale,
            level: floor(LEVEL_PRIOR) * share(noise)
                + floor(LEAST_LEVEL)
                + unrest * floor(OTHER_LEVEL),
            slope: floor(setting.slope),
            round: floor(ROUND_FLOOR) * bend + twist,
            other_slope: bend + twist + floor(OTHER_SLOPE) * steepness,
            trend: unrest * floor(TREND),
            terms: [
                twist,
                cubic,
                tail,
                self.rise.squared().at_least(jitter()),
                share(noise),
                drift,
                sway,
            ],
        }
    }

    /// One step of MacKay's iteration: each variance grows by what its term has `explained`, over
    /// what is `due` to it. A surface that has shown no noise learns none.
    #[inline(never)]
    pub fn learn(&mut self, prior: &Prior<T>, explained: [T; TERMS], due: [T; TERMS]) {
        let is_noisy = self.noise > T::ZERO;
        for (term, size) in self.sizes().into_iter().enumerate() {
            let (used, unit) =
                (prior.terms[term], if term == Term::Rise as usize { T::ONE } else { prior.scale });
            let inertia = T::of(if term < Term::Noise as usize { INERTIA } else { NOISE_INERTIA });
            let change = (explained[term].at_least(T::ZERO) * used + inertia)
                / (due[term].at_least(T::ZERO) * used + inertia);
            let variance = (*size / unit).squared().within(used.times(LEAK), used)
                * change.within(T::of(1.0 / MOST_CHANGE), T::of(MOST_CHANGE));
            *size = (variance.sqrt() * unit).at_most(T::HUGE.times(LARGEST_SHARE));
        }
        self.rise = self.rise.at_most(T::of(MOST_RISE));
        self.noise = if is_noisy { self.noise } else { T::ZERO };
    }
}

impl<T: Float> Prior<T> {
    pub const EMPTY: Self = Self {
        scale: T::ZERO,
        bend: T::ZERO,
        level: T::ZERO,
        slope: T::ZERO,
        round: T::ZERO,
        other_slope: T::ZERO,
        trend: T::ZERO,
        terms: [T::ZERO; TERMS],
    };

    #[inline(always)]
    pub fn of(&self, term: Term) -> T {
        self.terms[term as usize]
    }

    #[inline(always)]
    pub fn kernel(&self, s: T, q: T, r: T) -> T {
        self.level
            + self.round * q * r
            + s * (self.slope + s * (self.of(Term::Twist) + s * self.of(Term::Cubic)))
    }

    /// The variance of one reading, whose squared distance from the centre's is `apart`.
    pub fn scatter(&self, apart: T) -> T {
        self.of(Term::Noise) + self.of(Term::Rise) * apart
    }

    /// What a cubic misses at squared distance `q`.
    pub fn tail(&self, q: T) -> T {
        self.of(Term::Tail) * (q * q).squared()
    }
}
