//! The (1+1)-ES: try x + σu with u from N(0, I), and keep it if it is better.

use super::walker::Walker;
use crate::math::*;
use crate::method::search::*;

/// σ grows by e^(1/3) on a success and else by e^(−1/12), which balances at one success in five.
const GROWTH: f32 = 1.395_612_4;
const SHRINK: f32 = 0.920_044_4;
/// A trial within this many deviations of the noise is a tie, which lengthens σ until it tells.
const TIE: f32 = 2.0;

stored! {
    pub struct Evolution<T, const N> {
        work {
            walker: Walker<T, N>,
        }
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Search<T, N, R, L>
    for Evolution<T, N>
{
    fn begin(&mut self, origin: &[T; N], outset: Outset<'_, T, N>, context: &mut Context<T, N, L>) {
        self.walker.begin(origin, outset);
        *self.walker.direction() = context.random.gaussian(context.space.dimension());
    }

    fn propose(
        &mut self,
        point: &mut [T; N],
        _: &[Open<T, N>],
        context: &mut Context<T, N, L>,
    ) -> Option<Ticket<T>> {
        self.walker.propose(point, self.walker.radius(), context)
    }

    fn observe(&mut self, seen: &Observation<'_, T, N, R, L>, context: &mut Context<T, N, L>) {
        let Some(rise) = self.walker.take(seen.point, seen.readings.cost, seen.ticket) else {
            return;
        };
        let sigma = self.walker.radius();
        if rise < T::ZERO {
            self.walker.advance(sigma, rise, context);
        }
        let tie = context.noise.blur().times(TIE);
        let grows = rise < -tie || (rise < tie && sigma < T::ONE);
        self.walker.set_radius(sigma.times(if grows { GROWTH } else { SHRINK }), context);
        *self.walker.direction() = context.random.gaussian(context.space.dimension());
    }

    fn centre(&self) -> &[T; N] {
        self.walker.centre()
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Editable<T, N, R, L>
    for Evolution<T, N>
{
}
