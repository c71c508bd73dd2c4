//! Fits: with residuals, each is modelled as a plane, and a good step costs one experiment. After a
//! poor step it probes where the planes are least known, or else shortens its reach. Where planes
//! stop helping, the other gaits take over with the total alone.
//!
//! The walker's curvature is that of the cost, which may be a regulariser.

mod errors;
mod planes;
mod step;

pub use self::planes::{Model, Planes};
use super::field::Stage;
use super::guard::distance_outside;
use crate::math::float::Float;
use crate::math::vector::{self, dot};
use crate::method::walker::Walker;
use crate::method::{Context, Round};
use crate::sampler::Observation;
use crate::snapshot::word;
use crate::tuning::fit::*;
use crate::tuning::k;
use crate::tuning::limits::{FADE, MISS_ERRORS};
use crate::tuning::probe::POINT_SPAN;

#[derive(Clone, Copy, Debug)]
pub struct Fit<T> {
    /// The length of the noise in the vector of residuals.
    noise: T,
    /// The level of the cost's plane, and the variance of every level.
    cost: T,
    level_doubt: T,
    /// The total at the last real progress, and the experiments since.
    milestone: T,
    idle: u16,
    /// Rises with readings that the planes cannot explain, and falls with others.
    surprises: u8,
}

word!(Fit<T> { noise: T, cost: T, level_doubt: T, milestone: T, idle: u16, surprises: u8 });

impl<T: Float> Fit<T> {
    pub const NEW: Self = Self {
        noise: T::ZERO,
        cost: T::ZERO,
        level_doubt: T::ZERO,
        milestone: T::HUGE,
        idle: 0,
        surprises: 0,
    };
}

/// Stands for the number of free parameters, where that is not at hand.
pub const ALL_PROBED: u16 = u16::MAX;

/// What a fit does after an experiment.
pub enum Next<T> {
    Trial,
    End(Round<T>),
    /// The other gaits take over, with the planes' metric if it `is_sound`.
    HandOver {
        is_sound: bool,
    },
}

