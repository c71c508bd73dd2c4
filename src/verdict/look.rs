//! A look around the answer: each parameter is moved alone, up and down, before a stall is believed
//! and now and then in a long run.
//!
//! A cliff, a kink, a grid or a wild value can collapse a metric, and then all of the method's
//! trials miss the way down. These probes owe nothing to it. Each starts short and grows until the
//! value rises, which also shows that the sensor still responds.

use super::task::{Cause, Landing, Look, Task};
use super::{Scene, Verdict};
use crate::api::settings::Stall;
use crate::api::status::Status;
use crate::math::float::Float;
use crate::method::search::{Search, Stance};
use crate::readings::{Readings, difference, excess};
use crate::space::Space;
use crate::tuning::answer::CONTRAST_ERRORS;
use crate::tuning::noise::SIGNIFICANT;
use crate::tuning::space::{HORIZON_OF_TRAVEL, LONGEST_STEPS, NEAREST_HORIZON, far};
use crate::tuning::stall::*;

impl<T: Float, const N: usize, const R: usize, const L: usize> Verdict<T, N, R, L> {
    pub(super) fn look_around(&mut self, scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>) {
        (self.goal, self.is_idle) =
            (self.ledger.answer.point, core::array::from_fn(|i| i < scene.space.dimension()));
        self.try_neighbour(Look::FIRST, false, scene);
    }

    #[inline(never)]
    pub(super) fn take_neighbour(
        &mut self,
        seen: Option<&Readings<T, R, L>>,
        mut look: Look<T>,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        // A failure by chance must not hide the way down.
        look.is_retry =
            seen.is_none() && !look.is_retry && scene.search.stance() == Stance::Stalled;
        if look.is_retry {
            self.task = Task::Look(look);
            return;
        }
        let (centre, units) = (&self.ledger.rival.evidence.readings, &self.ledger.standing.units);
        let (doubt, rounding, noises) =
            (self.doubt_of_a_sample(), self.rounding(), &self.sensor.noise.of_limits);
        let is_idle = &mut self.is_idle[(look.side as usize / 2).min(N - 1)];
        *is_idle &= seen.is_some();
        if let Some(seen) = seen {
            // It must gain more than the method has since the last look, and far more than rounding.
            let is_stalled = scene.search.stance() == Stance::Stalled;
            let gained = if is_stalled {
                self.tolerance
            } else {
                (self.clock.milestone - centre.value).abs()
            };
            let mut margin =
                gained.at_least(rounding.times(if is_stalled { LAST_SWING } else { QUIET_SWING }))
                    + doubt;
            let differs = |times: f32| {
                let of_limit = |i: usize| {
                    difference(seen.limits[i], centre.limits[i])
                        > noises[i].times(SIGNIFICANT * times)
                };
                (seen.value - centre.value).abs() > doubt.times(times) || (0..L).any(of_limit)
            };
            *is_idle &= !differs(1.0);
            look.has_responded |= differs(RESPONSE) && !self.sensor.is_frozen();
            let slight = (self.ledger.start.value() - centre.value).abs().times(SLIGHT_TOLL);
            let (prices, mut wary) = (scene.search.prices(), *seen);
            for i in 0..L {
                // Using up a limit's margin is no gain, nor is one that noise or rounding has met.
                let toll = (prices[i] * (seen.limits[i] - centre.limits[i]).at_least(T::ZERO))
                    .times(PRICE_DOUBT);
                margin += if noises[i] > T::ZERO { toll } else { toll.at_most(slight) };
                // A coarse limit that reads as it does at the answer can show no more than that.
                let errors = if seen.limits[i] == centre.limits[i] { 0.0 } else { SIGNIFICANT };
                wary.limits[i] += noises[i].times(errors)
                    + centre.limits[i].at_least(T::ZERO).times(LEAST_APPROACH);
            }
            if wary.beats(centre, margin, units) {
                self.is_idle = [false; N];
                let has_missed = wary.beats(centre, centre.blur(), units);
                return self.visit(&{ self.goal }, Cause::Lead { steps: look.steps, has_missed });
            }
            let (new, old) = (excess(&seen.limits, units), excess(&centre.limits, units));
            if new <= old && (seen.value <= centre.value + doubt || old > T::ZERO) {
                // Any exact fall, however slight, is worth following beyond the horizon.
                let has_fallen =
                    seen.value < centre.value && old == T::ZERO && !self.sensor.is_noisy();
                look.steps = look.steps.times(NEIGHBOUR_GROWTH);
                return self.try_neighbour(look, has_fallen && !self.sensor.is_frozen(), scene);
            }
            let is_free = prices == [T::ZERO; L] && self.tolerance == T::ZERO && self.is_exact();
            if is_stalled && is_free && look.steps < T::of(FAR_NEIGHBOUR / 2.0) {
                return self.try_neighbour(
                    Look { steps: T::of(FAR_NEIGHBOUR), ..look },
                    false,
                    scene,
                );
            }
        }
        self.try_neighbour(
            Look { side: look.side.saturating_add(1), steps: T::ZERO, ..look },
            false,
            scene,
        );
    }

