//! Sprints: quasi-Newton rounds with one short probe along each column. Where the cost is smooth
//! and its gains dwarf the noise, they take half the evaluations of any other round.

use super::field::{Field, Stage};
use crate::math::float::Float;
use crate::math::vector;
use crate::method::rounds::Round;
use crate::snapshot::word;
use crate::tuning::sprint::*;

#[derive(Clone, Copy, Debug)]
pub struct Sprint<T> {
    /// The gain that the slopes promise for the step in progress.
    promised: T,
    good_steps: u8,
    /// Running.
    poor_steps: u8,
    /// c₀ was measured in this run, and not just given.
    is_proved: bool,
}

word!(Sprint<T> { promised: T, good_steps: u8, poor_steps: u8, is_proved: bool });

impl<T: Float> Sprint<T> {
    pub const fn new(is_proved: bool) -> Self {
        Self { promised: T::ZERO, good_steps: 0, poor_steps: 0, is_proved }
    }

    /// Probes that a grid makes longer than the stride tell nothing about the slope here.
    pub fn is_possible<const N: usize>(field: &Field<'_, T, N>) -> bool {
        let (walker, space, reach) = (&*field.walker, field.context.space, field.walker.reach());
        let column = field.basis.factor.column(0);
        let probe =
            || space.lengths(&walker.position, column, (reach, T::HUGE), SLOPE_SPAN).shortest;
        !cfg!(vmrp_without = "sprints")
            && walker.curvature().is_some()
            && (space.is_plain() || probe() <= reach)
    }

    pub fn is_going(&self) -> bool {
        self.poor_steps < POOR_STEPS
    }

    pub fn has_paid(&self) -> bool {
        self.good_steps >= GOOD_STEPS
    }

    pub fn begin_round<const N: usize>(field: &mut Field<'_, T, N>) {
        if field.context.space.has_bounds() {
            // A probe may be lengthened to clear the rounding of a coordinate.
            let rounding = (vector::largest(&field.walker.position) + T::ONE) * T::EPSILON;
            let probe = probe_length(field).at_least(rounding.times(SLOPE_SPAN.roundings));
            field.frame(probe + probe);
        } else {
            field.frame(T::ZERO);
        }
        begin_probe(field);
    }

    pub fn tell<const N: usize>(
        &mut self,
        seen: Option<T>,
        field: &mut Field<'_, T, N>,
    ) -> Option<Round> {
        let gain = match field.track.stage {
            Stage::Line(_) => field.descend(seen)?,
            _ => match self.take_probe(seen, field) {
                Some(()) => return None,
                None => T::ZERO,
            },
        };
        if gain <= field.walker.rounding() {
            self.poor_steps = POOR_STEPS;
        } else if gain < self.promised.times(POOR_SHARE) {
            self.poor_steps = self.poor_steps.saturating_add(1);
        } else {
            (self.poor_steps, self.good_steps) = (0, self.good_steps.saturating_add(1));
        }
        Some(Round::Hasty)
    }

    /// `None` if the sprint cannot go on.
    fn take_probe<const N: usize>(
        &mut self,
        seen: Option<T>,
        field: &mut Field<'_, T, N>,
    ) -> Option<()> {
        let probe = field.walker.aim.step;
        let Some(seen) = seen else {
            matches!(field.track.stage, Stage::First).then_some(())?;
            let [back, ahead] = field.walker.aim.room;
            field.walker.aim.step =
                if (back..=ahead).contains(&-probe) { -probe } else { probe.half() };
            field.track.stage = Stage::Second { step: probe, rise: T::INFINITY };
            return Some(());
        };
        let secant = (seen - field.walker.value()) / probe;
        let slope = field.walker.curvature().map_or(secant, |known| secant / known - probe.half());
        // Rows may leave a column no room at all.
        field.keep_slope(if probe == T::ZERO { T::ZERO } else { slope });
        if field.next_column() {
            begin_probe(field);
            return Some(());
        }
        if field.basis.riders.moved != [T::ZERO; N] {
            let shortest = probe.abs().times(SECANT_PROBES);
            field.learn_from_move(shortest, self.is_proved);
            self.is_proved = true;
        }
        field.wish_downhill();
        field.confine_wish()?;
        // A metric from elsewhere comes with no stride to go by.
        let stride = if self.is_proved { field.walker.reach() } else { T::HUGE };
        self.promised = field.begin_descent(stride.times(LONGEST_STRIDE))?;
        Some(())
    }
}

fn probe_length<T: Float, const N: usize>(field: &Field<'_, T, N>) -> T {
    let telling = field.walker.shortest_telling(field.context.noise.times(SLOPE_SIGNAL));
    field.walker.reach().times(PROBE_OF_STRIDE).at_least(telling)
}

fn begin_probe<T: Float, const N: usize>(field: &mut Field<'_, T, N>) {
    field.track.stage = Stage::First;
    field.aim_along_column(false, probe_length(field), SLOPE_SPAN);
}
