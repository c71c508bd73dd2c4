//! How the radius, the probes and the prices follow each of the model's own trials.

use super::Pursuer;
use super::choice::Survey;
use super::metric::Shape;
use crate::api::query::Purpose;
use crate::math::float::Float;
use crate::math::vector;
use crate::method::search::{Experiment, Situation};
use crate::space::Space;
use crate::tuning::choice::*;
use crate::tuning::turns::{MISSED_GRAINS, MISSED_ROUNDINGS};

/// How things stood at the centre when a trial was planned.
pub struct Outset<T> {
    /// The rounding of its point, in the metric.
    pub grain: T,
    pub is_hazy: bool,
    pub is_outside: bool,
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Pursuer<T, N, K, R, L>
{
    /// Adjusts the radius by what a step gained, beside what it promised. True if it gained so much
    /// more that the reading may be false.
    #[inline(never)]
    pub(super) fn judge(
        &mut self,
        experiment: &Experiment<'_, T, N, R, L>,
        situation: &Situation<'_, T, N, L>,
    ) -> bool {
        let (ticket, noise) = (experiment.ticket, self.noise());
        let clear_excess = |limits| self.knowledge.clear_excess(limits, situation.units_of_limits);
        let is_outside = clear_excess(&self.memory.centre().facts.mean.limits) > T::ZERO;
        let gain = experiment.readings.and_then(|readings| match clear_excess(&readings.limits) {
            excess if is_outside => Some(ticket.from - excess),
            excess => (excess == T::ZERO).then_some(ticket.from - readings.value),
        });
        let rounding = self.rounding();
        let (space, centre) = (situation.space, &self.memory.centre().point);
        let way = vector::largest(&space.offset(centre, experiment.point));
        let blur = self.memory.centre().facts.mean.blur() + noise.times(SLACK);
        let has_missed = ticket.purpose == Purpose::Step
            && way > vector::largest(&space.roundings(centre)).times(MISSED_GRAINS)
            && ticket.gain > rounding + situation.tolerance.times(1.0 / TOLERANCE_SAFETY)
            && gain.is_none_or(|gain| gain < -rounding.times(MISSED_ROUNDINGS) - blur);
        self.course.misses = self.course.misses.saturating_add(has_missed.into());
        self.course.roughness += T::count(has_missed.into());
        let knowledge = &mut self.knowledge;
        self.course.since_step = self.course.since_step.saturating_add(1);
        let may_be_chance = experiment.readings.is_none()
            && knowledge.is_flaky
            && self.memory.find(experiment.point).is_none();
        if ticket.purpose == Purpose::Step && !may_be_chance {
            let factor = match gain {
                Some(gain) if gain > ticket.gain.times(GOOD) => GROWTH,
                Some(gain)
                    if gain + noise.times(SLACK) > ticket.gain.times(POOR) && !is_outside =>
                {
                    1.0
                }
                _ => SHRINK,
            };
            knowledge.radius =
                ticket.length.times(factor).at_least(knowledge.radius.times(MOST_SHRINK));
            self.course.since_step = 0;
        } else if experiment.readings.is_none() && !may_be_chance {
            (knowledge.probe, knowledge.radius) =
                (knowledge.probe.times(SHRINK), knowledge.radius.times(SHRINK));
        }
        let usual = if noise > T::ZERO {
            noise
        } else {
            knowledge.cost.steepness + knowledge.residuals.steepness.squared()
        };
        !is_outside
            && !situation.is_tracking
            && gain.is_some_and(|gain| gain > (ticket.gain.at_least(T::ZERO) + usual).times(LUCKY))
    }

    /// Follows what the model showed while the next trial was planned.
    #[inline(never)]
    pub(super) fn steer(
        &mut self,
        survey: &Survey<T, N, L>,
        shape: &Shape<T, N>,
        outset: Outset<T>,
        situation: &Situation<'_, T, N, L>,
    ) {
        let Outset { grain, is_hazy, is_outside } = outset;
        let (ticket, rounding, span) = (self.course.ticket, self.rounding(), self.knowledge.span);
        let total = self.memory.centre().facts.total().abs();
        let telling = self.lines.walker.length_for(total * T::EPSILON.times(TELLING_ROUNDINGS));
        let knowledge = &mut self.knowledge;
        match vector::length(&survey.step.offset) * span / knowledge.radius {
            _ if ticket.purpose == Purpose::Step => {}
            _ if is_hazy => {
                (knowledge.probe, knowledge.radius) = (
                    ticket.length,
                    knowledge.radius.at_least(ticket.length.times(RADIUS_IN_PROBES)),
                )
            }
            share if share < T::of(0.5) && survey.is_barred => knowledge.radius *= T::of(SHRINK),
            share if share < T::of(0.5) => {
                knowledge.radius *=
                    (share.times(CLOSING)).within(T::of(FASTEST_CLOSING), T::of(SHRINK))
            }
            _ => {}
        }
        if !survey.is_barred && !is_outside {
            let least = telling.at_least(grain.times(TELLING_GRAINS)).at_most(T::of(FRESH_RADIUS));
            knowledge.radius = knowledge.radius.at_least(least);
        }
        if !is_hazy {
            knowledge.probe = knowledge.radius.half();
        }
        if !is_outside {
            // Multipliers mean little once no step gains anything.
            if is_hazy
                || survey.step.gain * shape.unit > rounding
                || knowledge.prices == [T::ZERO; L]
            {
                knowledge.follow_prices(
                    survey.prices,
                    &self.memory.centre().facts.mean.limits,
                    is_hazy,
                );
            }
            knowledge.held = survey.held.map(|held| held.capped(T::HUGE));
        }
        self.follow(shape, situation);
    }

    /// The steps from the start to the centre. Those of a parameter with little effect count for little,
    /// or each of its strays would allow a longer one.
    fn telling_way(&self, space: &Space<T, N>) -> T {
        // Residuals show what each parameter does, so a fit strays less.
        let (mut stiffness, least) =
            ([T::ZERO; N], T::of(if self.knowledge.is_fit() { 1.0 } else { LEAST_WAY }));
        for row in self.model.inverse.iter().take(space.dimension()) {
            stiffness.iter_mut().zip(row).for_each(|(sum, &entry)| *sum += entry * entry);
        }
        let (way, enough) = (
            space.offset(&space.start(), &self.memory.centre().point),
            vector::largest(&stiffness).times(TELLING_WAY),
        );
        vector::safe_length::<T, N>(&core::array::from_fn(|i| {
            way[i] * (stiffness[i] / enough).within(least, T::ONE)
        }))
    }

    /// Lets the metric follow, and keeps the radius and the probes within what the way so far allows.
    fn follow(&mut self, shape: &Shape<T, N>, situation: &Situation<'_, T, N, L>) {
        let (space, centre) = (situation.space, &self.memory.centre().point);
        let way = self.telling_way(space).within(T::ZERO, crate::tuning::space::far());
        let near = if situation.is_tracking { NEAR_WHILE_TRACKING } else { NEAR };
        let (far, finest) =
            (T::of(near) + way.times(NEAR_OF_WAY), vector::largest(&space.roundings(centre)));
        let was = self.knowledge.span;
        let is_held = situation.is_tracking && was < T::of(TRACKING_LEARNING_SPAN);
        self.reshape(shape, far, space.dimension(), is_held);
        let knowledge = &mut self.knowledge;
        self.course.ticket.length *= knowledge.span / was;
        let longest = if knowledge.is_fit() && situation.is_exact {
            LONGEST_RADIUS_IN_A_FIT
        } else {
            LONGEST_RADIUS
        };
        let shortest =
            if situation.is_moving() { T::of(SHORTEST_TRACKING) } else { finest * T::EPSILON };
        knowledge.probe = knowledge.probe.at_most(far.times(LONGEST_PROBE)).at_least(shortest);
        knowledge.radius = knowledge.radius.at_most(far.times(longest)).at_least(shortest);
    }
}
