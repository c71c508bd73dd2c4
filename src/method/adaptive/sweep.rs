//! Sweeps: a line search along each column, then one along the recent displacement. Their probes
//! are long, so they survive noise, kinks and ripples.

use super::Field;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::method::Round;
use crate::method::line::{LineSearch, Outcome, Second, Shape, Third};
use crate::method::pace::{Pace, is_blocked};
use crate::method::walker::believable;
use crate::snapshot::stored;
use crate::tuning::probe::{CURVATURE_SIGNAL, POINT_SPAN};
use crate::tuning::sweep::*;

#[derive(Clone, Debug)]
pub struct Sweep<T> {
    pace: Pace<T>,
    /// False in the first sweep, which keeps the columns as given and sizes each one fully.
    calibrated: bool,
    /// Σ ln(scaling) over the first sweep.
    log_scalings: T,
}

stored!(Sweep<T> { pace: Pace<T>, calibrated: bool, log_scalings: T });

impl<T: Float> Sweep<T> {
    pub const FIRST: Self = Self { pace: Pace::EMPTY, calibrated: false, log_scalings: T::ZERO };
    pub const LATER: Self = Self { calibrated: true, ..Self::FIRST };

    pub fn is_first(&self) -> bool {
        !self.calibrated
    }

    pub fn begin_round<const N: usize>(&mut self, field: &mut Field<'_, T, N>) {
        let cursor = &mut *field.cursor;
        if cursor.curvature().is_none() {
            self.calibrated = false;
        }
        if self.is_first() {
            cursor.set_curvature(T::ZERO);
        }
        cursor.set_reach(cursor.reach().at_least(cursor.shortest_telling(CURVATURE_SIGNAL)));
        field.track.previous = field.track.current;
        field.track.current = [T::ZERO; N];
        (self.pace, self.log_scalings) = (Pace::EMPTY, T::ZERO);
        self.begin_column(field);
    }

    pub fn tell<const N: usize>(
        &mut self,
        value: Option<T>,
        field: &mut Field<'_, T, N>,
    ) -> Option<Round> {
        let cursor = &*field.cursor;
        let second = match cursor.curvature() {
            Some(curvature) if self.calibrated && cursor.aim.noise == T::ZERO => {
                Second::Vertex(curvature)
            }
            _ if cfg!(vmrp_without = "downhill-probe") => Second::Mirror,
            _ => Second::Downhill,
        };
        // In the first sweep c₀ is unknown and the probes are far off, so an exact vertex pays.
        let third = if self.is_first() && cursor.aim.noise == T::ZERO {
            Third::Always
        } else {
            Third::IfWorthwhile
        };
        let outcome = field.follow_line(value, second, third)?;
        if field.is_on_column() {
            self.finish_column(&outcome, field);
            field.track.column += 1;
            if field.is_on_column() {
                self.begin_column(field);
                return None;
            }
            if begin_momentum(field).is_some() {
                return None;
            }
        } else {
            finish_momentum(&outcome, field);
        }
        if self.is_first() {
            self.finish_calibration(field);
        }
        self.pace.adapt(field.cursor);
        Some(Round::Thorough)
    }

    fn begin_column<const N: usize>(&mut self, field: &mut Field<'_, T, N>) {
        if self.calibrated {
            field.turn_columns();
        }
        field.aim_along_column();
        begin_line(field.cursor.reach(), field);
    }

    fn finish_column<const N: usize>(&mut self, outcome: &Outcome<T>, field: &mut Field<'_, T, N>) {
        let scale = match curvature_ratio(outcome, field) {
            Some(ratio) if self.calibrated => correction(ratio),
            Some(ratio) => first_correction(ratio),
            None if is_blocked(outcome) && field.cursor.learning => T::of(BLOCKED_SHRINK),
            None => T::ONE,
        };
        // A column whose probe is already cut short would only crowd out the others by growing.
        let is_cut_short = self.calibrated && outcome.probe < field.cursor.reach();
        let scale = if is_cut_short { scale.at_most(T::ONE) } else { scale };
        if self.is_first() {
            self.log_scalings += scale.ln();
        }
        let column = field.column().min(N - 1);
        field.factor.scale_column(column, scale);
        field.track.current[column] = outcome.step / scale;
        field.track.previous[column] = field.track.previous[column] / scale;
        self.pace.record(outcome, scale);
    }

