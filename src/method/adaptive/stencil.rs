//! Stencils: quasi-Newton rounds with a probe on both sides along each column, just long enough
//! to rise above the noise. A step that stands out from the noise is searched like a sprint's.
//! Others are taken unseen, with a gain that falls as they keep cancelling, which averages the
//! noise as in the stochastic approximation of Kiefer and Wolfowitz.

use super::field::{Field, Stage};
use crate::math::factor::Factor;
use crate::math::float::Float;
use crate::math::vector::{self, add_scaled, dot};
use crate::method::walker::believable;
use crate::method::{Context, Round};
use crate::sampler::Tally;
use crate::snapshot::word;
use crate::tuning::k;
use crate::tuning::stencil::*;

#[derive(Clone, Copy, Debug)]
pub struct Stencil<T> {
    /// The probe length h.
    width: T,
    /// Rounds whose steps looked like noise.
    idle: T,
    /// The sum of the squares of the steps whose sum is the path.
    energy: T,
    /// The variance of the centre along a column, as an estimate of the optimum.
    variance: T,
    /// Rounds running in which no probe rose above the noise.
    blind: u8,
    /// The most that the centre has lately changed over a round, as far as that is not noise.
    drift: T,
    /// The round closes with a reading of the centre, since the plant may be moving.
    is_wary: bool,
}

word!(Stencil<T> { width: T, idle: T, energy: T, variance: T, blind: u8, drift: T, is_wary: bool });

/// A round's measure of the cost, in units of its usual rise.
struct Scale<T> {
    noise: T,
    /// c₀h², and that with a floor that keeps noise from lengthening a step.
    bend: T,
    safe_bend: T,
}

impl<T: Float> Stencil<T> {
    pub fn enter<const N: usize, const L: usize>(
        field: &mut Field<'_, T, N, L>,
        stride: T,
    ) -> Self {
        let telling = field.walker.length_for(field.context.noise.times(WANTED_BEND));
        field.riders().path = [T::ZERO; N];
        let width = stride.at_least(telling);
        Self {
            width,
            idle: T::ZERO,
            energy: T::ZERO,
            variance: T::ZERO,
            blind: 0,
            drift: T::ZERO,
            is_wary: field.context.noise.times(k(130, 4.0)) < field.walker.value(),
        }
    }

    /// The share of Newton's step that is taken.
    fn gain(&self) -> T {
        T::ONE / (T::ONE + self.idle.times(k(1, GAIN_FALL)))
    }

    /// Whether the plant has lately been seen to drift.
    pub fn is_moving(&self) -> bool {
        self.drift > T::ZERO
    }

    pub fn width(&self) -> T {
        self.width
    }

    /// The standard error of each coordinate. Where the probes could not grow long enough to show a
    /// bend, the optimum may be anywhere.
    pub fn uncertainty<const N: usize, const L: usize>(
        &self,
        factor: &Factor<T, N>,
        context: &Context<'_, T, N, L>,
    ) -> Option<[T; N]> {
        let widest = self.widest(context);
        let error = |coordinate| {
            let size = vector::length(&factor.row(coordinate));
            let is_unseen = size * self.width > T::of(k(54, 1.0));
            if is_unseen {
                widest.times(UNSEEN_WIDTHS)
            } else {
                size * self.variance.sqrt().times(k(55, 1.1))
            }
        };
        (self.idle >= T::of(SETTLED_ROUNDS)).then(|| core::array::from_fn(error))
    }

    /// The columns have been lengthened by `scale`.
    pub fn rescale(&mut self, scale: T) {
        self.width = self.width / scale;
        (self.energy, self.variance) = (self.energy / scale / scale, self.variance / scale / scale);
    }

    pub fn retreat(&mut self) {
        (self.width, self.idle) = (self.width.times(k(2, RETREAT)), self.idle + T::ONE);
        self.is_wary = true;
    }

    pub fn begin_round<const N: usize, const L: usize>(&mut self, field: &mut Field<'_, T, N, L>) {
        let Context { gain, noise, is_tracking, .. } = *field.context;
        // No round should lose, and one whose step looked like noise should change nothing.
        let chance = noise.times(k(100, 3.0));
        let has_changed = gain > chance || field.walker.aim.origin.excess() > T::ZERO;
        self.is_wary |=
            is_tracking || gain < -chance || (self.idle > T::of(k(99, 2.0)) && has_changed);
        if is_tracking || self.is_moving() {
            self.idle = self.idle.at_most(T::of(k(3, 1.5)));
            self.width = self.width.at_least(T::of(WATCH_STEPS));
        }
        self.width = field.narrow(self.width, self.widest(field.context));
        field.track.guards.iter_mut().for_each(|guard| guard.bend = guard.bend.times(BEND_KEPT));
        field.frame(self.width.times(k(4, SHORTEST_SIDE)));
        field.begin_pair(self.width, field.walker.curvature().is_some());
    }

