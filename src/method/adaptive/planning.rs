//! One turn of the model: fit it, and plan the next experiment.

use super::memory::Memory;
use super::metric::Shape;
use super::steering::Outset;
use super::surface::jitter;
use super::view::View;
use super::{Pursuer, sources};
use crate::api::query::Purpose;
use crate::math::float::Float;
use crate::math::vector;
use crate::method::search::{Asker, Situation, Ticket};
use crate::tuning::choice::*;
use crate::tuning::probe::VALUE_ROUNDINGS;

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
        let (knowledge, curvature) = (&self.knowledge, self.lines.walker.known_curvature());
        let priced = (0..L)
            .fold(self.noise(), |sum, i| sum + knowledge.prices[i] * knowledge.limits[i].noise);
        let signal = curvature * knowledge.radius * knowledge.radius + knowledge.cost.steepness;
        priced > signal.times(FAINT) || situation.is_moving()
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
        let (noise, centre) = (self.noise(), *self.memory.centre());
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
        let step = step.filter(|step| {
            let is_due = is_outside
                || (is_neighbour && !is_hazy)
                || view.is_sure_of(step, survey.regret, noise, since_step);
            is_due && !view.is_under_way(step)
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
            let repeat = if may_repeat && !situation.is_moving() {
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
        let has_neighbour = is_neighbour && step.is_some();
        self.course.is_spent = is_blind || self.is_spent(grain, has_neighbour, is_hazy, situation);
        if steers {
            self.steer(&survey, &shape, Outset { grain, is_hazy, is_outside }, situation);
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
}