    /// Keeps the columns' mean length, which the user's steps gave.
    fn finish_calibration<const N: usize>(&mut self, field: &mut Field<'_, T, N>) {
        let reach = field.cursor.reach();
        let mean = (self.log_scalings / T::count(field.space.dimension())).exp();
        let range = T::of(FIRST_CURVATURE_RANGE);
        let scale = (T::ONE / mean).within(T::ONE / range, range);
        field.rescale(scale);
        self.pace.rescale(scale);
        field.cursor.set_reach(reach);
        self.calibrated = true;
    }
}

fn begin_line<T: Float, const N: usize>(wanted: T, field: &mut Field<'_, T, N>) {
    let probe = field.cursor.fit_probe(field.space, wanted, POINT_SPAN);
    field.begin_line(LineSearch::probing(probe));
}

/// The displacement of two sweeps finds a valley long before random lines do.
fn begin_momentum<T: Float, const N: usize>(field: &mut Field<'_, T, N>) -> Option<()> {
    if cfg!(vmrp_without = "momentum") {
        return None;
    }
    field.cursor.curvature()?;
    let momentum = &mut field.track.previous;
    add_scaled(momentum, T::ONE, &field.track.current);
    let length = vector::normalize(momentum)?;
    momentum.iter_mut().skip(field.space.dimension()).for_each(|entry| *entry = T::ZERO);
    field.cursor.aim.direction = field.factor.apply(momentum);
    let wanted = length.at_least(field.cursor.shortest_telling(CURVATURE_SIGNAL));
    begin_line(wanted, field);
    Some(())
}

fn finish_momentum<T: Float, const N: usize>(outcome: &Outcome<T>, field: &mut Field<'_, T, N>) {
    let scale = curvature_ratio(outcome, field).map_or(T::ONE, correction);
    let super::Track { current, previous: unit, .. } = field.track;
    // A ← A(I + (scale − 1)·uuᵀ), and lengths along u shrink to match.
    let along = dot(current, unit);
    add_scaled(current, (along + outcome.step) / scale - along, unit);
    vector::scale(unit, scale - T::ONE);
    field.factor.add_outer(&field.cursor.aim.direction, unit, field.space.dimension());
}

/// The line's curvature over c₀, if the metric is to learn from it.
fn curvature_ratio<T: Float, const N: usize>(
    outcome: &Outcome<T>,
    field: &mut Field<'_, T, N>,
) -> Option<T> {
    let cursor = &mut *field.cursor;
    let (Shape::Curved(mut measured) | Shape::Centred(mut measured)) = outcome.shape else {
        return None;
    };
    let unmeasurable = cursor.aim.noise / outcome.probe.squared();
    if measured.abs() < unmeasurable {
        measured = unmeasurable.at_most(cursor.curvature().unwrap_or(unmeasurable));
    }
    if !cursor.learning || cursor.curvature().is_none() {
        cursor.follow_curvature(measured);
        return None;
    }
    Some(measured / cursor.curvature()?).filter(|&ratio| ratio > T::ZERO)
}

/// The scaling of a direction whose curvature is `ratio` times c₀: half of what that asks for, by
/// ratio, since one line is little evidence.
fn correction<T: Float>(ratio: T) -> T {
    believable(T::ONE / ratio).rough_sqrt().rough_sqrt()
}

/// In the first sweep, all that it asks for beyond the trust in the user's steps.
fn first_correction<T: Float>(ratio: T) -> T {
    let range = T::of(FIRST_CURVATURE_RANGE);
    let trust = if cfg!(vmrp_without = "trust-in-steps") { T::ONE } else { T::of(TRUSTED_RATIO) };
    (ratio.within(T::ONE / trust, trust) / ratio).within(T::ONE / range, range).sqrt()
}
