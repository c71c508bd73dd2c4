//! One turn of the model: judge the last step, fit, and plan the next experiment.

use super::memory::Memory;
use super::metric::Shape;
use super::surface::jitter;
use super::view::View;
use super::{Pursuer, sources};
use crate::api::query::Purpose;
use crate::math::float::Float;
use crate::math::vector;
use crate::method::search::{Asker, Experiment, Situation, Stance, Ticket};
use crate::readings::excess;
use crate::snapshot::stored;
use crate::space::Space;
use crate::tuning::choice::*;
use crate::tuning::probe::VALUE_ROUNDINGS;
use crate::tuning::stall::{BLUR_OF_MISFIT, LEAST_APPROACH, REAL_PROGRESS};
use crate::tuning::turns::{MISSED_GRAINS, MISSED_ROUNDINGS};

/// Where the search stands between two calls.
#[derive(Clone, Debug)]
pub struct Course<T, const N: usize> {
    /// Of the planned trial; its asker is the method if there is one.
    pub ticket: Ticket<T>,
    pub stance: Stance,
    /// The last step, in the user's steps.
    pub heading: [T; N],
    pub remaining: Option<T>,
    /// The centre's excess and total at the last real progress, and the experiments since.
    pub excess: T,
    pub milestone: T,
    pub idle: u32,
    since_step: u32,
    /// Steps since then that went up instead of down.
    pub misses: u8,
    /// All the progress.
    pub gained: T,
    /// The total when the trust region was last opened wide again.
    pub reopened: Option<T>,
    /// The model has nothing more to offer.
    pub is_spent: bool,
}

stored!(Course<T; N> {
    ticket: Ticket<T>,
    stance: Stance,
    heading: T[N],
    remaining: Option<T>,
    excess: T,
    milestone: T,
    idle: u32,
    since_step: u32,
    misses: u8,
    gained: T,
    reopened: Option<T>,
    is_spent: bool,
});

impl<T: Float, const N: usize> Course<T, N> {
    pub const EMPTY: Self = Self {
        ticket: Ticket::EMPTY,
        stance: Stance::Paused,
        heading: [T::ZERO; N],
        remaining: None,
        excess: T::ZERO,
        milestone: T::ZERO,
        idle: 0,
        since_step: 0,
        misses: 0,
        gained: T::ZERO,
        reopened: None,
        is_spent: false,
    };

