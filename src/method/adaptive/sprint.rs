//! Sprints: quasi-Newton rounds with one short probe along each column. Where the cost is smooth
//! and its gains dwarf the noise, they take half the evaluations of any other round.

use super::field::{Field, Stage};
use crate::math::float::Float;
use crate::math::vector;
use crate::method::Round;
use crate::sampler::Tally;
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
    pub fn is_possible<const N: usize, const L: usize>(field: &Field<'_, T, N, L>) -> bool {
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

    pub fn begin_round<const N: usize, const L: usize>(field: &mut Field<'_, T, N, L>) {
        if field.context.space.has_bounds() || L > 0 {
            // A probe may be lengthened to clear the rounding of a coordinate.
            let rounding = (vector::largest(&field.walker.position) + T::ONE) * T::EPSILON;
            let probe = probe_length(field).at_least(rounding.times(SLOPE_SPAN.roundings));
            field.frame(probe + probe);
        } else {
            field.frame(T::ZERO);
        }
        begin_probe(field);
    }

    pub fn tell<const N: usize, const L: usize>(
        &mut self,
        seen: Option<&Tally<T, L>>,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<Round<T>> {
        let gain = match field.track.stage {
            Stage::Guarded(attempt) if L > 0 => field.take_attempt(attempt, seen)?,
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
        // Outside the limits no sweep will follow to look more closely.
        let is_last_word = !self.is_going() && field.walker.aim.origin.excess() > T::ZERO;
        Some(if is_last_word { Round::Thorough } else { Round::Hasty })
    }

    /// `None` if the sprint cannot go on.
    fn take_probe<const N: usize, const L: usize>(
        &mut self,
        seen: Option<&Tally<T, L>>,
        field: &mut Field<'_, T, N, L>,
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
        let secant = (seen.value - field.walker.value()) / probe;
        let slope = field.walker.curvature().map_or(secant, |known| secant / known - probe.half());
        // Rows may leave a column no room at all.
        let usable = |slope: T| if probe == T::ZERO { T::ZERO } else { slope };
        field.keep_slopes(usable(slope), field.secants(seen).map(usable));
        if field.next_column() {
            begin_probe(field);
            return Some(());
        }
        if L > 0 && field.walker.curvature().is_none() {
            field.guess_curvature();
        } else if field.basis.riders.moved != [T::ZERO; N] {
            let shortest = probe.abs().times(SECANT_PROBES);
            field.learn_from_move(shortest, self.is_proved);
            self.is_proved = true;
        }
        if L > 0 {
            return field.begin_attempts(T::ONE);
        }
        field.wish_downhill(T::ONE);
        field.confine_wish()?;
        // A metric from elsewhere comes with no stride to go by.
        let stride = if self.is_proved { field.walker.reach() } else { T::HUGE };
        self.promised = field.begin_descent(stride.times(LONGEST_STRIDE))?;
        Some(())
    }
}

fn probe_length<T: Float, const N: usize, const L: usize>(field: &Field<'_, T, N, L>) -> T {
    let telling = field.walker.shortest_telling(field.context.noise.times(SLOPE_SIGNAL));
    if L > 0 && field.context.is_noisy() && field.walker.curvature().is_none() {
        return field.walker.reach().times(FIRST_NOISY_PROBE);
    }
    // Nothing tells how finely a limit is rounded, so it gets the usual √ε.
    let usual =
        if L > 0 { field.finest_move() } else { field.walker.reach().times(PROBE_OF_STRIDE) };
    usual.at_least(telling)
}

fn begin_probe<T: Float, const N: usize, const L: usize>(field: &mut Field<'_, T, N, L>) {
    field.track.stage = Stage::First;
    let mut length = probe_length(field);
    if L > 0 {
        let size = vector::largest(field.basis.factor.column(field.column()));
        length = length.at_least(field.finest_move() / size);
    }
    field.aim_along_column(false, length, SLOPE_SPAN);
}
