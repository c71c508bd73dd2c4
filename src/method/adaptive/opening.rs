//! The first experiments of a descent: a line along each axis, or one probe where planes of
//! residuals or limits will do. They show how steep each parameter is.

use super::*;

/// Where a probe has gained and has room, the second goes this many times as far, as in Powell's
/// methods. No column is stretched by more.
const ONWARD: f32 = 2.5;
/// A line this many times as steep as its gentler side has met a cliff.
const CLIFF: f32 = 30.0;
/// The columns are evened out by this power, or by half of it after single probes.
const EVENING: f32 = 0.4;

stored! {
    pub struct Opening<T, const N> {
        fields {
            is_on: bool,
            /// Some axis has had only one probe.
            is_short: bool,
            /// The next probe: 2i is the first along axis i, and 2i + 1 the second.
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
        (self.is_on, self.is_short, self.next, self.lengths) = (is_on, false, 0, filled(T::ZERO));
    }

    /// Moves `point`, which is the `centre`'s, to the next probe along an axis.
    pub fn next<const R: usize, const L: usize>(
        &mut self,
        point: &mut [T; N],
        centre: &Sample<T, N, R, L>,
        metric: &Metric<T, N>,
        Context { space, noise, .. }: &Context<T, N, L>,
    ) -> Option<Ticket<T>> {
        let (tag, i, own) = (self.next, self.next as usize / 2, &centre.readings);
        let (axis, radius) = (space.free().get(i)?, *metric.columns().get(i)?.get(i)?);
        // A limit that reads −1 or 0 may be one that only passes or fails, or padding.
        let is_graded = own.limits.iter().any(|&limit| limit != -T::ONE && limit != T::ZERO);
        let is_short = (is_graded || own.squares() > T::ZERO) && noise.deviation() == T::ZERO;
        let share = if is_short { SHORT } else { 1.0 };
        let (ahead, back) = probes(axis, point[i], radius.times(share));
        let [onward, beyond] = [0.0, 1.0].map(|k| reach(axis, point[i], ahead.times(ONWARD + k)));
        let has_gained = self.lengths[i] != T::ZERO && self.rises[i] < -noise.blur().times(2.0);
        let goes_on = has_gained && beyond.abs() > onward.abs();
        let length = [ahead, if goes_on { onward } else { back }][tag as usize % 2];
        (point[i], self.next) = (axis.shift(point[i], length, T::of(TRIP)), tag + 1);
        let base = if centre.is_sound() { own.total() } else { T::INFINITY };
        let ticket = Ticket::new(Asker::Method, Purpose::Line);
        Some(Ticket { tag, base, length: length / radius, ..ticket })
    }

    /// Takes a probe beside the `centre`. True once the `metric` has the curvature of its axis.
    pub fn take<const R: usize, const L: usize>(
        &mut self,
        Observation { ticket, readings, .. }: &Observation<'_, T, N, R, L>,
        centre: &Readings<T, R, L>,
        noise: T,
        metric: &mut Metric<T, N>,
    ) -> bool {
        let (i, length) = ((ticket.tag as usize / 2).min(N - 1), ticket.length);
        let base = if ticket.base.is_finite() { ticket.base } else { centre.total() };
        let (change, rise) = (readings.minus(centre), readings.total() - base);
        let (first_length, first_rise) = (self.lengths[i], self.rises[i]);
        (self.lengths[i], self.rises[i]) = (length, rise);
        let (near, far) = (first_rise / first_length, rise / length);
        let half = (far - near) / (length - first_length);
        let is_single = change.squares() > T::ZERO || change.limits.iter().any(|&x| x != T::ZERO);
        let bend = if is_single && rise.is_finite() {
            (self.is_short, self.next) = (true, self.next.max(2 * i as u32 + 2));
            let of_planes = (change.squares() / length.squared()).times(2.0);
            if of_planes > T::ZERO { of_planes } else { far.abs() }
        } else if first_length == T::ZERO {
            return false;
        } else if half.is_finite() {
            let bend = half.abs().times(2.0) + (far - half * length).abs().times(SLOPE_IN_BEND);
            let gentle = first_rise.abs().at_most(rise.abs()).at_least(-first_rise) + noise;
            (bend + noise.times(super::SURE)).at_most(gentle.times(CLIFF))
        } else {
            near.abs().at_most(far.abs())
        };
        metric.set_bend(i, bend);
        true
    }

    /// Evens out the columns toward the `usual` curvature.
    pub fn finish(&mut self, usual: T, metric: &mut Metric<T, N>, dimension: usize) {
        for (column, bend) in (0..dimension).zip(*metric.bends()) {
            // An axis on which both probes failed is halved, and its curvature is not known.
            metric.set_bend(column, if bend.is_finite() { bend } else { usual });
            let stretch = (usual / bend).power(if self.is_short { 0.5 * EVENING } else { EVENING });
            let stretch = stretch.within(T::of(0.003), T::of(ONWARD));
            metric.stretch(column, if bend.is_finite() { stretch } else { T::of(0.5) });
        }
        self.is_on = false;
    }
}