    pub fn drop_plan(&mut self) {
        self.ticket = Ticket::EMPTY;
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Pursuer<T, N, K, R, L>
{
    /// Changes of the total up to this size are rounding, or mean nothing beside a misfit.
    pub(super) fn rounding(&self) -> T {
        let facts = &self.memory.centre().facts;
        facts.total().abs() * T::EPSILON.times(VALUE_ROUNDINGS)
            + (facts.total() - facts.mean.value).times(MISFIT_JITTERS) * jitter()
    }

    /// Whether noise matters beside what the total does within the trust region.
    pub(super) fn is_hazy(&self, situation: &Situation<'_, T, N, L>) -> bool {
        let (knowledge, curvature) =
            (&self.knowledge, self.lines.walker.curvature().unwrap_or(T::ZERO));
        let priced = (0..L)
            .fold(self.noise(), |sum, i| sum + knowledge.prices[i] * knowledge.limits[i].noise);
        let signal = curvature * knowledge.radius * knowledge.radius + knowledge.cost.steepness;
        priced > signal.times(FAINT) || situation.is_moving()
    }

    /// Adjusts the radius by what a step gained, beside what it promised. True if it gained so much
    /// more that the reading may be false.
    #[inline(never)]
    pub(super) fn judge(
        &mut self,
        experiment: &Experiment<'_, T, N, R, L>,
        situation: &Situation<'_, T, N, L>,
    ) -> bool {
        let (ticket, noise) = (experiment.ticket, self.noise());
        let clear_excess = |limits: &[T; L]| {
            let clear = |i: usize| limits[i] - self.knowledge.limits[i].noise.times(CLEAR_BREACH);
            excess(&core::array::from_fn(clear), situation.units_of_limits)
        };
        let is_outside = clear_excess(&self.memory.centre().facts.mean.limits) > T::ZERO;
        let gain = experiment.readings.and_then(|readings| match clear_excess(&readings.limits) {
            excess if is_outside => Some(ticket.from - excess),
            excess => (excess == T::ZERO).then_some(ticket.from - readings.value),
        });
        let rounding = self.rounding();
        let (space, centre) = (situation.space, &self.memory.centre().point);
        let way = vector::largest(&space.offset(centre, experiment.point));
        let residuals = &self.memory.centre().facts.mean.residuals;
        let blur = vector::dot(residuals, residuals).times(BLUR_OF_MISFIT) + noise.times(SLACK);
        let has_missed = ticket.purpose == Purpose::Step
            && way > vector::largest(&space.roundings(centre)).times(MISSED_GRAINS)
            && ticket.gain > rounding + situation.tolerance.times(1.0 / TOLERANCE_SAFETY)
            && gain.is_none_or(|gain| gain < -rounding.times(MISSED_ROUNDINGS) - blur);
        self.course.misses = self.course.misses.saturating_add(has_missed.into());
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

    /// Counts the experiments since the centre, whose true `total` is about this, made real progress.
    fn watch_progress(&mut self, total: T, situation: &Situation<'_, T, N, L>) {
        let margin = self.noise().times(REAL_PROGRESS) + self.rounding();
        let (facts, margin) = (&self.memory.centre().facts, margin + situation.tolerance.half());
        let (now, course) =
            (excess(&facts.mean.limits, situation.units_of_limits), &mut self.course);
        let is_nearer = now < course.excess.times(1.0 - LEAST_APPROACH)
            && self.knowledge.limits.iter().all(|limit| limit.noise == T::ZERO);
        if course.idle == 0
            || is_nearer
            || (now <= course.excess && total < course.milestone - margin)
        {
            let gain = if course.idle == 0 {
                T::ZERO
            } else {
                (course.milestone - total).within(T::ZERO, T::HUGE)
            };
            course.gained = (course.gained + gain).at_most(T::HUGE);
            (course.excess, course.milestone, course.idle, course.misses) = (now, total, 0, 0);
        }
        course.idle = course.idle.saturating_add(1);
    }

    /// Fits the model and plans a trial. With `learns` there is a new reading to learn from, and with
    /// `steers` that was the model's own trial, so that the radius and the metric follow.
    #[inline(never)]
    pub(super) fn plan(&mut self, learns: bool, steers: bool, situation: &Situation<'_, T, N, L>) {
        let (dimension, space) = (situation.space.dimension(), situation.space);
        let capacity = Memory::<T, N, K, R, L>::capacity(dimension);
        self.memory.shrink_to(capacity.saturating_sub(situation.open.len()).max(1));
        let is_hazy = self.is_hazy(situation);
        self.knowledge.set_span(if is_hazy {
            self.knowledge.radius.at_least(self.knowledge.probe)
        } else {
            self.knowledge.radius
        });
        self.course.drop_plan();
        if !self.refit(learns, situation) {
            self.course.is_spent = true;
            return;
        }
        let (noise, rounding, centre) = (self.noise(), self.rounding(), *self.memory.centre());
        let (sources, course, knowledge) =
            (sources!(self, situation), &self.course, &self.knowledge);
        let view = View::new(&self.model, sources);
        let survey = view.survey(&mut self.desk, is_hazy, false);
        let (unit, span, is_outside) = (view.unit, knowledge.span, view.is_outside());
        let (spare, loss) = view.spare(&self.desk);

        let mut step =
            Some(survey.step).filter(|step| step.gain > T::ZERO && !view.is_known(&step.point));
        let is_neighbour = step.is_none() && !space.is_plain();
        if is_neighbour {
            step = view.best_neighbour(&mut self.lines.walker.random);
        }
        let since_step = course.since_step as usize;
        let is_moving = situation.is_moving();
        let step = step.filter(|step| {
            let has_waited = step.gain * unit > noise.times(STRONG)
                && T::count(since_step) > T::count(dimension).times(PATIENCE);
            let is_under_way = situation.open.iter().any(|open| {
                let apart =
                    vector::difference(&self.model.offset(sources, &open.point), &step.offset);
                open.ticket.purpose == Purpose::Step
                    && vector::length(&apart) < vector::length(&step.offset).times(SAME_STEP)
            });
            let is_sure = if is_moving {
                T::count(since_step) >= T::count(dimension).times(TRACKING_PATIENCE)
                    && step.gain > survey.regret.times(TRACKING_BOLDNESS)
            } else {
                let rounds = T::count(since_step) / T::count(dimension + 1);
                has_waited
                    || step.gain * (T::ONE + rounds.times(RESTLESSNESS))
                        > survey.regret.times(BOLDNESS)
            };
            (is_outside || is_sure || (is_neighbour && !is_hazy)) && !is_under_way
        });
        let from = if is_outside {
            view.excess(&view.here.limits)
        } else {
            centre.facts.total() + view.here.total * unit
        };
        let mut ticket = Ticket { from, ..Ticket::new(Asker::Method, Purpose::Step) };
        let (point, is_blind) = if let Some(step) = step {
            (ticket.gain, ticket.length) = (
                if is_outside { step.gain } else { step.gain * unit },
                vector::length(&step.offset) * span,
            );
            (step.point, false)
        } else {
            let share = if is_hazy {
                NOISY_PROBE
            } else if view.is_fit() {
                PROBE_IN_A_FIT
            } else {
                PROBE
            };
            let widest = (self.felt_noise(situation) / unit).times(if situation.is_tracking {
                WIDEST_TRACKING
            } else {
                WIDEST
            }) + (knowledge.residuals.noise / unit * knowledge.residuals.noise)
                .times(WIDEST_IN_A_FIT);
            let longest = if is_hazy { (widest.times(2.0) / survey.bend).sqrt() } else { T::ZERO };
            let lengths = [1.0 / PROBE_CHOICE, PROBE_CHOICE].map(|factor| {
                (knowledge.probe / span)
                    .times(factor)
                    .at_most(longest)
                    .at_least(view.radius.times(share))
            });
            let may_repeat = is_hazy && !situation.is_exact;
            let probe = view.probe(
                &mut self.desk,
                lengths.get(..1 + usize::from(is_hazy)).unwrap_or_default(),
                may_repeat,
                &mut self.lines.walker.random,
            );
            // A repeat may be worth more than a probe, since it pushes no point out of the memory.
            let worth = probe.worth
                - if self.memory.len() >= capacity && loss < T::HUGE { loss } else { T::ZERO };
            let repeat = if may_repeat && !is_moving {
                view.repeat(&self.desk).filter(|repeat| repeat.worth > worth)
            } else {
                None
            };
            (ticket.purpose, ticket.length) = (
                if repeat.is_some() { Purpose::Repeat } else { Purpose::Probe },
                probe.length * span,
            );
            ticket.gain = (survey.weight.sqrt() * probe.doubt + probe.fall) * unit;
            let is_pinned =
                probe.point == centre.point && since_step > dimension && probe.length >= longest;
            (repeat.map_or(probe.point, |repeat| repeat.point), probe.worth < T::ZERO || is_pinned)
        };
        let remaining = survey.whole_gain.filter(|_| !is_outside).map(|gain| {
            (gain
                + survey.regret.times(if is_hazy { 0.5 } else { EXACT_REGRET })
                + view.regret_of_level())
                * unit
        });
        let shape = Shape {
            bends: survey.bends,
            own_slope: knowledge.cost.steepness / unit,
            slope: vector::length(&view.slope),
            unit,
        };
        let grain = self.model.grain(&space.roundings(&centre.point)) * span;

        let level = centre.facts.total() + if is_hazy { view.here.total * unit } else { T::ZERO };

        if learns {
            self.watch_progress(level, situation);
        }
        // On a moving plant the oldest goes, whatever it seems to be worth.
        if !situation.is_tracking {
            self.memory.set_spare(spare);
        }
        (self.planned, self.course.ticket) = (point, ticket);
        self.course.remaining = remaining.filter(|gain| gain.is_finite());
        if ticket.purpose == Purpose::Step {
            self.course.heading = space.offset(&centre.point, &point);
        }
        let curvature = self.lines.walker.curvature().unwrap_or(T::ZERO);
        let cell = space.cells(&centre.point).into_iter().take(dimension).fold(T::HUGE, T::at_most);
        let is_quiet = !is_hazy || self.course.idle as usize > NOISY_QUIET_ROUNDS * (dimension + 1);
        let mut least = noise.times(if is_quiet { LEAST_GAIN_OF_NOISE } else { 0.0 })
            + rounding
            + curvature * (grain.squared() + cell.squared().times(SHARE_OF_A_CELL));
        if self.course.idle as usize > TOLERANT_ROUNDS * (dimension + 1) {
            least = least.at_least(situation.tolerance.times(1.0 / TOLERANCE_SAFETY));
        }
        let patience =
            if is_hazy { NOISY_IDLE_ROUNDS } else { IDLE_ROUNDS } * (dimension + 1) + IDLE_BASE;
        self.course.is_spent = is_blind
            || self.course.idle as usize > patience
            || (self.course.remaining.is_some_and(|gain| gain <= least)
                && !(is_neighbour && step.is_some()));
        if steers {
            let telling = self.lines.walker.length_for(rounding.times(TELLING_ROUNDINGS));
            let knowledge = &mut self.knowledge;
            match vector::length(&survey.step.offset) * span / knowledge.radius {
                _ if ticket.purpose == Purpose::Step => {}
                _ if is_hazy => {
                    (knowledge.probe, knowledge.radius) = (
                        ticket.length,
                        knowledge.radius.at_least(ticket.length.times(RADIUS_IN_PROBES)),
                    )
                }
                share if share < T::of(0.5) && survey.is_barred => {
                    knowledge.radius *= T::of(SHRINK)
                }
                share if share < T::of(0.5) => {
                    knowledge.radius *=
                        (share.times(CLOSING)).within(T::of(FASTEST_CLOSING), T::of(SHRINK))
                }
                _ => {}
            }
            if !survey.is_barred && !is_outside {
                let least =
                    telling.at_least(grain.times(TELLING_GRAINS)).at_most(T::of(FRESH_RADIUS));
                knowledge.radius = knowledge.radius.at_least(least);
            }
            if !is_hazy {
                knowledge.probe = knowledge.radius.half();
            }
            if !is_outside {
                // Multipliers mean little once no step gains anything.
                if is_hazy || survey.step.gain * unit > rounding || knowledge.prices == [T::ZERO; L]
                {
                    knowledge.follow_prices(survey.prices, &centre.facts.mean.limits, is_hazy);
                }
                knowledge.held = survey.held.map(|held| held.capped(T::HUGE));
            }
            self.follow(&shape, situation);
        }
    }

    /// The noise that probes must rise above, with what a moving plant adds from one to the next.
    fn felt_noise(&self, situation: &Situation<'_, T, N, L>) -> T {
        let knowledge = &self.knowledge;
        let priced = (0..L).fold(self.noise(), |most, i| {
            most.at_least(knowledge.prices[i] * knowledge.limits[i].noise)
        });
        if !situation.is_moving() {
            return priced;
        }
        let bend =
            self.lines.walker.curvature().unwrap_or(T::HUGE) * knowledge.span * knowledge.span;
        vector::safe_length(&[priced, knowledge.cost.sway / bend * knowledge.cost.sway])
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
