//! Fits: with residuals, each is modelled as a plane, and a good step costs one experiment. After a
//! poor step it probes where the planes are least known, or else shortens its reach. Where planes
//! stop helping, the other gaits take over with the total alone.
//!
//! The walker's curvature is that of the cost, which may be a regulariser.

mod errors;
mod judge;
mod planes;
mod probes;
mod step;

pub use self::planes::{Model, Planes};
use super::field::Stage;
use crate::math::float::Float;
use crate::math::vector::{self, dot};
use crate::method::walker::Walker;
use crate::method::{Context, Round};
use crate::sampler::Observation;
use crate::snapshot::word;
use crate::tuning::fit::*;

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

    pub fn is_noisy(&self) -> bool {
        self.noise > T::ZERO
    }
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
                known.toward(sample, T::of(NOISE_RATE)).at_most(sample.times(NOISE_EXCESS))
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
            let length = if self.context.is_noisy() { NOISY_FIRST_PROBE } else { FIRST_PROBE };
            return self.probe_axis(T::of(length));
        }
        let patience = PATIENCE * (dimension + 2);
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
            && step.hoped <= self.haze().half() + self.walker.rounding().times(SETTLED_ROUNDING);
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
        self.probe(&direction, length.times(PROBE_OF_STEP), is_fresh || self.planes.is_noisy())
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
