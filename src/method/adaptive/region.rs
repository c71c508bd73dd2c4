//! Where the next point may be, and the step to the model's lowest point there.

use super::border::border;
use super::metric::Metric;
use super::model::Model;
use super::qp::{Plane, Projection};
use super::samples::SampleSet;
use crate::math::*;
use crate::method::line::reach;
use crate::method::search::Context;
use crate::snapshot::Empty;

/// Points shape a border within this many radii.
const SIGHT: f32 = 4.0;
/// A step keeps inside a limit by this many deviations of the model, and of a reading. It spends up to
/// the third share of the radius on getting back inside.
const MARGIN: f32 = 1.0;
pub const NOISE_MARGIN: f32 = 1.5;
const RESTORE: f32 = 0.7;
/// A step is tried this much shorter while the whole model prefers that.
const BACKTRACK: f32 = 0.7;

stored! {
    /// The bounds, the limits and the border of failures, as planes in the metric.
    pub struct Region<T, const N, const L> {
        scratch {
            /// The bounds and limits that have a plane.
            count: u32,
            /// A limit that has a slope to go by. Any other has a border, or is left out.
            is_graded: [bool; L],
            /// Of each limit: how it scales the model's doubt, and its margin for noise.
            needs: [T; L],
            margins: [T; L],
            /// The last bowl: its slope, and what each coordinate is divided by to make it round.
            slope: [T; N],
            give: [T; N],
            /// The steps that are left up and down, where a bound is in reach.
            rooms: [[T; 2]; N],
            failures: Plane<T, N>,
            limits: [(Plane<T, N>); L],
            projection: Projection<T, N>,
        }
    }
}

impl<T: Float, const N: usize, const L: usize> Region<T, N, L> {
    getters! { &slope: [T; N], &give: [T; N], &projection: Projection<T, N> }

    #[inline(never)]
    pub fn survey<const K: usize, const R: usize>(
        &mut self,
        model: &Model<T, N, K, R, L>,
        metric: &Metric<T, N>,
        samples: &SampleSet<T, N, K, R, L>,
        context: &Context<T, N, L>,
    ) {
        self.projection.clear();
        (self.count, self.rooms) = (1, [[T::INFINITY; 2]; N]);
        for (i, axis) in context.space.free().iter().enumerate() {
            let (wish, at) = (length(&metric.row(i)).times(2.0), samples.centre().point[i]);
            for (room, way) in self.rooms[i].iter_mut().zip([wish, -wish]) {
                let made = reach(axis, at, way).abs();
                if made < wish.times(0.6) && !axis.has_room(at, wish) {
                    (*room, self.count) = (made, self.count + 1);
                }
            }
        }
        for i in 0..L + 1 {
            // How far a sample that is in sight is beyond the limit, or after the last, if it has failed.
            let beyond = |index: usize| {
                let (site, sample) = (&model.node(index).site, samples.at(index));
                let is_seen =
                    site.square < T::of(SIGHT * SIGHT) && sample.count > 0 && site.plant == 0;
                let has_failed = sample.readings.has_failed();
                let beyond = sample.readings.limits.get(i).copied();
                (is_seen && (i == L || !has_failed))
                    .then_some((&site.offset, beyond.unwrap_or(T::count(has_failed))))
            };
            let own = samples.centre().readings.limits.get(i).copied().unwrap_or(T::ZERO);
            let (mut met, mut ties) = (0, 0);
            for (_, limit) in (0..model.len()).filter_map(beyond).filter(|_| i < L) {
                (met, ties) = (met + u32::from(limit <= T::ZERO), ties + u32::from(limit == own));
            }
            let plane = self.limits.get_mut(i).unwrap_or(&mut self.failures);
            let need = if i < L { model.need(i) } else { T::ZERO };
            // Ties alone may be those of a plane along an axis.
            let is_coarse =
                i == L || (own <= T::ZERO && 2 * ties > met.max(2) && need > T::of(PLANE));
            let has_border = is_coarse && border(plane, model.len(), &beyond);
            plane.normal = model.turned(&plane.normal);
            if i < L {
                if !has_border {
                    plane.normal = model.slope(&|row| row.readings.limits[i.min(L - 1)]);
                }
                self.count += u32::from(length(&plane.normal) > T::ZERO);
                (self.is_graded[i], self.needs[i]) = (!has_border, need.times(MARGIN));
                self.margins[i] =
                    context.noise.of_limits()[i].times(NOISE_MARGIN) / model.limit_scales()[i];
            } else if !has_border {
                *plane = Plane::EMPTY;
            }
        }
    }

