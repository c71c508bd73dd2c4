//! The step of a round that has limits: sequential quadratic programming that stays feasible. Each
//! limit is a row of the projection, with a margin for its noise and for how it was seen to bend.

use super::field::{Field, Stage};
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::sampler::Tally;
use crate::snapshot::{is_size, stored, word};
use crate::tuning::limits::*;
use crate::tuning::probe::POINT_SPAN;

/// What is known of one limit, beside its plane.
#[derive(Clone, Copy, Debug)]
pub struct Guard<T> {
    /// Its curvature, for lengths in steps.
    pub bend: T,
    /// Its Lagrange multiplier.
    pub price: T,
    /// Its reading at an earlier trial, which is still needed.
    pub held: T,
}

stored!(Guard<T> { bend: T, price: T => is_size, held: T });

impl<T: Float> Guard<T> {
    pub const EMPTY: Self = Self { bend: T::ZERO, price: T::ZERO, held: T::ZERO };

    pub fn notice_bend(&mut self, bend: T) {
        self.bend = bend.at_least(self.bend).at_most(T::HUGE);
    }

    /// What it may rise by in a move of this `length` in steps, from a `level` that includes its
    /// margin. `kept` is the share of an excess that may stay.
    pub fn room(&self, level: T, length: T, kept: T) -> T {
        kept * level.at_least(T::ZERO) - level - self.bend * length.squared().times(SAFETY / 2.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Attempt<T> {
    /// The share of the excess that the whole step leaves.
    kept: T,
    /// The share of the whole step that is tried.
    share: T,
    /// What the steps on this set of slopes have gained, and how many they are.
    gain: T,
    steps: u8,
    tries: u8,
}

word!(Attempt<T> { kept: T, share: T, gain: T, steps: u8, tries: u8 });

/// The excess as a distance, which has no unit of a limit in it.
pub fn distance_outside<T: Float, const N: usize, const L: usize>(
    planes: &[[T; N]; L],
    limits: &[T; L],
) -> T {
    planes.iter().zip(limits).fold(T::ZERO, |sum, (plane, &limit)| {
        let slope = if limit > T::ZERO { vector::safe_length(plane) } else { T::ZERO };
        if slope.is_positive_normal() { sum + limit / slope } else { sum }
    })
}

impl<T: Float, const N: usize, const L: usize> Field<'_, T, N, L> {
    pub fn hold_limits(&mut self, seen: &Tally<T, L>) {
        self.track.guards.iter_mut().zip(seen.limits).for_each(|(guard, limit)| guard.held = limit);
    }

    /// A move that changes the coordinates by √ε of their size.
    pub fn finest_move(&self) -> T {
        vector::largest(&self.walker.position).at_least(T::ONE) * T::EPSILON.sqrt()
    }

    /// Each limit's reading, with its margin.
    pub fn levels(&self) -> [T; L] {
        let finest = if L > 0 { self.finest_move().times(EXACT_MARGIN) } else { T::ZERO };
        core::array::from_fn(|i| {
            let rounding = finest * vector::largest(&self.basis.riders.planes[i]);
            self.walker.aim.origin.limits[i]
                + self.context.noise_of_limits[i].times(MARGIN).at_least(rounding)
        })
    }

    /// What each limit may rise by in a probe, which may use half of the margin.
    pub fn slack(&self) -> [T; L] {
        let (levels, limits) = (self.levels(), self.walker.aim.origin.limits);
        core::array::from_fn(|i| (-(levels[i] + limits[i]).half()).at_least(T::ZERO))
    }

    fn rooms(&self, length: T, kept: T) -> [T; L] {
        let levels = self.levels();
        core::array::from_fn(|i| self.track.guards[i].room(levels[i], length, kept))
    }

    /// Before any curvature is known, Newton's step is taken to be as long as the reach.
    pub fn guess_curvature(&mut self) {
        self.walker.set_reach(self.walker.reach() * self.count().sqrt());
        let guess = vector::safe_length(&self.basis.riders.slopes) / self.walker.reach();
        let guess = if guess.is_positive_normal() { guess } else { T::ONE };
        self.walker.set_curvature(guess);
        self.basis.restate_slopes(guess);
    }

    /// Aims at this `share` of the projected Newton step. `None` if there is none worth a trial.
    pub fn begin_attempts(&mut self, share: T) -> Option<()> {
        self.riders().moved = [T::ZERO; N];
        let attempt = Attempt { kept: T::ZERO, share: T::ONE, gain: T::ZERO, steps: 0, tries: 0 };
        self.head_out(attempt, share)
    }

    fn head_out(&mut self, mut attempt: Attempt<T>, share: T) -> Option<()> {
        let (kept, found) = KEPT_SHARES.into_iter().find_map(|kept| {
            self.wish_downhill(share);
            Some((T::of(kept), self.project(self.rooms(T::ZERO, T::of(kept)))?))
        })?;
        if attempt.steps == 0 {
            let curvature = self.walker.curvature()?;
            for (guard, price) in self.track.guards.iter_mut().zip(found.prices) {
                // The smaller the share of the step, the more of its price is noise.
                let kept = guard.price * (T::ONE - share);
                guard.price = (kept + price * curvature).within(T::ZERO, T::HUGE);
            }
            self.riders().old_slopes = self.lagrangian();
        }
        self.riders().wish = found.step;
        (attempt.kept, attempt.share, attempt.tries) = (kept, T::ONE, 0);
        let within_reach = self.walker.reach() / self.basis.length_of(&found.step);
        self.aim_attempt(attempt, within_reach.at_most(T::ONE))
    }

    /// Shortens the wish by `factor`, and projects it again with room for the limits to bend.
    fn aim_attempt(&mut self, mut attempt: Attempt<T>, mut factor: T) -> Option<()> {
        let step = (0..HALVINGS).find_map(|_| {
            attempt.share *= factor;
            vector::scale(
                &mut self.riders().wish,
                core::mem::replace(&mut factor, T::of(SHORTENING)),
            );
            let length = self.basis.length_of(&self.basis.riders.wish);
            let kept = T::ONE - attempt.share * (T::ONE - attempt.kept);
            let step = self.project(self.rooms(length, kept))?.step;
            let detour = self.basis.length_of(&vector::difference(&step, &self.basis.riders.wish));
            (detour <= length).then_some(step)
        })?;
        self.riders().wish = step;
        let (walker, space) = (&mut *self.walker, self.context.space);
        (walker.aim.direction, walker.aim.step) = (self.basis.factor.apply(&step), T::ONE);
        let lengths =
            space.lengths(&walker.position, &walker.aim.direction, (T::ONE, T::HUGE), POINT_SPAN);
        let hoped = -walker.curvature()?
            * (dot(&self.basis.riders.slopes, &step) + dot(&step, &step).half());
        let least = attempt.gain.times(CHORD_SHARE).at_least(self.context.noise.times(DOUBT));
        let is_worthwhile =
            attempt.steps == 0 || hoped > least || walker.aim.origin.excess() > T::ZERO;
        self.track.stage = Stage::Guarded(attempt);
        (lengths.shortest < T::ONE && is_worthwhile).then_some(())
    }

    /// Takes a trial, and aims another if that is worth it. If not, it returns the round's gain,
    /// which is `HUGE` if it came nearer to the limits from outside.
    pub fn take_attempt(
        &mut self,
        mut attempt: Attempt<T>,
        seen: Option<&Tally<T, L>>,
    ) -> Option<T> {
        attempt.tries = attempt.tries.saturating_add(1);
        let length = self.basis.length_of(&self.basis.riders.wish);
        let factor = match seen.map(|seen| self.judge(&mut attempt, seen, length)) {
            None => T::of(AFTER_FAILURE),
            Some(Some(factor)) => factor,
            Some(None) => {
                let reach = self.walker.reach().half().at_least(length.times(GROWTH));
                self.walker.set_reach(if attempt.tries == 1 {
                    reach
                } else {
                    length.times(GROWTH / 2.0)
                });
                attempt.steps = attempt.steps.saturating_add(1);
                let goes_on = attempt.steps <= CHORDS && self.head_out(attempt, T::ONE).is_some();
                return (!goes_on).then_some(attempt.gain);
            }
        };
        let may_retry = attempt.steps == 0 && attempt.tries < TRIES;
        if may_retry && self.aim_attempt(attempt, factor).is_some() {
            return None;
        }
        if attempt.steps == 0 {
            self.walker
                .set_reach((length * factor).at_least(self.walker.reach().times(AFTER_FAILURE)));
        }
        Some(attempt.gain)
    }

    /// Learns from the trial, and moves there; or else returns the factor by which to shorten it.
    fn judge(&mut self, attempt: &mut Attempt<T>, seen: &Tally<T, L>, length: T) -> Option<T> {
        let (origin, riders) = (self.walker.aim.origin, &mut *self.basis.riders);
        let (step, curvature) = (riders.wish, self.walker.curvature().unwrap_or(T::ONE));
        let (rise, linear) = (seen.value - origin.value, curvature * dot(&riders.slopes, &step));
        // Over a move shorter than the probes, a miss shows the slopes' error and not a bend.
        let telling = self.walker.shortest_telling(self.context.noise.times(MISS_SIGNAL));
        let squared = dot(&step, &step).at_least(telling.squared());
        let squared_steps = length.squared() * squared / dot(&step, &step);
        let (mut priced_rise, mut priced_linear, mut misses) = (rise, linear, [T::ZERO; L]);
        for (i, guard) in self.track.guards.iter_mut().enumerate() {
            let (rise, linear) = (seen.limits[i] - origin.limits[i], dot(&riders.planes[i], &step));
            let noise = self.context.noise_of_limits[i];
            misses[i] = rise - linear;
            if attempt.tries == 1 && noise == T::ZERO {
                guard.bend = guard.bend.times(FADE);
            }
            guard.notice_bend((misses[i] - noise.times(MISS_ERRORS)).times(2.0) / squared_steps);
            priced_rise += guard.price * rise;
            priced_linear += guard.price * linear;
        }
        let has_gained = rise.at_most(priced_rise) < self.context.noise.times(DOUBT);
        let [before, after] =
            [&origin, seen].map(|at| distance_outside(&riders.planes, &at.limits));
        let is_no_further = after <= before && seen.excess() <= origin.excess();
        if !(after < before || (is_no_further && has_gained)) {
            let curve = priced_rise - priced_linear;
            let vertex = if curve > T::ZERO { -(priced_linear / curve).half() } else { T::of(0.5) };
            // A step that only crossed a limit is mended by the bend that it showed.
            let was_sound = has_gained && attempt.tries == 1;
            return Some(if was_sound {
                T::ONE
            } else {
                vertex.within(T::of(SHORTEST_RETRY), T::of(LONGEST_RETRY))
            });
        }
        // The slopes at the far end of a parabola differ by twice its miss.
        let weight = T::of(2.0) / squared;
        add_scaled(&mut riders.slopes, (rise - linear) / curvature * weight, &step);
        riders
            .planes
            .iter_mut()
            .zip(misses)
            .for_each(|(plane, miss)| add_scaled(plane, miss * weight, &step));
        add_scaled(&mut riders.moved, T::ONE, &step);
        let is_nearer = after < before.times(NEARER);
        attempt.gain = if is_nearer { T::HUGE } else { attempt.gain + (-rise).at_least(T::ZERO) };
        self.walker.move_by(T::ONE, seen.value, self.context);
        self.walker.aim.origin.limits = seen.limits;
        None
    }
}
