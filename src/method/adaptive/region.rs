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

/// A quadratic that is round once each coordinate is divided by its `give`.
pub struct Bowl<T, const N: usize> {
    pub give: [T; N],
    pub slope: [T; N],
}

/// The bounds, the limits and the border of failures, as planes in the metric.
pub struct Region<'a, T: Float, const N: usize, const K: usize, const R: usize, const L: usize> {
    model: &'a mut Model<T, N, K, R, L>,
    projection: &'a mut Projection<T, N>,
    columns: &'a Matrix<T, N>,
    failures: Option<Plane<T, N>>,
    /// A limit that has no slope to go by has a border. One that has neither is left out.
    borders: [Option<Plane<T, N>>; L],
    /// Of each limit: how it scales the model's doubt, and its margin for noise.
    needs: [T; L],
    margins: [T; L],
    /// The steps that are left up and down, where a bound is in reach.
    rooms: [[T; 2]; N],
}

impl<'a, T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Region<'a, T, N, K, R, L>
{
    #[inline(never)]
    pub fn new(
        (model, projection): (&'a mut Model<T, N, K, R, L>, &'a mut Projection<T, N>),
        metric: &'a Metric<T, N>,
        samples: &SampleSet<T, N, K, R, L>,
        context: &Context<T, N, L>,
    ) -> Self {
        let (columns, mut rooms) = (metric.columns(), [[T::INFINITY; 2]; N]);
        for (i, axis) in context.space.free().iter().enumerate() {
            let wish = columns
                .iter()
                .fold(T::ZERO, |sum, column| sum + column[i].squared())
                .sqrt()
                .times(2.0);
            for (room, wish) in rooms[i].iter_mut().zip([wish, -wish]) {
                let at = samples.centre().point[i];
                let made = reach(axis, at, wish).abs();
                if made < wish.abs().times(0.6) && !axis.has_room(at, wish.abs()) {
                    *room = made;
                }
            }
        }
        let seen = |index: usize| {
            let ((offset, square), sample) = (model.offset(index), samples.at(index));
            (square < T::of(SIGHT * SIGHT) && sample.count > 0 && sample.plant == 0)
                .then_some((offset, &sample.readings))
        };
        let failures = border(model.len(), &|index| {
            seen(index).map(|(offset, own)| (offset, own.has_failed()))
        });
        let (mut borders, mut needs, mut margins) = ([None; L], [T::ZERO; L], [T::ZERO; L]);
        for i in 0..L {
            let reading = |index| {
                seen(index)
                    .filter(|(_, own)| !own.has_failed())
                    .map(|(offset, own)| (offset, own.limits[i]))
            };
            let (own, met) = (samples.centre().readings.limits[i], || {
                (0..model.len()).filter_map(reading).filter(|seen| seen.1 <= T::ZERO)
            });
            if 2 * met().filter(|seen| seen.1 == own).count() > met().count().max(2) {
                let plane = border(model.len(), &|index| {
                    reading(index).map(|(offset, limit)| (offset, limit > T::ZERO))
                });
                borders[i] = plane.or(Some(Plane::EMPTY)
                    .filter(|_| met().count() == (0..model.len()).filter_map(reading).count()));
            }
            needs[i] = model.need(i).times(MARGIN);
            margins[i] = context.noise.of_limits()[i].times(NOISE_MARGIN) / model.limit_scales()[i];
        }
        Self { model, projection, columns, failures, borders, needs, margins, rooms }
    }

    pub fn model(&mut self) -> &mut Model<T, N, K, R, L> {
        self.model
    }

    /// The limits as they are expected at `around`.
    fn limits(&mut self, around: &[T; N]) -> [Option<Plane<T, N>>; L] {
        let (mut planes, rise) = (self.borders, self.model.mean(around));
        let doubt = self.model.doubts(core::slice::from_ref(around))[0].0.sqrt();
        for (i, plane) in planes.iter_mut().enumerate() {
            let normal = self.model.slope(&|slopes| slopes.limits[i.min(L - 1)]);
            let expected = self.model.centre().limits[i] + rise.limits[i];
            let room = dot(&normal, around) - expected - doubt * self.needs[i] - self.margins[i];
            let own = plane
                .unwrap_or(Plane { room: room.at_least(-length(&normal).times(RESTORE)), normal });
            *plane = (own.normal != [T::ZERO; N]).then_some(own);
        }
        planes
    }

