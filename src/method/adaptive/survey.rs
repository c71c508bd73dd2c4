//! Surveys: wide probes on both sides along each column, then one move that is made even if it is
//! uphill. The probes shorten on a schedule, so the search follows the trend beneath ripples, stairs
//! and small minima. Only a restart begins one.

use super::Field;
use crate::math::float::Float;
use crate::math::vector::{self, dot};
use crate::method::Round;
use crate::snapshot::stored;
use crate::tuning::survey::*;

#[derive(Clone, Debug)]
pub struct Survey {
    /// How many times slower than the fastest survey it narrows; 0 once it is over.
    patience: u8,
}

stored!(Survey { patience: u8 });

impl Survey {
    pub const OVER: Self = Self { patience: 0 };

    pub fn new(patience: u8) -> Self {
        Self { patience }
    }

    pub fn is_going(&self) -> bool {
        self.patience > 0
    }

    pub fn tell<T: Float, const N: usize>(
        &mut self,
        value: Option<T>,
        field: &mut Field<'_, T, N>,
    ) -> Option<Round> {
        let step = field.cursor.aim.step;
        if !field.is_on_column() {
            if let Some(value) = value {
                field.cursor.move_by(step, value);
            }
            return Some(Round::Roaming);
        }
        let column = field.column().min(N - 1);
        let super::Track { current: ahead, previous: behind, .. } = field.track;
        // A failure counts as the worst of the round so far.
        let rise =
            value.map_or_else(|| largest_of(ahead, behind), |value| value - field.cursor.value);
        if step > T::ZERO {
            (ahead[column], field.cursor.aim.step) = (rise, -step);
            return None;
        }
        behind[column] = rise;
        field.track.column += 1;
        if field.is_on_column() {
            begin_column(field);
        } else if self.aim_downhill(field).is_none() {
            *self = Self::OVER;
            return Some(Round::Roaming);
        }
        None
    }

    /// `None` if there is nothing left to see at this width.
    fn aim_downhill<T: Float, const N: usize>(&self, field: &mut Field<'_, T, N>) -> Option<()> {
        let (cursor, dimension) = (&mut *field.cursor, field.space.dimension());
        let super::Track { current: tilts, previous: bends, .. } = field.track;
        let size = largest_of(tilts, bends);
        let unit = size + size;
        let floor = cursor.rounding() + cursor.aim.noise.times(LEAST_SIGNAL);
        (size > floor && unit.is_positive_normal()).then_some(())?;

        // The odd and even parts of each line: slope·h and ½·curvature·h², in units of `size`.
        let (count, mut mean_bend) = (T::count(dimension), T::ZERO);
        for (ahead, behind) in tilts.iter_mut().zip(bends.iter_mut()) {
            (*ahead, *behind) = ((*ahead - *behind) / unit, (*ahead + *behind) / unit);
            mean_bend += *behind / count;
        }
        bends.iter_mut().take(dimension).for_each(|bend| *bend -= mean_bend);
        let squared_tilt = dot(tilts, tilts) / count;
        let spread = (squared_tilt + dot(bends, bends) / count).rough_sqrt();
        let usual_bend = mean_bend.at_least(spread.times(BEND_OF_SPREAD));
        let lean = squared_tilt.rough_sqrt() / mean_bend.at_least(T::EPSILON);
        (lean > T::of(SMOOTH_LEAN) && cursor.reach() > T::EPSILON.sqrt()).then_some(())?;

        for (column, (tilt, &excess)) in tilts.iter_mut().zip(bends.iter()).enumerate() {
            let learned =
                if cursor.learning { (excess / usual_bend).times(LEARNING_RATE) } else { T::ZERO };
            let scale = (-learned).exp();
            field.factor.scale_column(column, scale);
            *tilt = -tilt.half() / (usual_bend + excess.at_least(T::ZERO)) / scale;
        }
        cursor.aim.direction = field.factor.apply(tilts);
        cursor.aim.step = cursor.reach();
        let schedule = T::of(NARROWING) / T::count(self.patience.into());
        let haste = (lean / T::of(CALM_LEAN)).ln().at_most(T::ZERO).times(HASTE);
        cursor.set_reach(cursor.reach() * (haste - schedule).exp());
        Some(())
    }
}

pub fn begin_round<T: Float, const N: usize>(field: &mut Field<'_, T, N>) {
    field.forget_lengths();
    begin_column(field);
}

/// Bounds fold and move caps walk, so the width needs no fitting.
fn begin_column<T: Float, const N: usize>(field: &mut Field<'_, T, N>) {
    field.turn_columns();
    field.aim_along_column();
    field.cursor.aim.step = field.cursor.reach();
}

fn largest_of<T: Float, const N: usize>(ahead: &[T; N], behind: &[T; N]) -> T {
    vector::largest(ahead).at_least(vector::largest(behind))
}