    /// Skips a probe that rounding or a bound turns into the centre or the last point.
    #[inline(never)]
    fn try_neighbour(
        &mut self,
        mut look: Look<T>,
        mut has_fallen: bool,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        if look.side == 0 && look.steps == T::ZERO && !look.is_wide {
            // The answer itself may change on the way, while samples are trusted.
            self.ledger.rival = self.ledger.answer;
        }
        let (space, here, is_noisy) =
            (&*scene.space, self.ledger.rival.point, self.sensor.noise.deviation > T::ZERO);
        let position = space.locate(&here);
        let near =
            space.travel(&position).times(HORIZON_OF_TRAVEL).at_least(T::of(NEAREST_HORIZON));
        while (look.side as usize) < 2 * space.dimension() {
            let (nearest, horizon) = match look.is_wide {
                true if is_noisy => (near, T::of(WIDEST_NOISY_LOOK)),
                true => (near, if space.is_closed() { far() } else { T::of(LONGEST_STEPS) }),
                false if is_noisy => {
                    let cell = space.cells(&here)[(look.side as usize / 2).min(N - 1)];
                    (
                        if cell > T::ZERO { cell } else { T::ONE }.at_most(T::of(NOISY_NEIGHBOUR)),
                        near,
                    )
                }
                false if self.tolerance > T::ZERO => (T::of(TOLERANT_NEIGHBOUR), near),
                false => (
                    nearest_neighbour::<T>() * space.scale_of(&position, look.side as usize / 2),
                    near,
                ),
            };
            let mut point = here;
            look.steps = space.shift(&mut point, look.side as usize, look.steps.at_least(nearest));
            if look.steps >= if has_fallen { far() } else { horizon.at_most(T::HUGE) } {
                (look.side, look.steps, has_fallen) = (look.side + 1, T::ZERO, false);
            } else if point == here || point == self.goal {
                look.steps = look.steps.times(NEIGHBOUR_GROWTH);
            } else {
                (self.goal, self.task) = (point, Task::Look(look));
                return;
            }
        }
        (self.task, self.clock.looked) = (Task::Free, self.clock.experiments);
        self.clock.milestone = self.ledger.answer.value();
        if scene.search.stance() == Stance::Stalled {
            self.conclude(look, look.is_wide, scene);
        }
    }

    /// Nothing nearby is much better.
    pub(super) fn conclude(
        &mut self,
        look: Look<T>,
        has_compared: bool,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        let (is_noisy, answer) = (self.sensor.noise.deviation > T::ZERO, &self.ledger.answer);
        // Loud noise can hide every neighbour's rise, but not a gain that the answer has proved.
        let start = self.ledger.start;
        let may_have_gained = is_noisy
            && answer.point != start.point
            && start.evidence.is_measured
            && !self.sensor.is_frozen();
        let errors = if has_compared { CONTRAST_ERRORS } else { SIGNIFICANT };
        let has_gained =
            may_have_gained && (!start.meets_limits() || self.is_lower(answer, &start, errors));
        if !(look.has_responded || has_gained) {
            if may_have_gained && !has_compared {
                self.visit(&start.point, Cause::Contrast);
            } else if look.is_wide {
                if may_have_gained {
                    self.ledger.answer = start;
                }
                self.follow_policy(Status::Flat, scene);
            } else {
                self.try_neighbour(Look { is_wide: true, ..Look::FIRST }, false, scene);
            }
        } else if let Some(point) = self.way_back(scene.space) {
            (self.goal, self.task) = (point, Task::Landing(Landing::Back));
        } else if (is_noisy && self.tolerance == T::ZERO && self.policy != Stall::Restart)
            || answer.evidence.count == 0
        {
            self.visit_answer(Cause::Last);
        } else {
            self.follow_policy(Status::Converged, scene);
        }
    }

    /// The best sample drags along each parameter that has no effect, so it may end anywhere. This
    /// is the answer with those at their start, unless they are there.
    fn way_back(&self, space: &Space<T, N>) -> Option<[T; N]> {
        let (answer, start) = (&self.ledger.answer.point, &self.ledger.start.point);
        let idle = space.unpack(&self.is_idle.map(|is_idle| T::count(is_idle.into())));
        let point = core::array::from_fn(|i| if idle[i] > T::ZERO { start[i] } else { answer[i] });
        (self.is_exact() && self.policy == Stall::Stop && point != *answer).then_some(point)
    }

    /// The point on the way back wins a tie, and then needs a look of its own.
    pub(super) fn take_way_back(
        &mut self,
        seen: Option<&Readings<T, R, L>>,
        scene: &mut Scene<'_, T, N, impl Search<T, N, R, L>>,
    ) {
        seen.inspect(|seen| self.ledger.break_tie(&self.goal, seen));
        if self.ledger.answer.point == self.goal {
            self.look_around(scene);
        } else {
            self.visit_answer(Cause::Last);
        }
    }
}