    /// Puts the limits where they are expected at the offset `around`. The total's slope becomes that
    /// for planes through the residuals that are expected there.
    #[inline(never)]
    fn linearize<const K: usize, const R: usize>(
        &mut self,
        model: &mut Model<T, N, K, R, L>,
        around: &[T; N],
    ) {
        let (site, mut ahead) = (model.site(around), *model.centre());
        if R + L > 0 {
            ahead.add_scaled(T::ONE, &model.expect(&site, T::ZERO).readings);
        }
        let doubt = if L > 0 && self.count > 1 { model.doubt(&site).0.sqrt() } else { T::ZERO };
        let mut is_far = false;
        for (i, plane) in self.limits.iter_mut().enumerate().filter(|(i, _)| self.is_graded[*i]) {
            let least = -length(&plane.normal).times(RESTORE);
            plane.room =
                (-ahead.limits[i] - doubt * self.needs[i] - self.margins[i]).at_least(least);
            is_far |= -model.centre().limits[i] < least;
        }
        self.slope = model.slope(&|row| match R {
            // The way back to a limit that is out of reach takes no account of the cost.
            _ if is_far => T::ZERO,
            0 => row.readings.cost,
            _ => row.readings.cost + dot(&row.readings.residuals, &ahead.residuals).times(2.0),
        });
    }

    /// The point nearest to `wish` once each coordinate is divided by its `give`.
    #[inline(never)]
    fn nearest(&mut self, wish: &[T; N], metric: &Metric<T, N>) -> [T; N] {
        let planes = |row: usize, normal: &mut [T; N]| {
            let Some(side) = row.checked_sub(L + 1) else {
                let plane = self.limits.get(row).unwrap_or(&self.failures);
                *normal = weighted(&plane.normal, &self.give);
                return (dot(normal, normal) > T::ZERO).then_some(plane.room);
            };
            let room = Some(self.rooms.get(side / 2)?[side % 2]).filter(|room| room.is_finite())?;
            *normal = weighted(&metric.row(side / 2), &self.give);
            scale(normal, if side % 2 == 0 { T::ONE } else { -T::ONE });
            Some(room)
        };
        // Padding must not change the number of passes.
        let sizes = [L + 1 + 2 * N, 2 * self.count as usize];
        weighted(&self.projection.nearest(wish, sizes, &planes), &self.give)
    }

    /// Moves a `probe` to the nearest place that is allowed.
    pub fn admit<const K: usize, const R: usize>(
        &mut self,
        probe: &mut [T; N],
        model: &mut Model<T, N, K, R, L>,
        metric: &Metric<T, N>,
    ) {
        if L > 0 {
            self.linearize(model, probe);
        }
        self.give = [T::ONE; N];
        *probe = self.nearest(probe, metric);
    }

    /// The lowest point within the trust region for a Hessian that has these `bends`, damped as Moré and
    /// Sorensen do, by at `least` this.
    #[inline(never)]
    pub fn step<const K: usize, const R: usize>(
        &mut self,
        model: &mut Model<T, N, K, R, L>,
        metric: &Metric<T, N>,
        bends: &[T; N],
        least: T,
    ) -> [T; N] {
        let shift = bends.iter().fold(T::ZERO, |most, &bend| most.at_least(-bend));
        let (mut step, mut damping, mut fitted) = ([T::ZERO; N], shift.times(1.001) + least, 0);
        self.linearize(model, &step);
        for _ in 0..12 {
            self.give = gives(bends, damping);
            let mut wish = weighted(&self.slope, &self.give);
            scale(&mut wish, -T::ONE);
            step = self.nearest(&wish, metric);
            let size = length(&step);
            if size > T::of(1.1) {
                normalize(&mut step);
                let white = weighted(&step, &self.give);
                damping += (size - T::ONE) / dot(&white, &white);
            } else if R + L > 0 && fitted < RELINEAR as usize {
                fitted += 1;
                self.linearize(model, &step);
            } else {
                break;
            }
        }
        for _ in 0..3 {
            let mut shorter = step;
            scale(&mut shorter, T::of(BACKTRACK));
            let is_held = (0..L).any(|i| self.limits[i].room < T::ZERO);
            if is_held || !(model.gain(&shorter) > model.gain(&step)) {
                break;
            }
            step = shorter;
        }
        step
    }

    /// The normal of a border that held the last point close to the centre.
    pub fn tight_border(&self) -> Option<&[T; N]> {
        let rows = (0..L + 1).filter(|&i| self.is_graded.get(i) != Some(&true));
        let mut planes = rows.filter_map(|i| {
            self.projection.multiplier(i).map(|_| self.limits.get(i).unwrap_or(&self.failures))
        });
        planes
            .find(|plane| plane.room < length(&plane.normal).times(TIGHT))
            .map(|plane| &plane.normal)
    }

    /// What a limit cost the last point, in the model's units.
    pub fn price(&self, limit: usize) -> T {
        let is_graded = self.is_graded.get(limit) == Some(&true);
        self.projection.multiplier(limit).filter(|_| is_graded).unwrap_or(T::ZERO)
    }
}
const TIGHT: f32 = 0.1;
const PLANE: f32 = 0.01;
const RELINEAR: f32 = 1.0;

/// The inverse roots of the damped `bends`.
#[inline(never)]
pub fn gives<T: Float, const N: usize>(bends: &[T; N], damping: T) -> [T; N] {
    let mut gives = *bends;
    gives.iter_mut().for_each(|entry| *entry = (*entry + damping).sqrt().inverse());
    gives
}
