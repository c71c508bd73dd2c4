//! What the published methods share: a centre, a direction and a step length.

use crate::prelude::*;

/// The share that is kept of a move that may be luck falls as 1/(this·moves), which averages the noise.
const COOLING: f32 = 0.1;

stored! {
    pub struct Walker<T, const N> {
        work {
            has_value: bool,
            value: T,
            /// In steps.
            radius: T,
            /// A move that may be luck is divided by this.
            divisor: T,
            centre: [T; N],
            direction: [T; N],
        }
    }
}

impl<T: Float, const N: usize> Walker<T, N> {
    getters! { radius: T, centre: &[T; N], direction: &[T; N] }

    pub fn stand_at(&mut self, origin: &[T; N], outset: Outset<T>) {
        copy(&mut self.centre, origin);
        (self.has_value, self.divisor) = (false, T::ONE);
        let (Outset::Cold(steps) | Outset::Warm(steps)) = outset;
        let is_cold = matches!(outset, Outset::Cold(_));
        self.radius = steps.at_least(T::of(if is_cold { 1.0 } else { LEAST_TRACKING }));
    }

    pub fn set_radius<const L: usize>(&mut self, radius: T, context: &Context<T, N, L>) {
        let least = if context.is_tracking { LEAST_TRACKING } else { 0.0 };
        self.radius = radius.at_least(T::of(least));
    }

    pub fn draw<const L: usize>(&mut self, context: &mut Context<T, N, L>) -> &mut [T; N] {
        self.direction = context.random.bells(context.space.dimension());
        &mut self.direction
    }

    /// Writes the centre if it has no value, and else the point this far along the direction.
    pub fn aim(&self, to: &mut [T; N], length: T, space: &Space<T, N>) -> Ticket<T> {
        copy(to, &self.centre);
        if self.has_value {
            space.shift(to, length, &self.direction);
        }
        centre_or_line(self.has_value, self.divisor > T::ONE)
    }

    /// Whether the radius is lost in rounding.
    pub fn is_spent(&self) -> bool {
        self.has_value && !(self.radius > T::EPSILON.times(NEAR_ZERO))
    }

    /// Takes an experiment. Returns its rise over the centre if it is a trial of the method's own.
    pub fn take(&mut self, point: &[T; N], value: T, ticket: &Ticket<T>) -> Option<T> {
        if ticket.asker == Asker::Method && ticket.purpose == Purpose::Line {
            return Some(value - self.value);
        }
        // A centre that was reached by luck may fail, and then any point that works is better.
        let is_blind = !self.has_value && self.divisor > T::ONE;
        if same(point, &self.centre) && (value < T::INFINITY || is_blind) {
            (self.has_value, self.value) = (true, value.at_most(T::HUGE));
        }
        None
    }

    /// Moves by this `length`, which changed the value by `rise`; if that may be luck, by a share.
    pub fn advance<const L: usize>(&mut self, mut length: T, rise: T, context: &Context<T, N, L>) {
        self.has_value = rise <= -context.noise.blur().times(LUCK);
        if self.has_value || context.is_tracking {
            self.divisor = (self.divisor + T::ONE).half();
        }
        if !self.has_value {
            self.divisor += T::of(COOLING);
            length = length / self.divisor;
        }
        context.space.shift(&mut self.centre, length, &self.direction);
        self.value += rise;
    }
}
