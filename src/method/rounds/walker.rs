//! Where a method stands and where it looks next. Only the method writes it.

use super::Context;
use crate::math::float::Float;
use crate::math::random::Random;
use crate::math::vector;
use crate::method::line::{LineSearch, Outcome, Rules, Second, Third};
use crate::snapshot::{Reader, Stored, stored};
use crate::tuning::probe::*;
use crate::tuning::space::{Span, far};

#[derive(Clone, Debug)]
pub struct Walker<T, const N: usize> {
    /// The centre of the search.
    pub position: [T; N],
    /// The length of a typical move, roughly in steps.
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
    /// What was observed at the centre, if it `is_measured`; else at the one before.
    pub origin: T,
    pub is_measured: bool,
    pub direction: [T; N],
    pub step: T,
    /// The steps that keep within the bounds.
    pub room: [T; 2],
    /// Steps closer than this give the same point.
    pub grain: T,
    /// Whether a probe of this round could have been shorter, or longer.
    pub could_shorten: bool,
    pub could_lengthen: bool,
}

stored!(Walker<T; N> {
    position: T[N] => is_coordinate,
    reach: T => is_reach,
    curvature: T => is_curvature,
    random: Random,
    learning: bool,
});

fn is_coordinate<T: Float>(coordinate: &T) -> bool {
    coordinate.abs() <= far()
}

fn is_reach<T: Float>(reach: &T) -> bool {
    *reach >= T::TINY && *reach <= far()
}

fn is_curvature<T: Float>(curvature: &T) -> bool {
    *curvature == T::ZERO || curvature.is_positive_normal()
}

stored!(Aim<T; N> {
    origin: T,
    is_measured: bool,
    direction: T[N],
    step: T,
    room: [T; 2],
    grain: T,
    could_shorten: bool,
    could_lengthen: bool,
});

impl<T: Float, const N: usize> Aim<T, N> {
    pub const EMPTY: Self = Self {
        origin: T::ZERO,
        is_measured: false,
        direction: [T::ZERO; N],
        step: T::ZERO,
        room: [T::ZERO; 2],
        grain: T::ZERO,
        could_shorten: false,
        could_lengthen: false,
    };
}

impl<T: Float, const N: usize> Walker<T, N> {
    pub const EMPTY: Self = Self {
        position: [T::ZERO; N],
        reach: T::ZERO,
        curvature: T::ZERO,
        random: Random::EMPTY,
        learning: false,
        aim: Aim::EMPTY,
    };

    pub fn read_format_1(&mut self, reader: &mut Reader<'_>) {
        reader.checked(&mut self.position, |position| position.iter().all(is_coordinate));
        reader.take::<T>();
        reader.checked(&mut self.reach, is_reach);
        reader.checked(&mut self.curvature, is_curvature);
        self.random.read(reader);
        self.learning.read(reader);
    }

    pub fn value(&self) -> T {
        self.aim.origin
    }

    /// Moves along the direction, to where `value` was observed.
    #[inline(never)]
    pub fn move_by(&mut self, step: T, value: T, context: &Context<'_, T, N>) {
        if step != T::ZERO {
            context.space.advance(&mut self.position, step, &self.aim.direction);
            self.aim.origin = value.capped(T::HUGE);
        }
    }

    /// Gives `line` the value of the trial, and either aims at its next point or returns its outcome.
    pub fn tell_line(
        &mut self,
        line: &mut LineSearch<T>,
        value: Option<T>,
        (second, third): (Second<T>, Third),
        noise: T,
    ) -> Option<Outcome<T>> {
        let Aim { grain, room, .. } = self.aim;
        let outcome =
            line.tell(value, &Rules { origin: self.value(), second, third, noise, grain, room });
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
        self.reach = reach.within(T::TINY / T::EPSILON, far());
    }

    pub fn curvature(&self) -> Option<T> {
        (self.curvature > T::ZERO).then_some(self.curvature)
    }

    /// c₀, or 0 while none is known.
    pub fn known_curvature(&self) -> T {
        self.curvature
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
        self.value().abs() * T::EPSILON.times(VALUE_ROUNDINGS)
    }

    /// The probe length at which c₀h² is `rise`; 0 while c₀ is unknown.
    #[inline(never)]
    pub fn length_for(&self, rise: T) -> T {
        self.curvature().map_or(T::ZERO, |curvature| (rise / curvature).rough_sqrt())
    }

    /// The shortest probe for which c₀h² stands out from rounding, and is at least `signal`.
    pub fn shortest_telling(&self, signal: T) -> T {
        self.length_for(self.rounding().at_least(signal))
    }

    /// The probe length nearest to `wanted` that the space allows along the direction. It also
    /// finds the room that the bounds leave.
    #[inline(never)]
    pub fn fit_probe(&mut self, context: &Context<'_, T, N>, wanted: T, span: Span) -> T {
        let (space, aim) = (context.space, &mut self.aim);
        let lengths =
            space.lengths(&self.position, &aim.direction, (wanted, context.horizon), span);
        aim.could_shorten |= wanted > lengths.shortest;
        aim.could_lengthen |= wanted < lengths.longest;
        aim.grain = lengths.shortest / T::of(span.cells);
        aim.room = space.cut(&self.position, &aim.direction);
        wanted.within(lengths.shortest, lengths.longest)
    }

    /// Narrows the room to the horizon, for a line that may go far beyond its probe.
    #[inline(never)]
    pub fn keep_in_sight(&mut self, context: &Context<'_, T, N>) {
        let most = (context.horizon / vector::largest(&self.aim.direction)).at_most(T::HUGE);
        self.aim.room = self.aim.room.map(|end| end.capped(most));
    }

    /// Aims a probe of this `length` ahead, or back if there is more room there.
    #[inline(never)]
    pub fn aim_probe(&mut self, length: T) -> T {
        let [back, ahead] = self.aim.room;
        self.aim.step = if ahead >= length.at_most(-back) {
            length.at_most(ahead)
        } else {
            back.at_least(-length)
        };
        self.aim.step
    }
}

/// A ratio of curvatures, held in the range that one measurement can justify.
pub fn believable<T: Float>(ratio: T) -> T {
    ratio.within(T::of(1.0 / CURVATURE_RANGE), T::of(CURVATURE_RANGE))
}
