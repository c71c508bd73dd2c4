//! What follows from a step: whether the centre moves, and how far the next may go.

use super::{ALL_PROBED, Fitter, Next};
use crate::math::float::Float;
use crate::math::vector::{self, dot};
use crate::method::Round;
use crate::method::adaptive::guard::distance_outside;
use crate::sampler::Observation;
use crate::tuning::fit::*;
use crate::tuning::limits::{FADE, MISS_ERRORS};

impl<T: Float, const N: usize, const R: usize, const L: usize> Fitter<'_, T, N, R, L> {
    /// The cost and the limits bend by what their planes missed, as far as the slopes are not to blame.
    fn learn_bends(&mut self, way: &[T; N], seen: &Observation<T, R, L>) {
        let squared = dot(way, way);
        // Over a move shorter than a probe, a limit's miss shows its noise and not a bend.
        let telling = if L > 0 { self.shortest_probe(way).squared() } else { T::ZERO };
        let planes = &mut self.planes;
        let bend = |level: T, slopes: &[T; N], reading: T, squared: T| {
            (reading - level - dot(slopes, way)).times(2.0) / squared
        };
        let known = self.walker.curvature().unwrap_or(T::ZERO);
        self.walker.set_curvature(known.toward(
            bend(planes.fit.cost, planes.cost_slopes, seen.cost, squared),
            planes.bend_share(way),
        ));
        for i in 0..L {
            let (guard, error) =
                (&mut planes.guards[i], self.context.noise_of_limits[i].times(MISS_ERRORS));
            guard.bend = guard.bend.times(FADE);
            guard.notice_bend(bend(
                guard.held + error,
                &planes.limit_slopes[i],
                seen.readings.limits[i],
                squared.at_least(telling),
            ));
        }
    }

    #[inline(never)]
    pub(super) fn take_step(
        &mut self,
        way: &[T; N],
        hoped: T,
        seen: Option<&Observation<T, R, L>>,
    ) -> Next<T> {
        let (length, haze, origin) = (vector::length(way), self.haze(), self.walker.aim.origin);
        let squares = self.planes.model.squares() + self.planes.fit.noise.squared();
        let total =
            if self.planes.is_noisy() { self.planes.fit.cost + squares } else { origin.value };
        let Some(seen) = seen else { return self.shorten(length.times(AFTER_WILD)) };
        self.learn_bends(way, seen);
        let (gain, tally) = (total - seen.value(), seen.readings.tally());
        let [before, after] =
            [&origin, &tally].map(|at| distance_outside(self.planes.limit_slopes, &at.limits));
        let is_nearer = after < before;
        let is_accepted = is_nearer
            || (gain > -haze
                && gain != T::ZERO
                && after <= before
                && tally.excess() <= origin.excess());
        if !is_accepted
            && gain <= -haze
            && seen.value() - seen.cost > squares.times(WILD)
            && hoped < squares.times(2.0)
        {
            return self.shorten(length.times(AFTER_WILD));
        }
        // Under noise the move would count the same reading again.
        if !(is_accepted && self.planes.is_noisy()) {
            self.learn(way, seen);
        }
        if is_accepted {
            self.walker.move_by(T::ONE, tally.value, self.context);
            self.walker.aim.origin = tally;
            self.planes.move_to(&self.walker.position, self.walker.curvature().unwrap_or(T::ZERO));
            self.planes.learn_levels(seen);
            let fit = &mut *self.planes.fit;
            if after < before.half() || fit.milestone - tally.value > squares.times(PROGRESS) {
                (fit.milestone, fit.idle) = (tally.value, 0);
            }
            if is_nearer || gain > hoped.times(GOOD_SHARE) - haze {
                self.walker.set_reach(self.walker.reach().at_least(length.times(GROWTH)));
            }
            if gain.at_most(hoped) > haze.times(FORESEEN_HAZES)
                && gain < hoped.times(FORESEEN_EXCESS)
                && gain > hoped.times(POOR_SHARE)
            {
                return Next::End(Round::Foreseen);
            }
            if is_nearer || gain > hoped.times(POOR_SHARE) - haze {
                return Next::End(Round::Hasty);
            }
        }
        // Either the planes are stale in some direction, or the step was too long.
        let (direction, doubt) = self.planes.most_doubtful();
        if doubt > length.times(STALE)
            && doubt > self.shortest_probe(&direction).times(STALE_OF_PROBE)
            && *self.probed == ALL_PROBED
        {
            self.probe(&direction, length.times(PROBE_OF_STEP), false)
        } else {
            self.shorten(length.times(AFTER_POOR))
        }
    }

    fn shorten(&mut self, reach: T) -> Next<T> {
        let least = if self.planes.is_noisy() {
            self.planes.blur().sqrt().at_most(T::ONE)
        } else {
            T::ZERO
        };
        self.walker.set_reach(reach.at_least(least));
        self.plan()
    }
}
