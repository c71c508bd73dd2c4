//! Stencils: quasi-Newton rounds with a probe on both sides along each column, just long enough
//! to rise above the noise. A step that stands out from the noise is searched like a sprint's.
//! Others are taken unseen, with a gain that falls as they keep cancelling, which averages the
//! noise as in the stochastic approximation of Kiefer and Wolfowitz.

mod drift;
mod learn;
mod step;

use super::field::{Field, Stage};
use crate::math::factor::Factor;
use crate::math::float::Float;
use crate::math::vector;
use crate::method::{Context, Round};
use crate::sampler::Tally;
use crate::snapshot::word;
use crate::tuning::stencil::*;

#[derive(Clone, Copy, Debug)]
pub struct Stencil<T> {
    /// The probe length h.
    width: T,
    /// Rounds whose steps looked like noise.
    idle: T,
    /// The sum of the squares of the steps whose sum is the path.
    energy: T,
    /// The variance of the centre along a column, as an estimate of the optimum.
    variance: T,
    /// Rounds running in which no probe rose above the noise.
    blind: u8,
    /// The most that the centre has lately changed over a round, as far as that is not noise.
    drift: T,
    /// The round closes with a reading of the centre, since the plant may be moving.
    is_wary: bool,
}

word!(Stencil<T> { width: T, idle: T, energy: T, variance: T, blind: u8, drift: T, is_wary: bool });

impl<T: Float> Stencil<T> {
    #[inline(never)]
    pub fn enter<const N: usize, const L: usize>(
        field: &mut Field<'_, T, N, L>,
        stride: T,
    ) -> Self {
        let telling = field.walker.length_for(field.context.noise.times(WANTED_BEND));
        field.riders().path = [T::ZERO; N];
        let width = stride.at_least(telling);
        Self {
            width,
            idle: T::ZERO,
            energy: T::ZERO,
            variance: T::ZERO,
            blind: 0,
            drift: T::ZERO,
            is_wary: field.context.noise.times(WARY_ABOVE) < field.walker.value(),
        }
    }

    /// The share of Newton's step that is taken.
    fn gain(&self) -> T {
        T::ONE / (T::ONE + self.idle.times(GAIN_FALL))
    }

    /// Whether the plant has lately been seen to drift.
    pub fn is_moving(&self) -> bool {
        self.drift > T::ZERO
    }

    pub fn width(&self) -> T {
        self.width
    }

    /// The standard error of each coordinate. Where the probes could not grow long enough to show a
    /// bend, the optimum may be anywhere.
    pub fn uncertainty<const N: usize, const L: usize>(
        &self,
        factor: &Factor<T, N>,
        context: &Context<'_, T, N, L>,
    ) -> Option<[T; N]> {
        let widest = self.widest(context);
        let error = |coordinate| {
            let size = vector::length(&factor.row(coordinate));
            let is_unseen = size * self.width > T::of(UNSEEN_WIDTH);
            if is_unseen {
                widest.times(UNSEEN_ERROR)
            } else {
                size * self.variance.sqrt().times(ERROR_ALLOWANCE)
            }
        };
        (self.idle >= T::of(SETTLED_ROUNDS)).then(|| core::array::from_fn(error))
    }

    /// The columns have been lengthened by `scale`.
    pub fn rescale(&mut self, scale: T) {
        self.width = self.width / scale;
        (self.energy, self.variance) = (self.energy / scale / scale, self.variance / scale / scale);
    }

    pub fn retreat(&mut self) {
        (self.width, self.idle) = (self.width.times(RETREAT), self.idle + T::ONE);
        self.is_wary = true;
    }

    pub fn begin_round<const N: usize, const L: usize>(&mut self, field: &mut Field<'_, T, N, L>) {
        let Context { gain, noise, is_tracking, .. } = *field.context;
        // No round should lose, and one whose step looked like noise should change nothing.
        let chance = noise.times(SURPRISE);
        let has_changed = gain > chance || field.walker.aim.origin.excess() > T::ZERO;
        self.is_wary |=
            is_tracking || gain < -chance || (self.idle > T::of(STILL_ROUNDS) && has_changed);
        if is_tracking || self.is_moving() {
            self.idle = self.idle.at_most(T::of(TRACKING_IDLE));
            self.width = self.width.at_least(T::of(WATCH_STEPS));
        }
        self.width = field.narrow(self.width, self.widest(field.context));
        field.track.guards.iter_mut().for_each(|guard| guard.bend = guard.bend.times(BEND_KEPT));
        field.frame(self.width.times(SHORTEST_SIDE));
        field.begin_pair(self.width, field.walker.curvature().is_some());
    }

    /// The most steps by which a probe may move a parameter.
    fn widest<const N: usize, const L: usize>(&self, context: &Context<'_, T, N, L>) -> T {
        let searching =
            T::count(self.blind.saturating_sub(BLIND_ROUNDS).into()).times(BLIND_GROWTH);
        let travelled = context.travel.times(WIDEST_OF_TRAVEL);
        T::of(WIDEST).at_least(travelled).at_least(searching.at_most(T::of(WIDEST_BLIND)))
    }

    pub fn tell<const N: usize, const L: usize>(
        &mut self,
        seen: Option<&Tally<T, L>>,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<Round<T>> {
        match field.track.stage {
            Stage::Guarded(attempt) if L > 0 => {
                field.take_attempt(attempt, seen).map(|_| self.end_search(field))
            }
            Stage::Line(_) => field.descend(seen).map(|_| self.end_search(field)),
            Stage::Closing => {
                if seen.is_some_and(|seen| self.cancel_drift(seen, field).is_none()) {
                    return Some(Round::Hasty);
                }
                self.conclude(field)
            }
            _ => {
                field
                    .take_pair(seen, self.width, field.walker.curvature().is_some())
                    .then_some(())?;
                if !self.is_wary {
                    return self.conclude(field);
                }
                (field.track.stage, field.walker.aim.step) = (Stage::Closing, T::ZERO);
                None
            }
        }
    }

    /// A step that fell short of its probes shows that they reach too far to tell the slopes here.
    fn end_search<const N: usize, const L: usize>(
        &mut self,
        field: &Field<'_, T, N, L>,
    ) -> Round<T> {
        let stride = vector::length(&field.basis.riders.moved);
        let telling = field.walker.length_for(field.context.noise.times(WANTED_BEND));
        self.width =
            stride.at_least(telling).within(self.width.times(AFTER_SHORT_STEP), self.width);
        Round::Thorough
    }

    fn conclude<const N: usize, const L: usize>(
        &mut self,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<Round<T>> {
        match self.learn(field) {
            Some(scale) => self.step(&scale, field),
            None => Some(Round::Thorough),
        }
    }
}
