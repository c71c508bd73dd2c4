//! Where the search stands and where it looks next: what every method shares.

use crate::math::float::Float;
use crate::math::random::Random;
use crate::math::vector::{add_scaled, dot};
use crate::method::line::{LineSearch, Outcome, Rules, Second, Third};
use crate::snapshot::{is_coordinates, is_finite, is_padded_within, is_size, stored};
use crate::space::{Space, Span};
use crate::tuning::probe::*;
use crate::tuning::space::far;

#[derive(Clone, Debug)]
pub struct Cursor<T, const N: usize> {
    pub position: [T; N],
    /// The latest measurement at `position`.
    pub value: T,
    /// The probe length h, roughly in steps.
    reach: T,
    /// The curvature c₀ to expect along a direction; 0 until one has been measured.
    curvature: T,
    pub random: Random,
    pub learning: bool,
    pub aim: Aim<T, N>,
}

/// The next trial is at `position + step·direction`.
#[derive(Clone, Debug)]
pub struct Aim<T, const N: usize> {
    pub direction: [T; N],
    pub step: T,
    /// Steps closer than this give the same point.
    pub grain: T,
    /// The deviation σ of a value here; 0 if none has been noticed.
    pub noise: T,
    /// The last round gained far more than σ.
    pub outruns_noise: bool,
    /// Whether a probe of this round could have been shorter, or longer.
    pub could_shorten: bool,
    pub could_lengthen: bool,
}

stored!(Cursor<T, N> {
    position: [T; N] => |position, dimension| is_padded_within(position, dimension, far()),
    value: T => is_finite,
    reach: T => |&reach, _| reach >= T::TINY && reach <= far(),
    curvature: T => |&curvature, _| curvature == T::ZERO || curvature.is_positive_normal(),
    random: Random,
    learning: bool,
});

stored!(Aim<T, N> {
    direction: [T; N] => is_coordinates,
    step: T,
    grain: T,
    noise: T => is_size,
    outruns_noise: bool,
    could_shorten: bool,
    could_lengthen: bool,
});

impl<T: Float, const N: usize> Aim<T, N> {
    pub const EMPTY: Self = Self {
        direction: [T::ZERO; N],
        step: T::ZERO,
        grain: T::ZERO,
        noise: T::ZERO,
        outruns_noise: false,
        could_shorten: false,
        could_lengthen: false,
    };
}

impl<T: Float, const N: usize> Cursor<T, N> {
    pub const EMPTY: Self = Self {
        position: [T::ZERO; N],
        value: T::ZERO,
        reach: T::ZERO,
        curvature: T::ZERO,
        random: Random::EMPTY,
        learning: false,
        aim: Aim::EMPTY,
    };

    /// The position of the next trial.
    pub fn trial(&self) -> [T; N] {
        let mut trial = self.position;
        shift(&mut trial, self.aim.step, &self.aim.direction);
        trial
    }

    pub fn move_by(&mut self, step: T, value: T) {
        shift(&mut self.position, step, &self.aim.direction);
        self.value = value;
    }

    pub fn move_to(&mut self, outcome: &Outcome<T>) {
        self.move_by(outcome.step, outcome.value);
    }

    /// Gives `line` the value of the trial, and either aims at its next point or returns its outcome.
    pub fn tell_line(
        &mut self,
        line: &mut LineSearch<T>,
        value: Option<T>,
        second: Second<T>,
        third: Third,
    ) -> Option<Outcome<T>> {
        let (noise, grain) = (self.aim.noise, self.aim.grain);
        let outcome = line.tell(value, &Rules { origin: self.value, second, third, noise, grain });
        if outcome.is_none() {
            self.aim.step = line.step();
        }
        outcome
    }

    pub fn reach(&self) -> T {
        self.reach
    }

    #[inline(never)]
    pub fn set_reach(&mut self, reach: T) {
        self.reach = reach.within(T::EPSILON.squared(), far());
    }

    pub fn curvature(&self) -> Option<T> {
        (self.curvature > T::ZERO).then_some(self.curvature)
    }

    /// Anything but a usable curvature means that none is known.
    #[inline(never)]
    pub fn set_curvature(&mut self, curvature: T) {
        self.curvature = if curvature.is_positive_normal() { curvature } else { T::ZERO };
    }

    /// Moves c₀ halfway, by ratio, toward a measured curvature.
    pub fn follow_curvature(&mut self, measured: T) {
        if measured > T::ZERO {
            let toward = |known: T| known * believable(measured / known).rough_sqrt();
            self.set_curvature(self.curvature().map_or(measured, toward));
        }
    }

    /// Changes of value up to this size are rounding.
    pub fn rounding(&self) -> T {
        self.value.abs() * T::EPSILON.times(VALUE_ROUNDINGS)
    }

    /// The probe length at which c₀h² is `rise`; 0 while c₀ is unknown.
    pub fn length_for(&self, rise: T) -> T {
        self.curvature().map_or(T::ZERO, |curvature| (rise / curvature).rough_sqrt())
    }

    /// The shortest probe for which c₀h² stands out from rounding, and is this many σ.
    pub fn shortest_telling(&self, signal_to_noise: f32) -> T {
        self.length_for(self.rounding().at_least(self.aim.noise.times(signal_to_noise)))
    }

    /// The probe length nearest to `wanted` that the space allows along the direction.
    pub fn fit_probe(&mut self, space: &Space<T, N>, wanted: T, span: Span) -> T {
        let limits = space.limits(&self.position, &self.aim.direction, wanted, span);
        self.aim.could_shorten |= wanted > limits.shortest;
        self.aim.could_lengthen |= wanted < limits.longest;
        self.aim.grain = limits.shortest / T::of(span.cells);
        wanted.within(limits.shortest, limits.longest)
    }
}

/// A ratio of curvatures, held in the range that one measurement can justify.
pub fn believable<T: Float>(ratio: T) -> T {
    ratio.within(T::of(1.0 / CURVATURE_RANGE), T::of(CURVATURE_RANGE))
}

fn shift<T: Float, const N: usize>(position: &mut [T; N], step: T, direction: &[T; N]) {
    let far = far::<T>();
    // A step that overflowed must not turn the zeros of a direction into NaN.
    add_scaled(position, step.within(-T::HUGE, T::HUGE), direction);
    // One comparison in place of N, for all but a run that diverges.
    if dot(position, position) < far.squared() {
        return;
    }
    for coordinate in position {
        *coordinate = coordinate.abs().at_most(far).with_sign_of(*coordinate);
    }
}
