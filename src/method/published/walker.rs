//! What the published methods share: a centre, a direction and a step length.

use crate::Purpose;
use crate::math::*;
use crate::method::search::*;

/// A gain of fewer deviations than this may be luck.
const CLEAR: f32 = 3.0;
/// The share of such a move that is kept falls as 1/(this·moves), which averages the noise.
const COOLING: f32 = 0.1;

stored! {
    pub struct Walker<T, const N> {
        fields {
            has_value: bool,
            value: T,
            /// In steps.
            radius: T,
            share: T,
            centre: [T; N],
            direction: [T; N],
        }
    }
}

impl<T: Float, const N: usize> Walker<T, N> {
    getters! { radius: T }
    getters! { &centre: [T; N] }

    pub fn begin(&mut self, origin: &[T; N], outset: Outset<'_, T, N>) {
        copy(&mut self.centre, origin);
        self.radius = match outset {
            Outset::Cold(radii) => {
                radii.iter().fold(T::ZERO, |most, &radius| most.at_least(radius))
            }
            Outset::Warm(steps) => steps,
        };
        (self.has_value, self.share) = (false, T::ONE);
    }

    /// While tracking it stays long enough to see the optimum move.
    pub fn set_radius<const L: usize>(&mut self, radius: T, context: &Context<T, N, L>) {
        self.radius = radius.at_least(T::of(if context.is_tracking { 1e-3 } else { 0.0 }));
    }

    pub fn direction(&mut self) -> &mut [T; N] {
        &mut self.direction
    }

    /// The centre if it has no value, and else the point at this `length`. `None` once the radius
    /// is lost in rounding.
    #[inline(never)]
    pub fn propose<const L: usize>(
        &self,
        point: &mut [T; N],
        length: T,
        context: &Context<T, N, L>,
    ) -> Option<Ticket<T>> {
        copy(point, &self.centre);
        if !self.has_value {
            let has_moved = self.share < T::ONE;
            return Some(Ticket::new(
                Asker::Method,
                if has_moved { Purpose::Step } else { Purpose::Repeat },
            ));
        }
        context.space.shift(point, length, &self.direction);
        let mut axes = context.space.free().iter().zip(&self.centre);
        let is_felt = axes.any(|(axis, &value)| self.radius + self.radius > axis.grain(value));
        (is_felt || context.is_tracking).then(|| Ticket::new(Asker::Method, Purpose::Line))
    }

    /// Takes an experiment. Returns its rise over the centre if it is a trial of the method's own.
    pub fn take(&mut self, point: &[T; N], value: T, ticket: &Ticket<T>) -> Option<T> {
        if ticket.asker == Asker::Method && ticket.purpose == Purpose::Line {
            return Some(value - self.value);
        }
        // A centre that was reached blind may fail, and then any point that works is better.
        let is_blind = !self.has_value && self.share < T::ONE;
        if same(point, &self.centre) && (value.is_finite() || is_blind) {
            (self.has_value, self.value) = (true, value.at_most(T::HUGE));
        }
        None
    }

    /// Moves by this `length`, which changed the value by `rise`; under noise, by a share of it.
    #[inline(never)]
    pub fn advance<const L: usize>(&mut self, length: T, rise: T, context: &Context<T, N, L>) {
        let noise = context.noise.blur();
        self.has_value = noise == T::ZERO || rise < -noise.times(CLEAR);
        let least = T::of(if context.is_tracking { 0.5 } else { 0.0 });
        let share = (self.share.inverse() + T::of(COOLING)).inverse().at_least(least);
        self.share = if self.has_value { (self.share + self.share).at_most(T::ONE) } else { share };
        let length = if self.has_value { length } else { length * share };
        context.space.shift(&mut self.centre, length, &self.direction);
        self.value += rise;
    }
}
