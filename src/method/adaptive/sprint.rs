//! Sprints: one short probe along each column for its slope, then one line down the gradient.
//! Where the cost is smooth they take half the evaluations of a sweep.
//!
//! Slopes are kept divided by c₀, as lengths, so that no product of two costs can overflow. The
//! cursor's reach is the stride: the length of the last step.

use super::Field;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::method::Round;
use crate::method::line::{LineSearch, Second, Third};
use crate::snapshot::stored;
use crate::tuning::sprint::*;

#[derive(Clone, Debug)]
pub struct Sprint<T> {
    /// The gain that the slopes promise for the line in progress.
    promised: T,
    good_lines: u8,
    /// Running.
    poor_lines: u8,
    /// A step has been made, so that the change of slope can be learned from.
    has_stepped: bool,
}

stored!(Sprint<T> { promised: T, good_lines: u8, poor_lines: u8, has_stepped: bool });

impl<T: Float> Sprint<T> {
    pub const EMPTY: Self =
        Self { promised: T::ZERO, good_lines: 0, poor_lines: 0, has_stepped: false };

    pub fn is_possible<const N: usize>(field: &Field<'_, T, N>) -> bool {
        let (cursor, space, column) = (&*field.cursor, field.space, field.factor.column(0));
        // Probes that a grid makes longer than the stride tell nothing about the slope here.
        let probe = || space.limits(&cursor.position, column, cursor.reach(), SLOPE_SPAN).shortest;
        !cfg!(vmrp_without = "sprints")
            && (cursor.aim.noise == T::ZERO || cursor.aim.outruns_noise)
            && cursor.curvature().is_some()
            && (space.is_plain() || probe() <= cursor.reach())
    }

    pub fn is_going(&self) -> bool {
        self.poor_lines < POOR_LINES
    }

    pub fn has_paid(&self) -> bool {
        self.good_lines >= GOOD_LINES
    }

    pub fn enter<const N: usize>(field: &mut Field<'_, T, N>) -> Self {
        let lines = T::count(field.space.dimension());
        field.cursor.set_reach(field.cursor.reach() * lines.rough_sqrt());
        field.forget_lengths();
        Self::EMPTY
    }

    pub fn tell<const N: usize>(
        &mut self,
        value: Option<T>,
        field: &mut Field<'_, T, N>,
    ) -> Option<Round> {
        if !field.is_on_column() {
            return self.descend(value, field);
        }
        if self.take_slope(value, field).is_some() {
            return None;
        }
        self.poor_lines = POOR_LINES;
        Some(Round::Hasty)
    }

    /// `None` if the sprint cannot go on.
    fn take_slope<const N: usize>(
        &mut self,
        value: Option<T>,
        field: &mut Field<'_, T, N>,
    ) -> Option<()> {
        let (probe, curvature) = (field.cursor.aim.step, field.cursor.curvature()?);
        let slope = (value? - field.cursor.value) / probe / curvature - probe.half();
        field.track.current[field.column().min(N - 1)] = slope;
        field.track.column += 1;
        if field.is_on_column() {
            begin_slope(field);
            return Some(());
        }
        if self.has_stepped && field.cursor.learning {
            learn(field);
        }
        let mut downhill = field.track.current;
        let length = vector::normalize(&mut downhill)?;
        vector::scale(&mut downhill, -T::ONE);
        field.cursor.aim.direction = field.factor.apply(&downhill);
        self.promised = (curvature * length * length).half();
        let step = length.at_most(field.cursor.reach().times(LONGEST_STRIDE));
        field.begin_line(LineSearch::descending(step, -curvature * length));
        Some(())
    }

    fn descend<const N: usize>(
        &mut self,
        value: Option<T>,
        field: &mut Field<'_, T, N>,
    ) -> Option<Round> {
        let origin = field.cursor.value;
        let outcome = field.follow_line(value, Second::Mirror, Third::IfWorthwhile)?;
        let (cursor, gain) = (&mut *field.cursor, origin - outcome.value);
        if gain <= cursor.rounding() {
            self.poor_lines = POOR_LINES;
            return Some(Round::Hasty);
        }
        if gain < self.promised.times(POOR_SHARE) {
            self.poor_lines = self.poor_lines.saturating_add(1);
        } else {
            (self.poor_lines, self.good_lines) = (0, self.good_lines.saturating_add(1));
        }
        cursor.set_reach(outcome.step);
        self.has_stepped = true;
        Some(Round::Hasty)
    }
}

pub fn begin_round<T: Float, const N: usize>(field: &mut Field<'_, T, N>) {
    field.track.previous = field.track.current;
    begin_slope(field);
}

fn begin_slope<T: Float, const N: usize>(field: &mut Field<'_, T, N>) {
    field.aim_along_column();
    let cursor = &mut *field.cursor;
    let wanted =
        cursor.reach().times(PROBE_OF_STRIDE).at_least(cursor.shortest_telling(SLOPE_SIGNAL));
    cursor.aim.step = cursor.fit_probe(field.space, wanted, SLOPE_SPAN);
}

/// Self-scaling, damped BFGS on the factor. With u the last step's direction and y the change of slope for each
/// unit of that step: A ← A(I + uvᵀ) and g ← g + v(uᵀg), where v = u/√(uᵀy) − y/uᵀy.
fn learn<T: Float, const N: usize>(field: &mut Field<'_, T, N>) -> Option<()> {
    let super::Track { current: slopes, previous: along, .. } = field.track;
    let mut change = *slopes;
    add_scaled(&mut change, -T::ONE, along);
    vector::scale(&mut change, T::ONE / field.cursor.reach());
    vector::normalize(along)?;
    vector::scale(along, -T::ONE);
    let is_believable = dot(&change, &change) < T::of(LARGEST_BEND).squared();
    is_believable.then_some(())?;

    let mut curvature = dot(along, &change);
    if curvature > T::ZERO && !cfg!(vmrp_without = "self-scaling") {
        // A cost that is flatter than c₀ along the step is likely to be so in every direction.
        let flattening = curvature.times(STIFFNESS).within(T::of(FLATTEST), T::ONE);
        vector::scale(&mut change, T::ONE / flattening);
        vector::scale(slopes, T::ONE / flattening);
        curvature = curvature / flattening;
        field.cursor.set_curvature(field.cursor.curvature()? * flattening);
    }
    if curvature < T::of(DAMPING) {
        let kept = T::of(1.0 - DAMPING) / (T::ONE - curvature);
        vector::scale(&mut change, kept);
        add_scaled(&mut change, T::ONE - kept, along);
        curvature = T::of(DAMPING);
    }
    vector::scale(&mut change, -T::ONE / curvature);
    add_scaled(&mut change, T::ONE / curvature.sqrt(), along);
    field.factor.add_outer(&field.factor.apply(along), &change, field.space.dimension());
    add_scaled(slopes, dot(along, slopes), &change);
    Some(())
}