    /// The lowest point of `bowl`, with the limits as they are expected at `around`.
    #[inline(never)]
    pub fn lowest(&mut self, bowl: &Bowl<T, N>, around: &[T; N]) -> [T; N] {
        let limits = if L > 0 { self.limits(around) } else { self.borders };
        let plane = |row: usize| {
            let plane = match row.checked_sub(L + 1) {
                None => (*limits.get(row).unwrap_or(&self.failures))?,
                Some(side) => {
                    let (i, mut normal) = (side / 2, [T::ZERO; N]);
                    let room =
                        Some(self.rooms.get(i)?[side % 2]).filter(|room| room.is_finite())?;
                    for (entry, column) in normal.iter_mut().zip(self.columns) {
                        *entry = if side % 2 == 0 { column[i] } else { -column[i] };
                    }
                    Plane { room, normal }
                }
            };
            Some(Plane { normal: weighted(&plane.normal, &bowl.give), ..plane })
        };
        let mut wish = weighted(&bowl.slope, &bowl.give);
        scale(&mut wish, -T::ONE);
        weighted(&self.projection.nearest(&wish, L + 1 + 2 * N, &plane), &bowl.give)
    }

    /// The total's slope, with each residual as a plane through what is expected at `step`.
    fn slope(&self, step: &[T; N]) -> [T; N] {
        let mut slope = self.model.slope(&|slopes| slopes.cost);
        if R > 0 {
            let mut ahead = self.model.mean(step);
            ahead.add_scaled(T::ONE, self.model.centre());
            for (k, residual) in
                ahead.residuals.into_iter().enumerate().filter(|(_, own)| *own != T::ZERO)
            {
                let row = self.model.slope(&|slopes| slopes.residuals[k.min(R - 1)]);
                add_scaled(&mut slope, (residual - dot(&row, step)).times(2.0), &row);
            }
        }
        slope
    }

    /// The lowest point within `radius` for a Hessian that has these `bends`, damped as Moré and Sorensen
    /// do, by at `least` this. It leaves that damping in the `bowl`.
    #[inline(never)]
    fn step_within(
        &mut self,
        radius: T,
        bends: &[T; N],
        least: T,
        bowl: &mut Bowl<T, N>,
    ) -> [T; N] {
        let (mut step, shift) =
            ([T::ZERO; N], bends.iter().fold(T::ZERO, |most, &bend| most.at_least(-bend)));
        let mut damping = shift.times(1.001) + least;
        let is_bent = self.model.is_fit() || self.borders.iter().any(Option::is_none);
        for pass in 0..6 {
            *bowl = Bowl { give: gives(bends, damping), slope: self.slope(&step) };
            step = self.lowest(bowl, &step);
            let size = length(&step);
            if size > radius.times(1.1) {
                let mut white = weighted(&step, &bowl.give);
                scale(&mut white, size.inverse());
                damping += (size / radius - T::ONE) / dot(&white, &white);
            } else if pass > 0 || !is_bent {
                break;
            }
            scale(&mut step, (radius / size).at_most(T::ONE));
        }
        step
    }

    /// The step, shortened while the whole model prefers that, unless the centre `is_outside` the limits.
    #[inline(never)]
    pub fn step(
        &mut self,
        bends: &[T; N],
        least: T,
        is_outside: bool,
        bowl: &mut Bowl<T, N>,
    ) -> [T; N] {
        let (mut step, mut lowest, mut radius) = ([T::ZERO; N], T::INFINITY, T::ONE);
        let here = self.model.total(self.model.level());
        for _ in 0..4 {
            let trial = self.step_within(radius, bends, least, bowl);
            let total = self.model.total(&self.model.mean(&trial));
            if !(total < lowest) {
                break;
            }
            (step, lowest, radius) = (trial, total, length(&trial).times(BACKTRACK));
            if is_outside || (total < here && self.projection.multipliers().any(|(row, _)| row < L))
            {
                break;
            }
        }
        step
    }

    /// Takes out of `vector` its parts across the constraints that held the last point.
    pub fn reduce(&self, vector: &mut [T; N]) {
        project_out(self.projection.basis(), vector);
    }

    /// What each limit cost the last point, in the user's units.
    pub fn prices(&self) -> [T; L] {
        let mut prices = [T::ZERO; L];
        for (row, multiplier) in self.projection.multipliers() {
            if let Some((price, None)) = prices.get_mut(row).zip(self.borders.get(row)) {
                *price = (multiplier * self.model.unit() / self.model.limit_scales()[row])
                    .within(T::ZERO, T::HUGE);
            }
        }
        prices
    }
}

/// The inverse roots of the damped `bends`.
#[inline(never)]
pub fn gives<T: Float, const N: usize>(bends: &[T; N], damping: T) -> [T; N] {
    let mut gives = *bends;
    gives.iter_mut().for_each(|entry| *entry = (*entry + damping).sqrt().inverse());
    gives
}
