//! Sets the probe length from the steps that a round of lines took.

use crate::math::float::Float;
use crate::method::line::{Outcome, Shape};
use crate::method::rounds::walker::Walker;
use crate::snapshot::word;
use crate::tuning::line::CENTRED;
use crate::tuning::probe::*;

#[derive(Clone, Copy, Debug)]
pub struct Pace<T> {
    squared_steps: T,
    measured_lines: u16,
    saw_level: bool,
    saw_slope: bool,
}

word!(Pace<T> { squared_steps: T, measured_lines: u16, saw_level: bool, saw_slope: bool });

/// Whether failures left the line with neither a parabola nor a move.
pub fn is_blocked<T: Float>(outcome: &Outcome<T>) -> bool {
    outcome.shape == Shape::Unknown && outcome.step == T::ZERO
}

impl<T: Float> Pace<T> {
    pub const EMPTY: Self =
        Self { squared_steps: T::ZERO, measured_lines: 0, saw_level: false, saw_slope: false };

    /// `scale` is the factor by which the line's direction has since been lengthened.
    pub fn record(&mut self, outcome: &Outcome<T>, scale: T) {
        if outcome.shape == Shape::Level {
            self.saw_level = true;
        } else if !is_blocked(outcome) {
            self.squared_steps += (outcome.step / scale).squared();
            self.measured_lines = self.measured_lines.saturating_add(1);
            let is_pinned = outcome.shape == Shape::Pinned && outcome.step == T::ZERO;
            self.saw_slope |= !(is_pinned || matches!(outcome.shape, Shape::Centred(_)));
        }
    }

    /// All directions have been lengthened by `scale`.
    pub fn rescale(&mut self, scale: T) {
        self.squared_steps = self.squared_steps / scale.squared();
    }

    /// Ends a round.
    pub fn adapt<const N: usize>(&mut self, walker: &mut Walker<T, N>) {
        let reach = walker.reach();
        let (shortest, longest) = (reach.times(FASTEST_SHRINK), reach.times(FASTEST_GROWTH));
        walker.set_reach(match self.measured_lines {
            0 if self.saw_level && walker.aim.could_lengthen => longest,
            0 if self.saw_level => reach,
            0 => shortest,
            // Every line puts the minimum this near, so there is nothing to find on the way down.
            _ if !self.saw_slope => reach.times(CENTRED),
            // Probes as long as the steps see past ripples; short ones drown in them.
            lines => {
                let step = (self.squared_steps / T::count(lines.into())).rough_sqrt();
                step.within(shortest, longest)
            }
        });
        *self = Self::EMPTY;
    }
}
