//! The model's hyperparameters: how large each term of a reading is, at the edge of the trust region.

use crate::math::*;

/// The first sizes: of the twist and the cubic beside the curvature, of the tail, and of the rise's noise.
const FIRST_TWIST: f32 = 0.12;
const FIRST_TAIL: f32 = 3e-4;
const FIRST_RISE: f32 = 0.02;
/// Noise grows with the rise above the centre, by at most this share.
const MOST_RISE: f32 = 0.1;
/// A variance is held back as if by this many points, the noise's by the second figure. It stays above
/// this share of the one in use, and changes by at most this factor.
const INERTIA: f32 = 20.0;
const NOISE_INERTIA: f32 = 3.0;
const LEAK: f32 = 0.35;
const MOST_CHANGE: f32 = 3.5;

/// The terms whose variances are learned.
#[derive(Clone, Copy, PartialEq)]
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
    #[derive(Copy)]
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
    getters! { slope: T, whole_slope: T, bend: T }

    /// The higher terms are first guessed from `curving`.
    pub fn new(slope: T, bend: T, curving: T) -> Self {
        let (twist, tail) = (curving.times(FIRST_TWIST), curving.times(FIRST_TAIL));
        let terms = [twist, twist, T::ZERO, T::ZERO, tail, T::ZERO, T::of(FIRST_RISE)];
        Self { slope, whole_slope: slope, bend, terms }
    }

    pub fn is_empty(&self) -> bool {
        self.size(Term::Rise) == T::ZERO
    }

    pub fn clear(&mut self) {
        self.terms[Term::Rise as usize] = T::ZERO;
    }

    pub fn size(&self, term: Term) -> T {
        self.terms[term as usize]
    }

    pub fn sizes(&self) -> &Terms<T> {
        &self.terms
    }

    pub fn set_noise(&mut self, deviation: T) {
        self.terms[Term::Noise as usize] = deviation;
    }

    /// Takes the slopes and the curvature that a fit has shown.
    pub fn follow(&mut self, slope: T, whole_slope: T, bend: T) {
        (self.slope, self.whole_slope) = (slope, whole_slope);
        if self.bend > T::ZERO {
            let least = self.bend.times(0.3).at_least(slope.times(1e-3));
            self.bend = bend.at_most(self.bend.times(10.0)).at_least(least);
        }
    }

    /// Restates it for a trust region this many times as large.
    pub fn resize(&mut self, factor: T) {
        let (square, [twist, cubic, sway, _, tail, ..]) = (factor * factor, &mut self.terms);
        (self.slope, self.whole_slope) = (self.slope * factor, self.whole_slope * factor);
        (self.bend, *sway, *twist) = (self.bend * square, *sway * factor, *twist * square);
        (*cubic, *tail) = (*cubic * square * factor, *tail * square * square);
    }

    /// One step of MacKay's iteration: each of the variances in `use` grows by what its term has
    /// `explained`, over what is `due` to it. They are in this `scale`.
    pub fn learn(&mut self, in_use: &Terms<T>, explained: &Terms<T>, due: &Terms<T>, scale: T) {
        for (term, size) in self.terms.iter_mut().enumerate() {
            let unit = if term == Term::Rise as usize { T::ONE } else { scale };
            let is_quick =
                [Term::Sway, Term::Drift, Term::Noise].iter().any(|&t| t as usize == term);
            let (used, inertia) =
                (in_use[term], T::of(if is_quick { NOISE_INERTIA } else { INERTIA }));
            let change =
                (explained[term].abs() * used + inertia) / (due[term].abs() * used + inertia);
            let variance = (*size / unit).squared().within(used.times(LEAK), used);
            let change = change.within(T::of(1.0 / MOST_CHANGE), T::of(MOST_CHANGE));
            *size = (variance * change).sqrt() * unit;
        }
        let rise = &mut self.terms[Term::Rise as usize];
        *rise = rise.within(jitter::<T>().sqrt(), T::of(MOST_RISE));
    }
}

/// The share of a point's variance that is its own, at least, so that rounding cannot break the factor.
pub fn jitter<T: Float>() -> T {
    T::EPSILON.times(10.0).at_least(T::of(1e-11))
}
