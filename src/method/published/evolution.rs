//! The (1+1)-ES: try x + σu with u from N(0, I), and keep it if it is better. σ is the walker's reach.

use super::Uniform;
use super::directions::slide;
use crate::math::factor::Lineage;
use crate::math::float::Float;
use crate::method::rounds::walker::Walker;
use crate::method::rounds::{Context, Round, Strategy};
use crate::tuning::probe::POINT_SPAN;
use crate::tuning::published::*;

#[derive(Clone, Debug)]
pub struct Evolution {
    directions: Uniform,
    trials: u32,
}

fn aim<T: Float, const N: usize>(walker: &mut Walker<T, N>, context: &Context<'_, T, N>) {
    walker.aim.direction = walker.random.gaussian(context.space.dimension());
    slide(walker, context);
    // A trial that would leave the bounds is put on them.
    walker.aim.step = walker.fit_probe(context, walker.reach(), POINT_SPAN);
}

impl<T: Float, const N: usize> Strategy<T, N> for Evolution {
    type Learned = Uniform;
    type Work = u32;

    const EMPTY: Self = Self { directions: Uniform, trials: 0 };

    fn reset(&mut self, _dimension: usize) {
        self.trials = 0;
    }

    fn forget_work(&mut self) {
        self.trials = 0;
    }

    fn inherit(&mut self, _lineage: &Lineage<T, N>, _dimensions: [usize; 2]) {}

    fn begin_round(&mut self, walker: &mut Walker<T, N>, context: &Context<'_, T, N>) {
        self.trials = 0;
        aim(walker, context);
    }

    fn tell(
        &mut self,
        seen: Option<T>,
        walker: &mut Walker<T, N>,
        context: &Context<'_, T, N>,
    ) -> Option<Round> {
        let (reach, step) = (walker.reach(), walker.aim.step);
        // A tie lengthens σ too, to cross a plateau or to rise above the noise.
        let lengthen = match seen {
            Some(value) if value < walker.value() => {
                walker.move_by(step, value, context);
                true
            }
            _ => seen.is_some_and(|value| value <= walker.value() + context.noise.times(TIE)),
        };
        // Beyond the space's limits σ would only wind up.
        let is_held = if lengthen { reach.half() > step } else { reach < step.times(0.125) };
        if !is_held {
            walker.set_reach(reach.times(if lengthen { SUCCESS_GROWTH } else { FAILURE_SHRINK }));
        }
        self.trials = self.trials.saturating_add(1);
        if self.trials as usize >= TRIALS_PER_PARAMETER * context.space.dimension() {
            return Some(Round::Thorough);
        }
        aim(walker, context);
        None
    }

    fn parts(&self) -> (&Uniform, &u32) {
        (&self.directions, &self.trials)
    }

    fn parts_mut(&mut self) -> (&mut Uniform, &mut u32) {
        (&mut self.directions, &mut self.trials)
    }
}