    /// The most steps by which a probe may move a parameter.
    fn widest<const N: usize, const L: usize>(&self, context: &Context<'_, T, N, L>) -> T {
        let searching =
            T::count(self.blind.saturating_sub(BLIND_ROUNDS).into()).times(k(5, BLIND_GROWTH));
        let travelled = context.travel.times(WIDEST_OF_TRAVEL);
        T::of(k(6, WIDEST)).at_least(travelled).at_least(searching.at_most(T::of(WIDEST_BLIND)))
    }

    pub fn tell<const N: usize, const L: usize>(
        &mut self,
        seen: Option<&Tally<T, L>>,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<Round<T>> {
        match field.track.stage {
            Stage::Guarded(attempt) if L > 0 => {
                field.take_attempt(attempt, seen).map(|_| self.end_search(field))
            }
            Stage::Line(_) => field.descend(seen).map(|_| self.end_search(field)),
            Stage::Closing => {
                if seen.is_some_and(|seen| self.cancel_drift(seen, field).is_none()) {
                    return Some(Round::Hasty);
                }
                self.conclude(field)
            }
            _ => {
                field
                    .take_pair(seen, self.width, field.walker.curvature().is_some())
                    .then_some(())?;
                if !self.is_wary {
                    return self.conclude(field);
                }
                (field.track.stage, field.walker.aim.step) = (Stage::Closing, T::ZERO);
                None
            }
        }
    }

    /// A step that fell short of its probes shows that they reach too far to tell the slopes here.
    fn end_search<const N: usize, const L: usize>(
        &mut self,
        field: &Field<'_, T, N, L>,
    ) -> Round<T> {
        let stride = vector::length(&field.basis.riders.moved).times(k(110, 1.0));
        let telling = field.walker.length_for(field.context.noise.times(k(111, WANTED_BEND)));
        self.width = stride.at_least(telling).within(self.width.times(k(112, 0.5)), self.width);
        Round::Thorough
    }

    fn conclude<const N: usize, const L: usize>(
        &mut self,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<Round<T>> {
        match self.learn(field) {
            Some(scale) => self.step(&scale, field),
            None => Some(Round::Thorough),
        }
    }

    /// The centre has risen by `drift` over the round. Taken as steady, that is in every bend, by
    /// the age of its probes. It hardly enters a tilt, whose probes are neighbours in time.
    /// `None` if the plant has jumped, which voids the round.
    fn cancel_drift<const N: usize, const L: usize>(
        &mut self,
        closing: &Tally<T, L>,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<()> {
        let opening = field.walker.aim.origin;
        let rise = closing.value - opening.value;
        let drift = (0..L).fold(rise, |sum, i| {
            sum + field.track.guards[i].price * (closing.limits[i] - opening.limits[i])
        });
        let (noise, per_pair) = (field.context.noise, drift / (field.count() + T::of(0.75)));
        let chance = noise.times(k(95, 2.5)) + field.walker.rounding();
        let needed =
            field.walker.length_for((drift.abs() - chance).times(k(124, 0.05)).at_least(T::ZERO));
        if needed > self.width && drift.abs() > (self.drift + noise).times(k(126, 50.0)) {
            (self.width, field.walker.aim.origin) = (needed, *closing);
            return None;
        }
        self.drift = self.drift.times(k(94, 0.8));
        if drift.abs() > chance {
            self.drift = self.drift.at_least(drift.abs());
            // What the limits seemed to bend by may have been drift.
            field.track.guards.iter_mut().for_each(|guard| guard.bend = T::ZERO);
            // The step has to fit the plant as it will be by the time of the next check.
            let ahead = |then: T, now: T| (now + (now - then).times(k(97, 0.5))).capped(T::HUGE);
            field.walker.aim.origin = Tally {
                value: ahead(opening.value, closing.value),
                limits: core::array::from_fn(|i| ahead(opening.limits[i], closing.limits[i])),
            };
        } else if self.drift < chance.times(k(98, 0.1)) {
            self.drift = T::ZERO;
        }
        self.is_wary = self.is_moving();
        field.track.turn = 0;
        while field.is_on_column() {
            let (column, age) = (field.column(), T::count(field.track.turn.into()) + T::ONE);
            field.riders().wish[column] -= (per_pair * age).times(2.0);
            field.next_column();
        }
        Some(())
    }

    /// Turns the tilts into slopes, and evens out the bends as far as they are believed. `None` if
    /// the probes saw nothing at all.
    #[inline(never)]
    fn learn<const N: usize, const L: usize>(
        &mut self,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<Scale<T>> {
        let (width, count, dimension) = (self.width, field.count(), field.basis.dimension);
        let known = field.walker.curvature().map(|curvature| curvature * width * width);
        let floor = field
            .context
            .noise
            .at_least(field.walker.rounding())
            .at_least(known.unwrap_or(T::ZERO).half());
        let riders = &mut *field.basis.riders;
        let median = median_rise(&riders.slopes, &riders.wish, dimension);
        let usual = median.at_least(floor);
        let usual =
            if usual.is_positive_normal() { usual } else { vector::largest(&riders.slopes) };
        if !usual.is_positive_normal() && L == 0 {
            self.width = width.times(FASTEST_GROWTH);
            return None;
        }
        let usual = if usual.is_positive_normal() { usual } else { T::ONE };
        let mut mean = T::ZERO;
        for (tilt, bend) in riders.slopes.iter_mut().zip(&mut riders.wish).take(dimension) {
            (*tilt, *bend) = (*tilt / usual, *bend / usual);
            // A cliff or a wild value counts as a steep rise, and no more.
            let most = T::of(k(9, STEEPEST));
            if bend.abs().at_most(T::HUGE) > most {
                let [ahead, behind] = [*tilt, -*tilt].map(|tilt| (bend.half() + tilt).capped(most));
                (*tilt, *bend) = ((ahead - behind).half(), ahead + behind);
            }
            mean += *bend / count;
        }

        let noise = (field.context.noise + self.drift.times(k(92, 0.1))) / usual;
        let trust = |bend: T| {
            T::ONE
                / (T::ONE + (noise.times(k(10, BELIEVED_BEND)) / bend).squared().at_least(T::ZERO))
        };
        let old = known.map(|known| known / usual);
        let rate = (T::of(k(11, SLOWEST_LEARNING)) * T::ONE.toward(self.gain(), T::of(k(12, 0.0))))
            .at_least(T::ZERO);
        let bend =
            old.map_or(mean, |old| old.toward(mean, trust(old.at_least(mean)).at_least(rate)));
        let bend = bend
            .at_least(noise.times(FLATTEST_BEND))
            .at_least((median / usual).at_least(T::EPSILON).times(k(13, FLATTEST_OF_RISE)));
        let safe_bend = bend.at_least(noise.times(k(14, LEAST_BEND)));
        let strength = vector::length(&riders.slopes).at_least(mean * count.sqrt());
        let has_signal = strength > noise * (count.sqrt() + T::of(k(15, SIGNAL)));
        self.blind = if has_signal { self.blind / 2 } else { self.blind.saturating_add(1) };

        vector::scale(&mut riders.slopes, width / bend);
        vector::scale(&mut riders.old_slopes, old.unwrap_or(bend) / bend);
        field.walker.set_curvature(bend * usual / width / width);
        let error = width * noise / bend;
        if field.walker.learning {
            let believed = trust(safe_bend) * T::ONE.toward(self.gain(), T::of(k(16, 0.0)));
            let power = T::of(if old.is_some() { k(17, SHAPE_POWER) } else { k(18, SHAPE_POWER) });
            for column in 0..dimension.min(N) {
                let ratio = T::ONE + believed * (field.riders().wish[column] - mean) / safe_bend;
                field.basis.scale_column(column, (-believable(ratio).ln() * power).exp());
            }
        }
        // Drift changes the slopes too, and would be taken for curvature.
        if !cfg!(vmrp_without = "noisy-secants") && !self.is_moving() {
            let shortest = (error * count.sqrt())
                .times(k(19, SECANT_SIGNAL))
                .at_least(width.times(k(20, SECANT_WIDTHS)));
            field.learn_from_move(shortest, true);
        }
        let learned = field.walker.curvature()? * width * width / usual;
        Some(Scale {
            noise,
            bend: learned,
            safe_bend: learned.at_least(noise.times(k(14, LEAST_BEND))),
        })
    }

    #[inline(never)]
    fn step<const N: usize, const L: usize>(
        &mut self,
        scale: &Scale<T>,
        field: &mut Field<'_, T, N, L>,
    ) -> Option<Round<T>> {
        let (width, count) = (self.width, field.count());
        let damping = scale.bend / scale.safe_bend;
        field.wish_downhill(damping);
        let found = field.project(field.levels().map(|level| (-level).at_least(T::ZERO)));
        let riders = &mut *field.basis.riders;
        riders.wish = found.map_or([T::ZERO; N], |found| found.step);

        // The variance that noise gives each entry of the step.
        let variance = (width * scale.noise / scale.safe_bend).squared().half();
        let square = dot(&riders.wish, &riders.wish);
        let is_strong = square > variance * count.times(k(21, STRONG_STEP))
            && square > width.squared().times(k(22, 4.0));
        let longest = width * count.sqrt().times(k(23, LONGEST_BLIND));
        let held = (longest / square.sqrt()).at_most(T::ONE);
        let square = square * held * held;
        let fade = T::ONE - T::ONE / (T::of(k(24, PATH_ROUNDS)) + self.idle);
        vector::scale(&mut riders.path, fade);
        add_scaled(&mut riders.path, held, &riders.wish);
        self.energy = fade * fade * self.energy + square;
        let is_clear = square > variance * count.times(k(25, CLEAR_STEP))
            && held * dot(&riders.path, &riders.wish) > square.half();
        let agrees = dot(&riders.path, &riders.path) > self.energy.times(k(26, AGREEMENT));
        self.idle = if is_clear || agrees || is_strong {
            self.idle.times(k(27, IDLE_KEPT))
        } else {
            self.idle + T::ONE
        };
        let gain = self.gain();
        let closed = gain * damping;
        self.variance = if self.idle < T::ONE {
            variance
        } else {
            (T::ONE - closed).squared() * self.variance + gain * gain * variance
        };

        // Probes stay as long as the steps, and long enough to rise above the noise.
        let stride = (gain * (square / count).sqrt() / width).times(k(28, WIDTH_OF_STEP));
        let wanted_bend = if field.context.is_tracking || self.is_moving() {
            k(29, TRACKING_BEND)
        } else {
            k(30, WANTED_BEND)
        };
        let wanted_bend = T::of(wanted_bend)
            + (gain * gain).times(if self.is_moving() || field.context.is_tracking {
                0.0
            } else {
                k(101, 10.0)
            });
        let wanted = (scale.noise * wanted_bend / scale.bend).sqrt().at_least(stride);
        let power = if wanted > T::ONE { k(31, WIDENING) } else { k(32, NARROWING) };
        self.width *=
            (wanted.within(T::of(FASTEST_SHRINK), T::of(FASTEST_GROWTH)).ln().times(power)).exp();

        if L > 0 {
            field.walker.set_reach(
                field.walker.reach().at_least(field.basis.factor.largest_entry() * width),
            );
            return field.begin_attempts(closed).is_none().then_some(Round::Thorough);
        }
        if is_strong && !cfg!(vmrp_without = "noisy-lines") {
            let longest =
                longest.times(k(33, 2.0)).at_least(field.walker.reach().times(k(34, 2.0)));
            return field.begin_descent(longest).is_none().then_some(Round::Thorough);
        }
        if held < T::ONE || gain < T::ONE {
            field.wish_downhill(closed * held);
            if field.confine_wish().is_none() {
                return Some(Round::Thorough);
            }
        }
        let riders = &mut *field.basis.riders;
        (riders.old_slopes, riders.moved) = (riders.slopes, riders.wish);
        field.walker.aim.direction = field.basis.factor.apply(&riders.wish);
        field.walker.move_by(T::ONE, field.walker.value(), field.context);
        field.walker.aim.is_measured = false;
        field.walker.set_reach(width);
        Some(Round::Blind { share: if self.is_moving() { T::ONE } else { gain } })
    }
}

/// The median size of the 2N rises.
fn median_rise<T: Float, const N: usize>(tilts: &[T; N], bends: &[T; N], dimension: usize) -> T {
    let sizes: [[T; 2]; N] =
        core::array::from_fn(|j| [tilts[j], -tilts[j]].map(|tilt| (bends[j].half() + tilt).abs()));
    let sizes = sizes[..dimension.min(N)].as_flattened();
    let is_upper_half = |size: &T| sizes.iter().filter(|&other| other <= size).count() > dimension;
    sizes.iter().copied().filter(is_upper_half).fold(T::HUGE, T::at_most)
}