/// A fit at work.
pub struct Fitter<'a, T, const N: usize, const R: usize, const L: usize> {
    pub planes: Planes<'a, T, N, R, L>,
    pub stage: &'a mut Stage<T>,
    /// The axes that have had their first probe.
    pub probed: &'a mut u16,
    pub walker: &'a mut Walker<T, N, L>,
    pub context: &'a Context<'a, T, N, L>,
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Planes<'_, T, N, R, L> {
    /// The centre has been measured. It may have been moved from outside.
    #[inline(never)]
    pub fn settle(
        &mut self,
        seen: &Observation<T, R, L>,
        walker: &Walker<T, N, L>,
        has_slopes: bool,
    ) {
        if let Some(scatter) = seen.scatter {
            // Noise may shrink with the residuals, so a low reading counts at once.
            let (known, sample) = (self.fit.noise, scatter.times(core::f32::consts::FRAC_1_SQRT_2));
            self.fit.noise = if known == T::ZERO {
                sample
            } else {
                known
                    .toward(sample, T::of(k(65, NOISE_RATE)))
                    .at_most(sample.times(k(66, NOISE_EXCESS)))
            };
        }
        if has_slopes {
            self.move_to(&walker.position, walker.curvature().unwrap_or(T::ZERO));
            self.learn_levels(seen);
        } else {
            *self.anchor = walker.position;
            self.set_levels(seen);
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Fitter<'_, T, N, R, L> {
    /// Aims the next trial, or gives up.
    #[inline(never)]
    pub fn plan(&mut self) -> Next<T> {
        let dimension = self.context.space.dimension();
        if *self.probed != ALL_PROBED {
            let length =
                if self.context.is_noisy() { k(67, NOISY_FIRST_PROBE) } else { k(68, FIRST_PROBE) };
            return self.probe_axis(T::of(length));
        }
        let patience = (k(69, PATIENCE) as usize) * (dimension + 2);
        // Planes need long probes, and know nothing of drift.
        if usize::from(self.planes.fit.idle) > patience.min(u16::MAX as usize - 1)
            || self.context.is_tracking
        {
            return Next::HandOver { is_sound: true };
        }
        let Some(step) = self.planes.step(self.walker, self.context) else {
            return Next::HandOver { is_sound: false };
        };
        let (length, squares) = (vector::length(&step.way), self.planes.model.squares());
        let is_inside = self.walker.aim.origin.excess() == T::ZERO;
        let is_settled = is_inside
            && step.hoped
                <= self.haze().half() + self.walker.rounding().times(k(70, SETTLED_ROUNDING));
        let is_lost = self.aim(&step.way) == T::ZERO;
        if !is_settled && !is_lost {
            *self.stage = Stage::Step { hoped: step.hoped };
            return Next::Trial;
        }
        let (direction, doubt) = self.planes.most_doubtful();
        let is_solved = step.hoped >= squares.half() && *self.planes.cost_slopes == [T::ZERO; N];
        let is_fresh = is_solved || doubt <= self.shortest_probe(&direction);
        if self.planes.is_noisy() {
            // Noise that the residuals do not account for is beyond the planes.
            if self.context.noise < self.haze().times(FOREIGN_NOISE) && !is_lost {
                self.planes.fit.idle = 0;
            }
        } else if self.context.is_noisy() || (is_lost && !self.context.space.is_plain()) {
            return Next::HandOver { is_sound: true };
        } else if is_fresh
            && !(is_inside
                && (is_solved || step.has_full_rank)
                && length < self.walker.reach().half())
        {
            return Next::HandOver { is_sound: step.has_full_rank };
        }
        self.probe(
            &direction,
            length.times(k(71, PROBE_OF_STEP)),
            is_fresh || self.planes.is_noisy(),
        )
    }

    /// Twice the deviation of the total.
    fn haze(&self) -> T {
        let (noise, model) = (self.planes.fit.noise, &*self.planes.model);
        let own = noise * (model.squares().sqrt().times(2.0) + noise) / model.count().sqrt();
        (if self.planes.is_noisy() { own } else { self.context.noise }).times(2.0)
    }

    /// Aims at the admissible point nearest to `way`, and returns how far that is.
    #[inline(never)]
    fn aim(&mut self, way: &[T; N]) -> T {
        let (space, walker) = (self.context.space, &mut *self.walker);
        let mut trial = walker.position;
        space.advance(&mut trial, T::ONE, way);
        space.centre(&mut trial);
        (walker.aim.direction, walker.aim.step) =
            (vector::difference(&trial, &walker.position), T::ONE);
        let grain = space
            .lengths(&walker.position, &walker.aim.direction, (T::ONE, T::HUGE), FIT_SPAN)
            .shortest;
        if grain <= T::ONE { vector::length(&walker.aim.direction) } else { T::ZERO }
    }

    /// The shortest probe that rises above the noise and the rounding.
    fn shortest_probe(&self, direction: &[T; N]) -> T {
        let size =
            (0..N).fold(T::ZERO, |sum, i| sum + (self.walker.position[i] * direction[i]).abs());
        let rounding = size.at_least(T::ONE) * T::EPSILON.sqrt().times(k(72, PROBE_ROUNDINGS));
        self.planes
            .blur()
            .sqrt()
            .times(k(73, PROBE_OF_BLUR))
            .at_most(T::of(k(74, LONGEST_NOISY_PROBE)))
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

    fn probe_axis(&mut self, length: T) -> Next<T> {
        let (axis, mut direction) = (usize::from(*self.probed).min(N - 1), [T::ZERO; N]);
        direction[axis] = T::ONE;
        let rounding = self.walker.position[axis].abs() * T::EPSILON.sqrt().times(PROBE_ROUNDINGS);
        self.aim_probe(&direction, length.at_least(rounding.at_most(T::ONE)));
        *self.stage = Stage::First;
        Next::Trial
    }

    /// A probe that `ends_round` finds the planes as good as they get.
    fn probe(&mut self, direction: &[T; N], length: T, ends_round: bool) -> Next<T> {
        self.aim_probe(direction, length.at_most(T::ONE).at_least(self.shortest_probe(direction)));
        *self.stage = Stage::Probe { ends_round };
        Next::Trial
    }

    #[inline(never)]
    pub fn tell(&mut self, seen: Option<&Observation<T, R, L>>) -> Next<T> {
        let way = self.walker.aim.direction;
        self.planes.fit.idle = self.planes.fit.idle.saturating_add(1);
        match *self.stage {
            Stage::Step { hoped } => self.take_step(&way, hoped, seen),
            Stage::Probe { ends_round } => {
                match seen {
                    Some(seen) => self.learn(&way, seen),
                    // The next probe must look elsewhere, or nearer.
                    None => self.walker.set_reach(self.walker.reach().half()),
                }
                if ends_round { self.end_settled() } else { self.plan() }
            }
            _ => self.take_first_probe(&way, seen),
        }
    }

    fn take_first_probe(&mut self, way: &[T; N], seen: Option<&Observation<T, R, L>>) -> Next<T> {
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
            self.walker.set_reach(T::count(dimension).sqrt().times(k(75, FIRST_REACH)));
        }
        self.plan()
    }

    /// Under noise, one reading that the planes cannot explain is a glitch, and teaches nothing.
    /// Several show that a glitch has got into the planes, which are then measured again.
    fn learn(&mut self, way: &[T; N], seen: &Observation<T, R, L>) {
        let is_surprise = self.planes.is_noisy() && self.planes.is_surprise(way, seen);
        let surprises = &mut self.planes.fit.surprises;
        *surprises =
            if is_surprise { surprises.saturating_add(2) } else { surprises.saturating_sub(1) };
        if *surprises > SURPRISES {
            (*surprises, *self.probed) = (0, 0);
        } else if !is_surprise {
            let mut flat = *seen;
            flat.cost =
                seen.cost - (self.walker.curvature().unwrap_or(T::ZERO) * dot(way, way)).half();
            self.planes.learn(way, &flat);
        }
    }

    /// The cost and the limits bend by what their planes missed, as far as the slopes are not to blame.
    fn learn_bends(&mut self, way: &[T; N], seen: &Observation<T, R, L>) {
        let (planes, squared) = (&mut self.planes, dot(way, way));
        let bend = |level: T, slopes: &[T; N], reading: T| {
            (reading - level - dot(slopes, way)).times(2.0) / squared
        };
        let known = self.walker.curvature().unwrap_or(T::ZERO);
        self.walker.set_curvature(
            known.toward(
                bend(planes.fit.cost, planes.cost_slopes, seen.cost),
                planes.bend_share(way),
            ),
        );
        for i in 0..L {
            let (guard, error) =
                (&mut planes.guards[i], self.context.noise_of_limits[i].times(MISS_ERRORS));
            guard.bend = guard.bend.times(FADE);
            guard.notice_bend(bend(
                guard.held + error,
                &planes.limit_slopes[i],
                seen.readings.limits[i],
            ));
        }
    }

    #[inline(never)]
    fn take_step(
        &mut self,
        way: &[T; N],
        hoped: T,
        seen: Option<&Observation<T, R, L>>,
    ) -> Next<T> {
        let (length, haze, origin) = (vector::length(way), self.haze(), self.walker.aim.origin);
        let squares = self.planes.model.squares() + self.planes.fit.noise.squared();
        let total =
            if self.planes.is_noisy() { self.planes.fit.cost + squares } else { origin.value };
        let Some(seen) = seen else { return self.shorten(length.times(k(76, AFTER_WILD))) };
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
            && seen.value() - seen.cost > squares.times(k(77, WILD))
            && hoped < squares.times(2.0)
        {
            return self.shorten(length.times(k(76, AFTER_WILD)));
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
            if after < before.half() || fit.milestone - tally.value > squares.times(k(78, PROGRESS))
            {
                (fit.milestone, fit.idle) = (tally.value, 0);
            }
            if is_nearer || gain > hoped.times(k(79, GOOD_SHARE)) - haze {
                self.walker.set_reach(self.walker.reach().at_least(length.times(k(80, GROWTH))));
            }
            if gain.at_most(hoped) > haze.times(k(87, FORESEEN_HAZES))
                && gain < hoped.times(k(88, 2.0))
                && gain > hoped.times(POOR_SHARE)
            {
                return Next::End(Round::Foreseen);
            }
            if is_nearer || gain > hoped.times(k(81, POOR_SHARE)) - haze {
                return Next::End(Round::Hasty);
            }
        }
        // Either the planes are stale in some direction, or the step was too long.
        let (direction, doubt) = self.planes.most_doubtful();
        if doubt > length.times(k(82, STALE))
            && doubt > self.shortest_probe(&direction).times(k(83, BEND * 1.5))
            && *self.probed == ALL_PROBED
        {
            self.probe(&direction, length.times(k(71, PROBE_OF_STEP)), false)
        } else {
            self.shorten(length.times(k(84, AFTER_POOR)))
        }
    }

    fn shorten(&mut self, reach: T) -> Next<T> {
        let least = if self.planes.is_noisy() {
            self.planes.blur().sqrt().at_most(T::ONE).times(k(85, 1.0))
        } else {
            T::ZERO
        };
        self.walker.set_reach(reach.at_least(least));
        self.plan()
    }

    /// Without noise nothing is left to do. With it, the filter has averaged one more reading, and
    /// the centre moves to its estimate unseen.
    fn end_settled(&mut self) -> Next<T> {
        if !self.planes.is_noisy() || *self.probed != ALL_PROBED {
            return Next::End(Round::Thorough);
        }
        let Some(step) = self.planes.step(self.walker, self.context) else {
            return Next::HandOver { is_sound: false };
        };
        self.aim(&step.way);
        self.walker.move_by(T::ONE, self.walker.value(), self.context);
        (self.walker.aim.is_measured, self.walker.aim.could_shorten) = (false, true);
        let doubt = self.planes.fit.level_doubt;
        let share = doubt / (doubt + self.planes.blur().squared().half());
        Next::End(Round::Blind { share: share.within(T::ZERO, T::ONE) })
    }
}
