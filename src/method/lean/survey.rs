//! Surveys: rounds with wide probes on both sides along each column, then one move that is made
//! even if it is uphill. The probes shorten on a schedule, so the search follows the trend beneath
//! ripples, stairs and small minima. Only a restart begins one.

use super::field::{Field, Stage};
use crate::math::float::Float;
use crate::math::vector::{self, dot};
use crate::method::rounds::Round;
use crate::snapshot::word;
use crate::tuning::survey::*;

#[derive(Clone, Copy, Debug)]
pub struct Survey {
    /// How many times slower than the fastest survey it narrows; 0 once it is over.
    pub patience: u8,
}

word!(Survey { patience: u8 });

impl Survey {
    pub fn begin_round<T: Float, const N: usize>(field: &mut Field<'_, T, N>) {
        field.frame(field.walker.reach().times(SHORTEST_SIDE));
        field.begin_pair(field.walker.reach());
    }

    pub fn tell<T: Float, const N: usize>(
        &mut self,
        seen: Option<T>,
        field: &mut Field<'_, T, N>,
    ) -> Option<Round> {
        if let Stage::Leap = field.track.stage {
            seen.inspect(|&seen| field.walker.move_by(T::ONE, seen, field.context));
        } else {
            field.take_pair(seen, field.walker.reach()).then_some(())?;
            if self.aim_downhill(field).is_some() {
                return None;
            }
            self.patience = 0;
        }
        Some(Round::Roaming)
    }

    /// `None` if there is nothing left to see at this width.
    #[inline(never)]
    fn aim_downhill<T: Float, const N: usize>(&self, field: &mut Field<'_, T, N>) -> Option<()> {
        let (width, count, dimension) =
            (field.walker.reach(), field.count(), field.basis.dimension);
        let riders = &mut *field.basis.riders;
        let (tilts, bends) = (&mut riders.slopes, &mut riders.wish);
        let size = vector::largest(tilts) + vector::largest(bends).half();
        let floor = field.walker.rounding() + field.context.noise.times(LEAST_SIGNAL);
        (size > floor && size.is_positive_normal()).then_some(())?;

        // The odd and even parts of each line's rises, in units of `size`.
        vector::scale(tilts, T::ONE / size);
        vector::scale(bends, T::of(0.5) / size);
        let mean_bend = bends.iter().fold(T::ZERO, |mean, &bend| mean + bend / count);
        bends.iter_mut().take(dimension).for_each(|bend| *bend -= mean_bend);
        let squared_tilt = dot(tilts, tilts) / count;
        let spread = (squared_tilt + dot(bends, bends) / count).rough_sqrt();
        let usual_bend = mean_bend.at_least(spread.times(BEND_OF_SPREAD));
        let lean = squared_tilt.rough_sqrt() / mean_bend.at_least(T::EPSILON);
        (lean > T::of(SMOOTH_LEAN) && width > T::EPSILON.sqrt()).then_some(())?;

        let rate = T::of(if field.walker.learning { LEARNING_RATE } else { 0.0 });
        for column in 0..dimension.min(N) {
            let (tilt, excess) = (field.riders().slopes[column], field.riders().wish[column]);
            let scale = (-rate * excess / usual_bend).exp();
            field.basis.scale_column(column, scale);
            field.riders().wish[column] =
                -(width * tilt).half() / (usual_bend + excess.at_least(T::ZERO)) / scale;
        }
        field.confine_wish()?;
        field.walker.aim.direction = field.basis.factor.apply(&field.basis.riders.wish);
        (field.walker.aim.step, field.track.stage) = (T::ONE, Stage::Leap);
        let schedule = T::of(NARROWING) / T::count(self.patience.into());
        let haste = (lean / T::of(CALM_LEAN)).ln().at_most(T::ZERO).times(HASTE);
        field.walker.set_reach(width * (haste - schedule).exp());
        Some(())
    }
}
