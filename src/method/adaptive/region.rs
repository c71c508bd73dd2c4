//! Where the next point may be, and the step to the model's lowest point there.

use super::*;

/// Points shape a border within this many radii. It is tight within the second figure.
const SIGHT: f32 = 4.0;
const TIGHT: f32 = 0.1;
/// A limit that a plane explains to this share is graded, whatever its ties.
const PLANE: f32 = 0.01;
/// A step keeps inside a limit by this many deviations of the model, and of a reading.
pub const MARGIN: f32 = 1.5;
/// It spends up to this share of the radius on getting back inside.
const RESTORE: f32 = 0.7;
/// Residuals and limits are made planes again, at the step, this many times.
const PASSES: u8 = 2;

stored! {
    /// The bounds, the limits and the border of failures, as planes in the metric.
    pub struct Region<T, const N, const K, const R, const L> {
        scratch {
            /// The planes that there are.
            count: u32,
            /// The margins left no room, as when two limits stand for an equality, and are dropped.
            is_pinched: bool,
            /// Each limit: whether it has a slope or a border, its factor for doubt, and its noise.
            is_graded: [bool; L],
            needs: [T; L],
            noise: [T; L],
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

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Region<T, N, K, R, L>
{
    getters! { is_pinched: bool, slope: &[T; N], give: &[T; N], projection: &Projection<T, N> }

    /// Finds the bounds that are in reach of the `centre`. A grid that is too coarse is two.
    pub fn bound(&mut self, centre: &[T; N], metric: &Metric<T, N>, context: &Context<T, N, L>) {
        self.projection.clear();
        (self.count, self.is_pinched, self.rooms) = (1, false, [[T::INFINITY; 2]; N]);
        self.noise = *context.noise.of_limits();
        for (i, axis) in context.space.free().iter().enumerate().take(N) {
            let wish = length(&metric.row(i)).times(2.0);
            for (room, way) in self.rooms[i].iter_mut().zip([wish, -wish]) {
                let made = reach(axis, centre[i], way).abs();
                if made < wish.times(0.6) {
                    // A little more, so that rounding does not leave a point just off the bound.
                    (*room, self.count) = (made + wish * T::EPSILON.sqrt(), self.count + 1);
                }
            }
        }
    }

    /// Finds the normal of limit i; or for i = L, that of the border of failures.
    pub fn aim(&mut self, i: usize, model: &Model<T, N, K, R, L>, set: &SampleSet<T, N, K, R, L>) {
        let beyond = |index: usize| {
            let (site, sample) = (&model.node(index).site, set.at(index));
            let has_failed = sample.readings.has_failed();
            let beyond = *sample.readings.limits.get(i).unwrap_or(&T::count(has_failed));
            let is_seen = site.square < T::of(SIGHT * SIGHT) && sample.count > 0 && site.plant == 0;
            (is_seen && (i == L || !has_failed)).then_some((&site.offset, beyond))
        };
        let mut is_coarse = true;
        if let Some(&own) = set.centre().readings.limits.get(i) {
            let (mut met, mut ties) = (0, 0);
            for (_, limit) in (0..model.len()).filter_map(beyond) {
                (met, ties) = (met + u32::from(limit <= T::ZERO), ties + u32::from(limit == own));
            }
            self.needs[i] = model.need(i);
            is_coarse = own <= T::ZERO && 2 * ties > met.max(2) && self.needs[i] > T::of(PLANE);
        }
        let plane = self.limits.get_mut(i).unwrap_or(&mut self.failures);
        let has_border = is_coarse && border(plane, model.len(), &beyond);
        plane.normal = if has_border { model.turned(&plane.normal) } else { model.limit_slope(i) };
        if let Some(is_graded) = self.is_graded.get_mut(i) {
            (*is_graded, self.count) = (!has_border, self.count + u32::from(!plane.is_void()));
        }
    }

    /// Puts the limits where they are expected at the offset `around`. The total's slope becomes
    /// that for planes through the residuals that are expected there.
    #[inline(never)]
    pub fn linearize(&mut self, model: &mut Model<T, N, K, R, L>, around: &[T; N]) {
        let (mut ahead, mut is_far) = (*model.centre(), false);
        if R + L > 0 {
            ahead.add_scaled(T::ONE, &model.expect(around, T::ZERO).readings);
        }
        let doubt = if L > 0 && self.count > 1 { model.doubt(around).0.sqrt() } else { T::ZERO };
        for i in (0..L).filter(|&i| self.is_graded[i]) {
            let least = -length(&self.limits[i].normal).times(RESTORE);
            let deviation = doubt * self.needs[i] + self.noise[i] / model.limit_scales()[i];
            self.limits[i].room = (-ahead.limits[i] - deviation.times(MARGIN)).at_least(least);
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
    pub fn nearest(&mut self, wish: &[T; N], give: &[T; N], metric: &Metric<T, N>) -> [T; N] {
        let planes = |row: usize, normal: &mut [T; N]| {
            let Some(side) = row.checked_sub(L + 1) else {
                let plane = self.limits.get(row).unwrap_or(&self.failures);
                *normal = weighted(&plane.normal, give);
                return (!plane.is_void()).then_some(plane.room);
            };
            let room = Some(self.rooms.get(side / 2)?[side % 2]).filter(|room| room.is_finite())?;
            *normal = weighted(&metric.row(side / 2), give);
            scale(normal, if side & 1 == 0 { T::ONE } else { -T::ONE });
            Some(room)
        };
        // Padding must not change the number of passes.
        weighted(&self.projection.near(wish, 2 * self.count, L + 1 + 2 * N, &planes), give)
    }

    /// The lowest point within the trust region for a Hessian that has these `bends`, damped as
    /// Moré and Sorensen do, by at `least` this.
    pub fn step(
        &mut self,
        model: &mut Model<T, N, K, R, L>,
        metric: &Metric<T, N>,
        bends: &[T; N],
        least: T,
    ) -> [T; N] {
        let shift = bends.iter().fold(T::ZERO, |most, &bend| most.at_least(-bend));
        let (mut step, mut damping, mut fitted) = (filled(T::ZERO), shift.times(1.001) + least, 0);
        self.linearize(model, &step);
        for _ in 0..12 {
            let give = gives(bends, damping);
            let mut wish = weighted(&self.slope, &give);
            scale(&mut wish, -T::ONE);
            (step, self.give) = (self.nearest(&wish, &give, metric), give);
            let size = length(&step);
            if size > T::of(1.1) {
                normalize(&mut step);
                damping += (size - T::ONE) / length(&weighted(&step, &give)).squared();
            } else if R + L > 0 && fitted < PASSES {
                fitted += 1;
                if L > 0 && self.projection.is_pinched() {
                    (self.is_pinched, self.needs) = (true, [T::ZERO; L]);
                }
                self.linearize(model, &step);
            } else {
                break;
            }
        }
        step
    }

    /// What each limit cost the last point. Writes the normal of any `border` that held it tightly.
    pub fn prices(&self, border: &mut [T; N]) -> [T; L] {
        let mut prices = [T::ZERO; L];
        clear(border);
        for (i, multiplier) in self.projection.multipliers().filter(|&(i, _)| i <= L) {
            let plane = self.limits.get(i).unwrap_or(&self.failures);
            if i < L && self.is_graded[i] {
                prices[i] = multiplier;
            } else if plane.room < length(&plane.normal).times(TIGHT) {
                copy(border, &plane.normal);
            }
        }
        prices
    }
}

/// The inverse roots of the damped `bends`.
pub fn gives<T: Float, const N: usize>(bends: &[T; N], damping: T) -> [T; N] {
    let mut gives = *bends;
    gives.iter_mut().for_each(|entry| *entry = (*entry + damping).sqrt().inverse());
    gives
}
