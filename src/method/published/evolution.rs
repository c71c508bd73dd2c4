//! The (1+1)-ES: try x + σu with u from N(0, I), and keep it if it is better. σ is the cursor's reach.

use super::Uniform;
use crate::math::float::Float;
use crate::method::walker::Cursor;
use crate::method::{Round, Strategy};
use crate::space::Space;
use crate::tuning::probe::POINT_SPAN;
use crate::tuning::published::*;

#[derive(Clone, Debug)]
pub struct Evolution {
    directions: Uniform,
    trials: u32,
}

fn aim<T: Float, const N: usize>(cursor: &mut Cursor<T, N>, space: &Space<T, N>) {
    cursor.aim.direction = cursor.random.gaussian(space.dimension());
    cursor.aim.step = cursor.fit_probe(space, cursor.reach(), POINT_SPAN);
}

impl<T: Float, const N: usize> Strategy<T, N> for Evolution {
    type Learned = Uniform;
    type Work = u32;

    const EMPTY: Self = Self { directions: Uniform, trials: 0 };

    fn reset(&mut self, _dimension: usize, _learn_on_demand: bool) {
        self.trials = 0;
    }

    fn forget_work(&mut self) {
        self.trials = 0;
    }

    fn begin_round(&mut self, cursor: &mut Cursor<T, N>, space: &Space<T, N>) {
        self.trials = 0;
        aim(cursor, space);
    }

    fn tell(
        &mut self,
        value: Option<T>,
        cursor: &mut Cursor<T, N>,
        space: &Space<T, N>,
    ) -> Option<Round> {
        let (reach, step) = (cursor.reach(), cursor.aim.step);
        // A tie lengthens σ too, to cross a plateau or to rise above the noise.
        let lengthen = match value {
            Some(value) if value < cursor.value => {
                cursor.move_by(step, value);
                true
            }
            _ => value.is_some_and(|value| value <= cursor.value + cursor.aim.noise.times(TIE)),
        };
        // Beyond the space's limits σ would only wind up.
        let is_held = if lengthen { reach.half() > step } else { reach < step.times(0.125) };
        if !is_held {
            cursor.set_reach(reach.times(if lengthen { SUCCESS_GROWTH } else { FAILURE_SHRINK }));
        }
        self.trials = self.trials.saturating_add(1);
        if self.trials as usize >= TRIALS_PER_PARAMETER * space.dimension() {
            return Some(Round::Thorough);
        }
        aim(cursor, space);
        None
    }

    fn parts(&self) -> (&Uniform, &u32) {
        (&self.directions, &self.trials)
    }

    fn parts_mut(&mut self) -> (&mut Uniform, &mut u32) {
        (&mut self.directions, &mut self.trials)
    }
}
