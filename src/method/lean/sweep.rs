//! Sweeps, a direction-set method: a line search along each column, then one along the recent
//! displacement. Their probes are long, so they survive kinks, grids and ripples.

use super::field::Field;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled};
use crate::method::line::{LineSearch, Outcome, Second, Shape, Third};
use crate::method::rounds::Round;
use crate::method::rounds::pace::{Pace, is_blocked};
use crate::method::rounds::walker::believable;
use crate::snapshot::{stored_enum, word};
use crate::tuning::line::CENTRED;
use crate::tuning::probe::{CURVATURE_SIGNAL, NEAR_ROW, POINT_SPAN};
use crate::tuning::sweep::*;

#[derive(Clone, Copy, Debug)]
pub struct Sweep<T> {
    pace: Pace<T>,
    kind: Kind<T>,
}

#[derive(Clone, Copy, Debug)]
enum Kind<T> {
    /// While no curvature is known, each column is sized fully. `log_scalings` is the sum of the
    /// logarithms. The columns stay as given, unless a sweep along them has found nothing.
    Calibrating {
        log_scalings: T,
        turns: bool,
    },
    Later,
}

word!(Sweep<T> { pace: Pace<T>, kind: Kind<T> });
stored_enum!(Kind<T>, size 2 + T::SIZE, { 0 => Calibrating { log_scalings, turns }, 1 => Later });

impl<T: Float> Sweep<T> {
    pub const FIRST: Self =
        Self { pace: Pace::EMPTY, kind: Kind::Calibrating { log_scalings: T::ZERO, turns: false } };
    pub const LATER: Self = Self { kind: Kind::Later, ..Self::FIRST };

    fn is_first(&self) -> bool {
        matches!(self.kind, Kind::Calibrating { .. })
    }

    pub fn begin_round<const N: usize>(&mut self, field: &mut Field<'_, T, N>) {
        let riders = &mut *field.basis.riders;
        if field.walker.curvature().is_none() && !self.is_first() {
            // At a saddle, only a line between the axes may lead down.
            self.kind =
                Kind::Calibrating { log_scalings: T::ZERO, turns: riders.moved == [T::ZERO; N] };
        }
        (riders.path, riders.moved) = (riders.moved, [T::ZERO; N]);
        let walker = &mut *field.walker;
        let telling = walker.shortest_telling(field.context.noise.times(CURVATURE_SIGNAL));
        walker.set_reach(walker.reach().at_least(telling));
        if field.context.noise > T::ZERO && !self.is_first() {
            let widest = field.context.travel.times(WIDEST_OF_TRAVEL).at_least(T::of(WIDEST));
            let reach = field.narrow(field.walker.reach(), widest);
            field.walker.set_reach(reach);
        }
        self.pace = Pace::EMPTY;
        field.frame(field.walker.reach().times(NEAR_ROW));
        self.begin_column(field);
    }

    pub fn tell<const N: usize>(
        &mut self,
        seen: Option<T>,
        field: &mut Field<'_, T, N>,
    ) -> Option<Round> {
        let walker = &*field.walker;
        let rise = seen.map_or(T::ZERO, |seen| (seen - walker.value()).abs());
        let signal = walker.curvature().map_or(rise, |known| known * walker.reach().squared());
        let is_exact = field.context.noise.times(FAINT_NOISE) <= signal;
        let second = match field.walker.curvature() {
            Some(curvature) if !self.is_first() && is_exact => Second::Vertex(curvature),
            _ if cfg!(vmrp_without = "downhill-probe") => Second::Mirror,
            _ => Second::Downhill,
        };
        // In the first sweep c₀ is unknown and the probes are far off, so an exact vertex pays.
        let third = if self.is_first() && is_exact { Third::Always } else { Third::IfWorthwhile };
        let outcome = field.follow_line(seen, (second, third))?;
        if field.is_on_column() {
            self.finish_column(&outcome, field);
            if field.next_column() {
                self.begin_column(field);
                return None;
            }
            if begin_momentum(field).is_some() {
                return None;
            }
        } else {
            let (unit, scale) =
                (field.riders().wish, curvature_ratio(&outcome, field).map(correction));
            add_scaled(&mut field.riders().moved, outcome.step, &unit);
            scale.inspect(|&scale| field.basis.stretch(&unit, scale));
        }
        self.finish_calibration(field);
        self.pace.adapt(field.walker);
        Some(Round::Thorough)
    }

    fn begin_column<const N: usize>(&self, field: &mut Field<'_, T, N>) {
        let turns = !matches!(self.kind, Kind::Calibrating { turns: false, .. });
        let probe = field.aim_along_column(turns, field.walker.reach(), POINT_SPAN);
        begin_probing(probe, field);
    }

