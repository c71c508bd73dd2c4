//! The second half of a quasi-Newton round: learn from the change of the slopes, and take the
//! projected Newton step.

use super::field::Field;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::method::line::{LineSearch, Second, Third};
use crate::tuning::sprint::*;

impl<T: Float, const N: usize> Field<'_, T, N> {
    /// Self-scaling, damped BFGS on the factor, if the last move was longer than `shortest`. With u
    /// its direction and y the change of slope for each unit of it, A ← A(I + uvᵀ), where
    /// v = u/√(uᵀy) − y/uᵀy. Unless c₀ `is_proved`, it takes the whole of the curvature found.
    #[inline(never)]
    pub fn learn_from_move(&mut self, shortest: T, is_proved: bool) -> Option<()> {
        let mut along = self.basis.riders.moved;
        let length = vector::normalize(&mut along).filter(|&length| length > shortest)?;
        let mut change =
            vector::difference(&self.basis.riders.slopes, &self.basis.riders.old_slopes);
        vector::scale(&mut change, T::ONE / length);
        let is_believable = dot(&change, &change) < T::of(LARGEST_BEND).squared() || !is_proved;
        is_believable.then_some(())?;

        let mut curvature = dot(&along, &change);
        if curvature.is_positive_normal() && !cfg!(vmrp_without = "self-scaling") {
            // A cost that is flatter than c₀ along the step is likely to be so in every direction.
            let flattening = curvature.times(STIFFNESS).within(T::of(FLATTEST), T::ONE);
            let factor = if is_proved { flattening } else { curvature };
            vector::scale(&mut change, T::ONE / factor);
            self.basis.restate_slopes(factor);
            curvature = curvature / factor;
            self.walker.set_curvature(self.walker.curvature()? * factor);
        }
        (self.walker.learning && dot(&change, &change) < T::of(LARGEST_BEND / FLATTEST).squared())
            .then_some(())?;
        if curvature < T::of(DAMPING) {
            let kept = T::of(1.0 - DAMPING) / (T::ONE - curvature);
            vector::scale(&mut change, kept);
            add_scaled(&mut change, T::ONE - kept, &along);
            curvature = T::of(DAMPING);
        }
        vector::scale(&mut change, -T::ONE / curvature);
        add_scaled(&mut change, T::ONE / curvature.sqrt(), &along);
        self.basis.transform(&along, &change);
        Some(())
    }

    /// Wishes for Newton's step.
    pub fn wish_downhill(&mut self) {
        let riders = self.riders();
        riders.wish = riders.slopes.map(|slope| -slope);
    }

    /// Brings the wish within the bounds.
    #[inline(never)]
    pub fn confine_wish(&mut self) -> Option<()> {
        if self.context.space.has_bounds() {
            self.riders().wish = self.basis.project(self.context.space, &self.walker.position)?;
        }
        Some(())
    }

    /// Begins a line toward the wish, at most `longest` out. Returns the gain that the slopes
    /// promise, or `None` if they lead nowhere.
    #[inline(never)]
    pub fn begin_descent(&mut self, longest: T) -> Option<T> {
        let (curvature, riders) = (self.walker.curvature()?, &mut *self.basis.riders);
        (riders.old_slopes, riders.moved) = (riders.slopes, [T::ZERO; N]);
        let length = vector::normalize(&mut riders.wish)?;
        let slope = dot(&riders.slopes, &riders.wish);
        (slope < T::ZERO).then_some(())?;
        let aim = &mut self.walker.aim;
        aim.direction = self.basis.factor.apply(&riders.wish);
        let [_, ahead] = self.context.space.cut(&self.walker.position, &aim.direction);
        // The wish is within the bounds, whatever rounding says.
        aim.room = [T::ZERO, ahead.at_least(length)];
        self.walker.keep_in_sight(self.context);
        let first = length.at_most(longest).at_most(self.walker.aim.room[1]);
        self.begin_line(LineSearch::descending(first, curvature * slope));
        Some(-curvature * length * (slope + length.half()))
    }

    /// Takes a trial of the descent. Once that is over, returns its gain.
    #[inline(never)]
    pub fn descend(&mut self, seen: Option<T>) -> Option<T> {
        let origin = self.walker.value();
        let outcome = self.follow_line(seen, (Second::Mirror, Third::IfWorthwhile))?;
        add_scaled(&mut self.basis.riders.moved, outcome.step, &self.basis.riders.wish);
        if origin - outcome.value > self.walker.rounding() {
            self.walker.set_reach(outcome.step);
        }
        Some(origin - outcome.value)
    }
}
