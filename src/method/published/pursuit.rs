//! Random Pursuit: a line search along each of a series of independent random directions.

use super::{directions::Directions, walker::Walker};
use crate::prelude::*;

/// The probes follow twice the length of the moves, at this rate.
const PACE: f32 = 0.2;
/// Their second difference is at least this many deviations of the noise, within one step.
const SIGNAL: f32 = 8.0;

stored! {
    pub struct Pursuit<T, const N; D> {
        work {
            /// The line only measures a curvature, and makes no move.
            is_gauging: bool,
            /// The direction has yet to be drawn.
            is_due: bool,
            line: Line<T>,
            walker: Walker<T, N>,
        }
        lasting {
            directions: D,
        }
    }
}

impl<T: Float, const N: usize, D: Directions<T, N>> Pursuit<T, N, D> {
    getters! { directions: &D }

    fn begin_line<const L: usize>(&mut self, context: &mut Context<T, N, L>) {
        let (dimension, radius) = (context.space.dimension(), self.walker.radius());
        let learns = self.directions.wants_curvature(context.aims.learn_on_demand, dimension);
        self.is_gauging = !self.is_gauging && learns && !context.is_frozen;
        let direction = self.walker.draw(context);
        if !self.is_gauging {
            self.directions.colour(direction, dimension);
        }
        let square = direction.iter().fold(T::ZERO, |sum, entry| sum + entry.squared());
        scale(direction, square.fine_sqrt().inverse());
        self.line.begin_across(radius, -radius);
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize, D: Directions<T, N>>
    Search<T, N, R, L> for Pursuit<T, N, D>
{
    fn clear(&mut self, dimension: usize) {
        self.directions.clear(dimension);
    }

    fn begin(&mut self, origin: &[T; N], outset: Outset<T>, context: &mut Context<T, N, L>) {
        if matches!(outset, Outset::Cold(_)) && D::LEARNS && !context.is_frozen {
            self.directions.clear(context.space.dimension());
        }
        self.walker.stand_at(origin, outset);
        (self.is_gauging, self.is_due) = (false, true);
    }

    fn propose(&mut self, turn: Turn<T, N>, context: &mut Context<T, N, L>) -> Option<Ticket<T>> {
        if core::mem::take(&mut self.is_due) {
            self.begin_line(context);
        }
        let ticket = self.walker.aim(turn.point, self.line.length(), &context.space);
        (!self.walker.is_spent()).then_some(Ticket { promise: self.line.promise(), ..ticket })
    }

    fn observe(&mut self, seen: &Observation<'_, T, N, R, L>, context: &mut Context<T, N, L>) {
        let cost = seen.readings.cost;
        let Some(rise) = self.walker.take(seen.point, cost, seen.ticket) else { return };
        self.line.tell(rise);
        let (stage, bend, radius) = (self.line.stage(), self.line.bend(), self.walker.radius());
        if stage == Stage::Vertex && bend.is_finite() && D::LEARNS {
            let dimension = context.space.dimension();
            self.directions.learn(self.walker.direction(), bend, self.is_gauging, dimension);
        }
        self.is_due = stage == if self.is_gauging { Stage::Vertex } else { Stage::Done };
        if stage == Stage::Done {
            let [length, rise] = self.line.best();
            self.walker.advance(length, rise, context);
            let telling = (context.noise.blur().times(SIGNAL) / bend.abs()).within(T::ZERO, T::ONE);
            let paced = radius.toward(length.abs().times(2.0), T::of(PACE));
            let is_level = bend == T::ZERO && radius < T::of(FAR);
            let least = if is_level { radius + radius } else { telling.rough_sqrt() };
            self.walker.set_radius(paced.at_least(least), context);
        }
    }

    fn centre(&self) -> &[T; N] {
        self.walker.centre()
    }

    fn factor(&self, context: &Context<T, N, L>) -> Option<Matrix<T, N>> {
        self.directions.factor(context.space.dimension())
    }

    fn set_factor(&mut self, factor: Option<&Matrix<T, N>>, dimension: usize) {
        let Some(factor) = factor else { return self.directions.clear(dimension) };
        self.directions.set_factor(factor, dimension);
    }

    fn set_hessian(&mut self, hessian: &Matrix<T, N>) {
        self.directions.set_hessian(hessian);
    }
}
