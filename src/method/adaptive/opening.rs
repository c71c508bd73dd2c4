//! The first experiments of a descent: a line along each axis, or one probe where planes of residuals or
//! limits will do. They show how steep each parameter is.

use super::metric::Metric;
use crate::Purpose;
use crate::math::*;
use crate::method::line::{probes, reach};
use crate::method::search::*;
use crate::readings::Readings;
use crate::space::TRIP;

/// The probes with limits, and with exact residuals, as a share of the radius.
const SHORT_WITH_LIMITS: f32 = 0.3;
const SHORT_IN_A_FIT: f32 = 0.15;
const ONWARD: f32 = 2.5;
const ONWARD_IF: f32 = 2.0;
/// This share of the slope counts as curvature.
const SLOPE_IN_BEND: f32 = 0.16;
/// A line this many times as steep as its gentler side has met a cliff.
const CLIFF: f32 = 30.0;
/// The columns are evened out by this power, half of it after single probes, and none is stretched by
/// more than the second figure.
const EVENING: f32 = 0.4;
const LONGEST_COLUMN: f32 = 2.5;

stored! {
    pub struct Opening<T, const N> {
        fields {
            is_on: bool,
            /// Some axis has had only one probe.
            is_short: bool,
            /// The next probe: 2i is the first along axis i, and 2i + 1 its mirror.
            next: u32,
            /// Of the first reply along each axis; the length is 0 until it comes.
            lengths: [T; N],
            rises: [T; N],
        }
    }
}

impl<T: Float, const N: usize> Opening<T, N> {
    getters! { is_on: bool, is_short: bool }

    pub fn begin(&mut self, is_on: bool) {
        (self.is_on, self.is_short, self.next, self.lengths) = (is_on, false, 0, [T::ZERO; N]);
    }

    /// How many probes it has asked for or skipped.
    pub fn count(&self) -> usize {
        self.next as usize
    }

    pub fn skip_to(&mut self, probe: usize) {
        self.next = probe as u32;
    }

    /// Moves `point`, which is the centre with these readings, to the next probe along an axis.
    pub fn propose<const R: usize, const L: usize>(
        &mut self,
        point: &mut [T; N],
        centre: &Readings<T, R, L>,
        metric: &Metric<T, N>,
        context: &Context<T, N, L>,
    ) -> Option<Ticket<T>> {
        let (tag, i) = (self.next, self.next as usize / 2);
        let (axis, radius) = (context.space.free().get(i)?, *metric.columns().get(i)?.get(i)?);
        // A limit that reads −1 or 0 may be one that only passes or fails, or padding.
        let is_graded = centre.limits.iter().any(|&limit| limit != -T::ONE && limit != T::ZERO);
        let share = match () {
            _ if R + L == 0 || context.noise.deviation() > T::ZERO => 1.0,
            _ if centre.squares() > T::ZERO => SHORT_IN_A_FIT,
            _ if is_graded => SHORT_WITH_LIMITS,
            _ => 1.0,
        };
        let (ahead, back) = probes(axis, point[i], radius.times(share));
        let mut length = if tag % 2 == 0 { ahead } else { back };
        if self.lengths[i] != T::ZERO && self.rises[i] < -context.noise.blur().times(ONWARD_IF) {
            // As Powell does, the second probe goes on where the first has gained.
            let onward = reach(axis, point[i], ahead.times(ONWARD));
            length = if onward.abs() > ahead.abs().times(1.25) { onward } else { back };
        }
        point[i] = axis.shift(point[i], length, T::of(TRIP));
        self.next += 1;
        Some(Ticket { tag, length: length / radius, ..Ticket::new(Asker::Method, Purpose::Line) })
    }

    /// Takes the `change` of the readings at a probe, and the `rise` of their total. Returns the axis
    /// and its curvature, once that has been measured.
    pub fn take<const R: usize, const L: usize>(
        &mut self,
        ticket: &Ticket<T>,
        change: &Readings<T, R, L>,
        rise: T,
        noise: T,
    ) -> Option<(usize, T)> {
        let (i, length) = (ticket.tag as usize / 2, ticket.length);
        let first = (core::mem::replace(self.lengths.get_mut(i)?, length), self.rises[i]);
        self.rises[i] = rise;
        let is_single = change.squares() > T::ZERO || change.limits != [T::ZERO; L];
        let (near, far) = (first.1 / first.0, rise / length);
        let half_bend = (far - near) / (length - first.0);
        if is_single && rise.is_finite() {
            (self.is_short, self.next) = (true, self.next.max(2 * i as u32 + 2));
            let bend = (change.squares() / length.squared()).times(2.0);
            Some((i, if bend > T::ZERO { bend } else { far.abs() }))
        } else if first.0 == T::ZERO {
            None
        } else if half_bend.is_finite() {
            let bend =
                half_bend.abs().times(2.0) + (far - half_bend * length).abs().times(SLOPE_IN_BEND);
            let gentle = first.1.abs().at_most(rise.abs()) + noise;
            Some((i, (bend + noise.times(3.0)).at_most(gentle.times(CLIFF))))
        } else {
            Some((i, near.abs().at_most(far.abs())))
        }
    }

    /// Evens out the columns toward the `usual` curvature.
    pub fn finish(&mut self, usual: T, metric: &mut Metric<T, N>, dimension: usize) {
        for (column, bend) in (0..dimension).zip(*metric.bends()) {
            let stretch = (usual / bend).power(if self.is_short { 0.5 * EVENING } else { EVENING });
            let stretch = stretch.within(T::of(0.003), T::of(LONGEST_COLUMN));
            metric.stretch(column, if bend.is_finite() { stretch } else { T::of(0.5) });
        }
        self.is_on = false;
    }
}
