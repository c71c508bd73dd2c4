//! The model's hyperparameters: the size of each term of a reading at the trust region's edge.

use super::*;

/// This share of a slope counts as curvature, until that has been measured.
pub const SLOPE_IN_BEND: f32 = 0.15;
/// The twist is at least this share of the curvature, and the cubic of the twist.
pub const TERM_FLOOR: f32 = 0.135;
/// Noise grows with the rise above the centre: at first by this share, and at most by the second.
/// Times the model's `WILD` that is below 1, so a rise that the prior is too small for counts as wild.
const FIRST_RISE: f32 = 0.02;
const MOST_RISE: f32 = 0.08;
/// A variance is held back as if by this many points; those of noise and time by the second figure.
const INERTIA: f32 = 10.0;
const NOISE_INERTIA: f32 = 2.0;
/// It changes by at most this factor, from no less than that below the one in use.
const MOST_CHANGE: f32 = 3.2;

/// The terms whose variances are learned.
#[derive(Clone, Copy)]
pub enum Term {
    /// Each entry of the Hessian, and of the third derivative.
    Twist,
    Cubic,
    /// While tracking: the change with time of the slope, and of the level.
    Sway,
    Drift,
    /// What a cubic misses. It grows as |u|⁴, and is each point's own.
    Tail,
    /// Noise: constant, and as a share of the rise above the centre.
    Noise,
    Rise,
}

/// One number for each [`Term`].
pub type Terms<T> = [T; 7];

stored! {
    /// Deviations, in the unit of the residuals if there are any, and else of the cost.
    pub struct Prior<T> {
        fields {
            /// The slope along the active constraints, and the whole one.
            slope: T,
            whole_slope: T,
            /// The Hessian's mean is this times the identity.
            bend: T,
            terms: Terms<T>,
        }
    }
}

impl<T: Float> Prior<T> {
    getters! { slope: T, whole_slope: T, bend: T, terms: &Terms<T> }

    /// From the total's `usual` curvature in `count` dimensions; its slope, if a line `is_short`.
    pub fn guess(&mut self, usual: T, count: T, is_fit: bool, is_short: bool) {
        let size = if is_fit { usual.half().sqrt() } else { usual };
        let curving = if is_fit || is_short { size.times(SLOPE_IN_BEND) } else { size };
        let (twist, slope) = (curving.times(TERM_FLOOR), size * count.sqrt());
        let terms = [twist, twist, T::ZERO, T::ZERO, T::ZERO, T::ZERO, T::of(FIRST_RISE)];
        *self = Self { slope, whole_slope: slope, bend: curving * T::count(!is_fit), terms };
    }

    pub fn is_empty(&self) -> bool {
        self.size(Term::Rise) == T::ZERO
    }

    pub fn clear(&mut self) {
        self.terms[Term::Noise as usize..].fill(T::ZERO);
    }

    pub fn size(&self, term: Term) -> T {
        self.terms[term as usize]
    }

    pub fn set_noise(&mut self, deviation: T) {
        self.terms[Term::Noise as usize] = deviation;
    }

    /// Takes the slopes and the curvature that a fit has shown, in this `scale`.
    pub fn follow(&mut self, [slope, whole_slope]: [T; 2], bend: T, scale: T) {
        (self.slope, self.whole_slope) = (slope.at_most(T::of(30.0)) * scale, whole_slope * scale);
        if self.bend > T::ZERO {
            let least = self.bend.times(1.0 / MOST_CHANGE).at_least(self.slope.times(1e-3));
            self.bend = (bend * scale).at_most(self.bend.times(10.0)).at_least(least);
        }
    }

    /// Restates it for a trust region this many times as large.
    pub fn resize(&mut self, factor: T) {
        (self.slope, self.whole_slope) = (self.slope * factor, self.whole_slope * factor);
        self.bend *= factor * factor;
        // A region grows when its slope holds, so the higher terms do not outgrow that.
        let (square, most) = (factor * factor, self.whole_slope + self.bend);
        let powers = [square, square * factor, factor, T::ONE, square * square];
        for (size, power) in self.terms.iter_mut().zip(powers) {
            *size = (*size * power).at_most(most.at_least(*size));
        }
    }

    /// One step of MacKay's iteration: each of the variances in `use` grows by what its term has
    /// `explained`, over what is `due` to it. They are in this `scale`.
    pub fn learn(&mut self, in_use: &Terms<T>, explained: &Terms<T>, due: &Terms<T>, scale: T) {
        let (slow, quick, most) = (T::of(INERTIA), T::of(NOISE_INERTIA), T::of(MOST_CHANGE));
        let last = Term::Rise as usize;
        for (term, &inertia) in [slow, slow, quick, quick, slow, quick, slow].iter().enumerate() {
            let (used, unit) = (in_use[term], if term == last { T::ONE } else { scale });
            let [found, due] = [explained, due].map(|sums| sums[term].abs() * used + inertia);
            let variance = (self.terms[term] / unit).squared().within(used / most, used);
            self.terms[term] = (variance * (found / due).within(T::ONE / most, most)).sqrt() * unit;
        }
        self.terms[last] = self.terms[last].within(jitter::<T>().sqrt(), T::of(MOST_RISE));
    }
}

/// The least share of a point's variance that is its own, so that rounding cannot break the factor.
pub fn jitter<T: Float>() -> T {
    T::EPSILON.times(10.0).at_least(T::of(1e-11))
}
