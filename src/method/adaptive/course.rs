//! Whether the model is making progress, and when it has nothing more to offer.

use super::Pursuer;
use crate::math::float::Float;
use crate::method::search::{Situation, Stance, Ticket};
use crate::readings::excess;
use crate::snapshot::stored;
use crate::tuning::choice::*;
use crate::tuning::stall::{LEAST_APPROACH, REAL_PROGRESS};
use crate::tuning::turns::ROUGHNESS_KEPT;

/// Where the search stands between two calls.
#[derive(Clone, Debug)]
pub struct Course<T, const N: usize> {
    /// Of the planned trial; its asker is the method if there is one.
    pub ticket: Ticket<T>,
    pub stance: Stance,
    /// The last step, in the user's steps.
    pub heading: [T; N],
    pub remaining: Option<T>,
    /// The centre's excess and total at the last real progress, and the experiments since.
    pub excess: T,
    pub milestone: T,
    pub idle: u32,
    pub since_step: u32,
    /// Steps since then that went up instead of down.
    pub misses: u8,
    /// The same over the whole run, fading with each progress.
    pub roughness: T,
    /// All the progress.
    pub gained: T,
    /// The total when the trust region was last opened wide again.
    pub reopened: Option<T>,
    /// The model has nothing more to offer.
    pub is_spent: bool,
}

stored!(Course<T; N> {
    ticket: Ticket<T>,
    stance: Stance,
    heading: T[N],
    remaining: Option<T>,
    excess: T,
    milestone: T,
    idle: u32,
    since_step: u32,
    misses: u8,
    roughness: T,
    gained: T,
    reopened: Option<T>,
    is_spent: bool,
});

impl<T: Float, const N: usize> Course<T, N> {
    pub const EMPTY: Self = Self {
        ticket: Ticket::EMPTY,
        stance: Stance::Paused,
        heading: [T::ZERO; N],
        remaining: None,
        excess: T::ZERO,
        milestone: T::ZERO,
        idle: 0,
        since_step: 0,
        misses: 0,
        roughness: T::ZERO,
        gained: T::ZERO,
        reopened: None,
        is_spent: false,
    };

    pub fn drop_plan(&mut self) {
        self.ticket = Ticket::EMPTY;
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Pursuer<T, N, K, R, L>
{
    /// Counts the experiments since the centre, whose true `total` is about this, made real progress.
    pub(super) fn watch_progress(&mut self, total: T, situation: &Situation<'_, T, N, L>) {
        let margin = self.noise().times(REAL_PROGRESS) + self.rounding();
        let (facts, margin) = (&self.memory.centre().facts, margin + situation.tolerance.half());
        let (now, course) =
            (excess(&facts.mean.limits, situation.units_of_limits), &mut self.course);
        let is_nearer = now < course.excess.times(1.0 - LEAST_APPROACH)
            && self.knowledge.limits.iter().all(|limit| limit.noise == T::ZERO);
        if course.idle == 0
            || is_nearer
            || (now <= course.excess && total < course.milestone - margin)
        {
            let gain = if course.idle == 0 {
                T::ZERO
            } else {
                (course.milestone - total).within(T::ZERO, T::HUGE)
            };
            course.gained = (course.gained + gain).at_most(T::HUGE);
            (course.excess, course.milestone, course.idle, course.misses) = (now, total, 0, 0);
            course.roughness = course.roughness.times(ROUGHNESS_KEPT);
        }
        course.idle = course.idle.saturating_add(1);
    }

    /// Whether progress has long ceased, or what is left is too little to resolve. A point is rounded
    /// by `grain`, in the metric.
    pub(super) fn is_spent(
        &self,
        grain: T,
        has_neighbour: bool,
        is_hazy: bool,
        situation: &Situation<'_, T, N, L>,
    ) -> bool {
        let (space, dimension, centre) =
            (situation.space, situation.space.dimension(), self.memory.centre());
        let curvature = self.lines.walker.known_curvature();
        let cell = space.cells(&centre.point).into_iter().take(dimension).fold(T::HUGE, T::at_most);
        let is_quiet = !is_hazy || self.course.idle as usize > NOISY_QUIET_ROUNDS * (dimension + 1);
        let mut least = self.noise().times(if is_quiet { LEAST_GAIN_OF_NOISE } else { 0.0 })
            + self.rounding()
            + curvature * (grain.squared() + cell.squared().times(SHARE_OF_A_CELL));
        if self.course.idle as usize > TOLERANT_ROUNDS * (dimension + 1) {
            least = least.at_least(situation.tolerance.times(1.0 / TOLERANCE_SAFETY));
        }
        // A cliff or a coarse sensor can hide from the model how loud the noise is.
        let is_loud = situation.noise.times(LOUD) > self.course.gained;
        let patience = if is_hazy || is_loud { NOISY_IDLE_ROUNDS } else { IDLE_ROUNDS }
            * (dimension + 1)
            + IDLE_BASE;
        self.course.idle as usize > patience
            || (self.course.remaining.is_some_and(|gain| gain <= least) && !has_neighbour)
    }
}
