//! Between a fit and the gaits that work on the total alone.

use super::Gaits;
use super::basis::Riders;
use super::fit::{ALL_PROBED, Fit, Fitter, Next, Planes};
use super::gait::Gait;
use crate::math::float::Float;
use crate::math::vector;
use crate::method::walker::Walker;
use crate::method::{Context, Round};
use crate::sampler::Observation;
use crate::tuning::fit::{FIRST_PROBE, HANDOVER_STRIDES, RETURN_SHARE};

impl<T: Float, const N: usize, const R: usize, const L: usize> Gaits<T, N, R, L> {
    pub(super) fn is_fitting(&self) -> bool {
        matches!(self.work.gait, Gait::Fit(_))
    }

    /// A fit is under way, and past its first probes.
    pub(super) fn has_planes(&self) -> bool {
        self.is_fitting() && self.work.track.turn == ALL_PROBED
    }

    /// A fit begins at a new centre, and again once the other gaits have got well past its trouble.
    #[inline(never)]
    pub(super) fn settle_fit(&mut self, seen: &Observation<T, R, L>, walker: &Walker<T, N, L>) {
        let (learned, work) = (&mut self.learned, &mut self.work);
        let left_at = learned.model.levels.first().copied().unwrap_or(T::ZERO);
        let is_due = match work.gait {
            Gait::Standing => true,
            Gait::Fit(_) => false,
            Gait::Stencil(stencil) if stencil.is_moving() => false,
            _ => left_at - seen.value() > left_at.abs().times(RETURN_SHARE),
        };
        if is_due {
            (work.gait, work.riders, work.track.turn) = (Gait::Fit(Fit::NEW), Riders::EMPTY, 0);
        }
        if let Gait::Fit(fit) = &mut work.gait {
            let has_slopes = work.track.turn == ALL_PROBED;
            let (doubt, guards) = (&mut learned.factor.columns, &mut work.track.guards);
            Planes::new(fit, &mut learned.model, doubt, &mut work.riders, guards)
                .settle(seen, walker, has_slopes);
        }
    }

    /// Gives a fit its `trial`, or has it begin a round. It may leave the run to the other gaits.
    #[inline(never)]
    pub(super) fn drive_fit(
        &mut self,
        trial: Option<Option<&Observation<T, R, L>>>,
        walker: &mut Walker<T, N, L>,
        context: &Context<'_, T, N, L>,
    ) -> Option<Round<T>> {
        let (learned, work) = (&mut self.learned, &mut self.work);
        let Gait::Fit(fit) = &mut work.gait else { return None };
        let (doubt, track) = (&mut learned.factor.columns, &mut work.track);
        let planes =
            Planes::new(fit, &mut learned.model, doubt, &mut work.riders, &mut track.guards);
        let mut fitter =
            Fitter { planes, stage: &mut track.stage, probed: &mut track.turn, walker, context };
        match if let Some(seen) = trial { fitter.tell(seen) } else { fitter.plan() } {
            Next::Trial => None,
            Next::End(round) => Some(round),
            Next::HandOver { is_sound } => {
                self.hand_over(is_sound, walker, context.space.dimension());
                Some(Round::Hasty)
            }
        }
    }

    #[inline(never)]
    fn hand_over(&mut self, is_sound: bool, walker: &mut Walker<T, N, L>, dimension: usize) {
        let learned = &mut self.learned;
        // No direction is taken to be so flat that the residuals' own bend would not show in it.
        let bend = learned.model.steepness() * learned.model.squares().sqrt().times(FIRST_PROBE);
        let curvature = walker.curvature().unwrap_or(T::ZERO) + bend;
        let stride = vector::length(&walker.aim.direction);
        match learned.model.inverse_hessian(curvature, dimension).filter(|_| is_sound) {
            Some(factor) => {
                let size = factor.largest_entry();
                learned.factor = factor;
                learned.factor.scale(T::ONE / size);
                walker.set_curvature(T::ONE / size / size);
                walker.set_reach(stride.at_least(T::EPSILON.sqrt()).times(HANDOVER_STRIDES));
            }
            None => {
                learned.factor.set_identity(dimension);
                walker.set_curvature(T::ZERO);
                walker.set_reach(T::ONE);
            }
        }
        // Residuals that are all 0 have nothing to add, however far the cost falls.
        let left_at = if learned.model.squares() == T::ZERO { -T::HUGE } else { walker.value() };
        learned.model.levels.iter_mut().take(1).for_each(|level| *level = left_at);
        (self.work.gait, self.work.riders) = (Gait::Relieving, Riders::EMPTY);
    }
}