    fn finish_column<const N: usize>(&mut self, outcome: &Outcome<T>, field: &mut Field<'_, T, N>) {
        let (column, weights) = (field.column(), field.weights());
        let scale = match curvature_ratio(outcome, field) {
            // The line was pushed too far from its column to speak for it.
            _ if weights[column].abs() < T::of(OWN_SHARE) => T::ONE,
            Some(ratio) if self.is_first() => first_correction(ratio),
            Some(ratio) => correction(ratio),
            None if is_blocked(outcome) && field.walker.learning => T::of(BLOCKED_SHRINK),
            None => T::ONE,
        };
        // A column whose probe is already cut short would only crowd out the others by growing.
        let is_cut_short = !self.is_first() && outcome.probe < field.walker.reach();
        let scale = if is_cut_short { scale.at_most(T::ONE) } else { scale };
        if let Kind::Calibrating { log_scalings, .. } = &mut self.kind {
            *log_scalings += scale.ln();
        }
        add_scaled(&mut field.riders().moved, outcome.step, &weights);
        if let Some(curvature) =
            field.walker.curvature().filter(|_| self.is_first() && outcome.step == T::ZERO)
        {
            // On a ridge each vertex is refused, but central differences cancel the kink, so all of
            // them together may lead along it.
            let refused = (-outcome.slope / curvature).capped(outcome.probe.abs());
            add_scaled(&mut field.riders().path, refused, &weights);
        }
        field.basis.scale_column(column, scale);
        self.pace.record(outcome, scale);
    }

    /// Keeps the columns' mean length, which the user's steps gave.
    fn finish_calibration<const N: usize>(&mut self, field: &mut Field<'_, T, N>) {
        if let Kind::Calibrating { log_scalings, .. } =
            core::mem::replace(&mut self.kind, Kind::Later)
        {
            let reach = field.walker.reach();
            let most = T::of(LONGEST_COLUMN) / field.basis.factor.largest_entry();
            let scale = (-log_scalings / field.count()).exp().within(T::TINY, most);
            field.rescale(scale);
            self.pace.rescale(scale);
            field.walker.set_reach(reach);
        }
    }
}

fn begin_probing<T: Float, const N: usize>(probe: T, field: &mut Field<'_, T, N>) {
    field.walker.keep_in_sight(field.context);
    let [back, ahead] = field.walker.aim.room;
    field.begin_line(LineSearch::probing(probe.within(back, ahead)));
}

/// The displacement of two sweeps finds a valley long before random lines do.
fn begin_momentum<T: Float, const N: usize>(field: &mut Field<'_, T, N>) -> Option<()> {
    if cfg!(vmrp_without = "momentum") {
        return None;
    }
    field.walker.curvature()?;
    let riders = &mut *field.basis.riders;
    riders.wish = riders.path;
    add_scaled(&mut riders.wish, T::ONE, &riders.moved);
    field.confine_wish()?;
    let length = vector::normalize(&mut field.riders().wish)?;
    let unit = field.riders().wish;
    field.walker.aim.direction = field.basis.factor.apply(&unit);
    let wanted =
        length.at_least(field.walker.shortest_telling(field.context.noise.times(CURVATURE_SIGNAL)));
    let length = field.walker.fit_probe(field.context, wanted, POINT_SPAN);
    let probe = field.walker.aim_probe(length);
    (probe.abs() >= length.times(NEAR_ROW)).then(|| begin_probing(probe, field))
}

/// The line's curvature over c₀, if the metric is to learn from it.
#[inline(never)]
fn curvature_ratio<T: Float, const N: usize>(
    outcome: &Outcome<T>,
    field: &mut Field<'_, T, N>,
) -> Option<T> {
    let walker = &mut *field.walker;
    let (Shape::Curved(mut measured) | Shape::Centred(mut measured)) = outcome.shape else {
        return None;
    };
    // So short a probe measures the rounding of the point, and would spoil a good metric.
    let length = outcome.probe * vector::largest(&walker.aim.direction);
    if length < vector::largest(&walker.position) * T::EPSILON.times(LEARNING_ROUNDINGS) {
        return None;
    }
    if measured > T::ZERO {
        // So slight a bend could be rounding, and says only that the vertex is far off.
        measured = measured.at_least((outcome.slope / outcome.probe).abs().times(CENTRED));
    }
    let unmeasurable = field.context.noise / outcome.probe.squared();
    if measured.abs() < unmeasurable {
        measured = unmeasurable.at_most(walker.curvature().unwrap_or(unmeasurable));
    }
    if !walker.learning || walker.curvature().is_none() {
        walker.follow_curvature(measured);
        return None;
    }
    Some(measured / walker.curvature()?).filter(|&ratio| ratio > T::ZERO)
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
