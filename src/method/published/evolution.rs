//! The (1+1)-ES: try x + σu with u from N(0, I), and keep it if it is better.

use {super::walker::Walker, crate::prelude::*};

/// A miss shortens σ by e^(−1/12), and a success undoes four: that balances at one success in five.
const SHRINK: f32 = 0.920_044_4;

pub type Evolution<T, const N: usize> = Walker<T, N>;

impl<T: Float, const N: usize, const R: usize, const L: usize> Search<T, N, R, L>
    for Evolution<T, N>
{
    fn begin(&mut self, origin: &[T; N], outset: Outset<T>, _: &mut Context<T, N, L>) {
        self.stand_at(origin, outset);
    }

    fn propose(&mut self, turn: Turn<T, N>, context: &mut Context<T, N, L>) -> Option<Ticket<T>> {
        self.draw(context);
        (!self.is_spent()).then(|| self.aim(turn.point, self.radius(), &context.space))
    }

    fn observe(&mut self, seen: &Observation<'_, T, N, R, L>, context: &mut Context<T, N, L>) {
        let Some(rise) = self.take(seen.point, seen.readings.cost, seen.ticket) else { return };
        if rise < T::ZERO {
            self.advance(self.radius(), rise, context);
        }
        // A tie within the noise lengthens σ until it tells.
        let tie = context.noise.blur().times(LUCK);
        let longest = if rise == T::ZERO { T::of(FAR) } else { T::ONE };
        let grows = rise < -tie || (rise <= tie && self.radius() < longest);
        let factor = if grows { 1.0 / (SHRINK * SHRINK * SHRINK * SHRINK) } else { SHRINK };
        self.set_radius(self.radius().times(factor), context);
    }

    fn centre(&self) -> &[T; N] {
        Walker::centre(self)
    }
}
