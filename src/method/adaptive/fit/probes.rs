//! Experiments that only teach the planes.

use super::{ALL_PROBED, Fitter, Next};
use crate::math::float::Float;
use crate::math::vector::dot;
use crate::method::adaptive::field::Stage;
use crate::sampler::Observation;
use crate::tuning::fit::*;
use crate::tuning::probe::POINT_SPAN;

impl<T: Float, const N: usize, const R: usize, const L: usize> Fitter<'_, T, N, R, L> {
    /// The shortest probe that rises above the noise and the rounding.
    pub(super) fn shortest_probe(&self, direction: &[T; N]) -> T {
        let size =
            (0..N).fold(T::ZERO, |sum, i| sum + (self.walker.position[i] * direction[i]).abs());
        let rounding = size.at_least(T::ONE) * T::EPSILON.sqrt().times(PROBE_ROUNDINGS);
        self.planes
            .blur()
            .sqrt()
            .times(PROBE_OF_BLUR)
            .at_most(T::of(LONGEST_NOISY_PROBE))
            .at_least(rounding)
    }

    /// Aims `length` along a unit `direction`: to the side with room, and then the one downhill.
    #[inline(never)]
    fn aim_probe(&mut self, direction: &[T; N], length: T) {
        let space = self.context.space;
        let length = length.at_least(
            space
                .lengths(&self.walker.position, direction, (length, T::HUGE), POINT_SPAN)
                .shortest
                .half(),
        );
        let (model, levels) = (&*self.planes.model, self.planes.limit_levels(self.context));
        let slopes = model.slopes.iter().zip(&model.levels);
        let rise = slopes
            .fold(dot(self.planes.cost_slopes, direction).half(), |sum, (slopes, &level)| {
                sum + level * dot(slopes, direction)
            });
        let downhill = length.with_sign_of(-rise);
        let [first, second] = [downhill, -downhill].map(|side| {
            let reached = self.aim(&direction.map(|entry| entry * side));
            let breaks = |i: usize| {
                levels[i] + dot(&self.planes.limit_slopes[i], &self.walker.aim.direction)
                    > levels[i].at_least(T::ZERO)
            };
            if (0..L).any(breaks) { reached.half() } else { reached }
        });
        if first >= second.times(ROOMY_SIDE) {
            self.aim(&direction.map(|entry| entry * downhill));
        }
    }

    pub(super) fn probe_axis(&mut self, length: T) -> Next<T> {
        let (axis, mut direction) = (usize::from(*self.probed).min(N - 1), [T::ZERO; N]);
        direction[axis] = T::ONE;
        let rounding = self.walker.position[axis].abs() * T::EPSILON.sqrt().times(PROBE_ROUNDINGS);
        self.aim_probe(&direction, length.at_least(rounding.at_most(T::ONE)));
        *self.stage = Stage::First;
        Next::Trial
    }

    /// A probe that `ends_round` finds the planes as good as they get.
    pub(super) fn probe(&mut self, direction: &[T; N], length: T, ends_round: bool) -> Next<T> {
        self.aim_probe(direction, length.at_most(T::ONE).at_least(self.shortest_probe(direction)));
        *self.stage = Stage::Probe { ends_round };
        Next::Trial
    }

    pub(super) fn take_first_probe(
        &mut self,
        way: &[T; N],
        seen: Option<&Observation<T, R, L>>,
    ) -> Next<T> {
        let (axis, dimension) =
            (usize::from(*self.probed).min(N - 1), self.context.space.dimension());
        let first = if let Stage::Second { step, .. } = *self.stage { step } else { way[axis] };
        if seen.is_none() && way[axis].abs() > first.abs().times(SHORTEST_RETRY) {
            *self.stage = Stage::Second { step: first, rise: T::INFINITY };
            if self.aim(&way.map(|entry| entry.times(-RETRY))) > T::ZERO
                || self.aim(&way.map(|entry| entry.times(RETRY))) > T::ZERO
            {
                // On a grid a probe cannot shorten for ever.
                if self.walker.aim.direction[axis].abs() < way[axis].abs() {
                    return Next::Trial;
                }
            }
        }
        self.planes.set_slopes(axis, way[axis], seen);
        *self.probed = self.probed.saturating_add(1);
        if usize::from(*self.probed) >= dimension {
            *self.probed = ALL_PROBED;
            self.planes.set_doubts(dimension);
            self.planes.fit.idle = 0;
            self.walker.set_curvature(T::ZERO);
            self.walker.set_reach(T::count(dimension).sqrt().times(FIRST_REACH));
        }
        self.plan()
    }
}
