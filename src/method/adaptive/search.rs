//! The default method as the verdict sees it.

use super::course::Course;
use super::knowledge::Knowledge;
use super::memory::Tags;
use super::turns::{Role, Rota, Turn};
use super::{Desk, Memory, Model, Pursuer};
use crate::api::error::MetricError;
use crate::api::query::Purpose;
use crate::math::factor::{Lineage, Matrix};
use crate::math::float::Float;
use crate::math::vector;
use crate::method::lean::Gaits;
use crate::method::rounds::Rounds;
use crate::method::search::{Asker, Change, Experiment, Legacy, Search, Situation, Stance, Ticket};
use crate::readings::Readings;
use crate::snapshot::{Reader, Stored, Word, Writer};
use crate::space::Space;
use crate::tuning::answer::SHIFT;
use crate::tuning::model::TRENDING;
use crate::tuning::turns::{FIRST_RADIUS, HEARSAY_SPANS, HEARSAY_STEPS, MISLED, UNITS_IN_A_MEAN};

type Lines<T, const N: usize> = Rounds<T, N, Gaits<T, N>>;

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Pursuer<T, N, K, R, L>
{
    /// The lines as a method of their own, for all that they hold in common.
    fn lean(&mut self) -> &mut impl Search<T, N, 0, 0> {
        &mut self.lines
    }

    /// Drops the plan and the stall, and waits for a centre.
    fn pause(&mut self) {
        (self.turn, self.course, self.rota) = (Turn::Waiting, Course::EMPTY, Rota::EMPTY);
    }

    /// Forgets what lies outside `space`, or was measured from its bounds or its start.
    fn confine(&mut self, space: &Space<T, N>) {
        self.memory.retain(&|spot| space.admit(&mut { spot.point }));
        self.memory.shrink_to(Memory::<T, N, K, R, L>::capacity(space.dimension()));
        (self.knowledge.held, self.knowledge.usual_end, self.knowledge.units) =
            ([T::ZERO; N], [T::ZERO; N], 0);
        if !space.admit(&mut self.planned) {
            self.course.drop_plan();
        }
    }

    /// Forgets the points, and begins again with probes of `reach` steps.
    pub(super) fn start_afresh(&mut self, reach: T) {
        self.memory.clear();
        self.knowledge.forget_shape();
        self.knowledge.units = self.knowledge.units.min(1);
        (self.knowledge.span, self.knowledge.radius, self.knowledge.probe) = (reach, reach, reach);
        self.pause();
    }

    /// Where the units have ended on average, with this `end` of one more.
    pub fn next_start(&mut self, end: Option<&[T; N]>, space: &Space<T, N>) -> [T; N] {
        let (knowledge, start) = (&mut self.knowledge, space.start());
        if let Some(end) = end {
            knowledge.units = knowledge.units.saturating_add(1).min(UNITS_IN_A_MEAN);
            let (offset, share) =
                (space.offset(&start, end), T::ONE / T::count(knowledge.units.into()));
            knowledge.usual_end =
                core::array::from_fn(|i| knowledge.usual_end[i].toward(offset[i], share));
        }
        space.displace(&start, &knowledge.usual_end)
    }

    pub fn has_known_a_unit(&self) -> bool {
        self.knowledge.units > 0
    }

    pub(super) fn widen(&mut self, reach: T) {
        self.knowledge.widen(reach, self.lines.walker.known_curvature());
    }

    /// Whether a point from outside could bear on the search.
    fn is_of_use(&self, experiment: &Experiment<'_, T, N, R, L>, space: &Space<T, N>) -> bool {
        let centre = self.memory.centre();
        let reach = self.knowledge.span.times(HEARSAY_SPANS).at_least(T::of(HEARSAY_STEPS));
        self.memory.has_centre()
            && vector::largest(&space.offset(&centre.point, experiment.point)) < reach
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize> Search<T, N, R, L>
    for Pursuer<T, N, K, R, L>
{
    const EMPTY: Self = Self {
        lines: Rounds::IDLE,
        memory: Memory::EMPTY,
        knowledge: Knowledge::EMPTY,
        turn: Turn::Waiting,
        rota: Rota::EMPTY,
        course: Course::EMPTY,
        planned: [T::ZERO; N],
        model: Model::EMPTY,
        desk: Desk::EMPTY,
    };
    const ROUND: usize = 2;
    const LASTING_SIZE: usize = <Lines<T, N> as Search<T, N, 0, 0>>::LASTING_SIZE
        + Knowledge::<T, N, L>::STORED_SIZE
        + Memory::<T, N, K, R, L>::STORED_SIZE;
    const WORK_SIZE: usize = <Lines<T, N> as Search<T, N, 0, 0>>::WORK_SIZE
        + Turn::SIZE
        + Rota::<T>::SIZE
        + Course::<T, N>::STORED_SIZE
        + N * T::SIZE;

    fn reset(&mut self, space: &Space<T, N>, seed: u64) {
        self.lean().reset(space, seed);
        (self.knowledge, self.memory.tags, self.planned) =
            (Knowledge::EMPTY, Tags::EMPTY, space.start());
        self.start_afresh(T::ONE);
    }

    #[inline(never)]
    fn hear(
        &mut self,
        experiment: &Experiment<'_, T, N, R, L>,
        situation: &Situation<'_, T, N, L>,
    ) {
        let asker = experiment.ticket.asker;
        if asker == Asker::User && !self.is_of_use(experiment, situation.space) {
            return;
        }
        self.heed_repeats(situation);
        let is_own = self.turn == Turn::Model && matches!(asker, Asker::Method | Asker::Nobody);
        let is_lucky = is_own && asker == Asker::Method && self.judge(experiment, situation);
        let (index, disagrees) = self.file(experiment, situation);
        self.course.drop_plan();
        match self.turn {
            Turn::Waiting => return,
            Turn::Axes { next } if matches!(asker, Asker::Line | Asker::Nobody) => {
                self.take_axis(next, (index, disagrees), situation)
            }
            Turn::Axes { .. } => return,
            Turn::Lines { role } => {
                let rivals = if disagrees { 0..self.memory.len() } else { index..index + 1 };
                rivals.for_each(|index| self.prefer(index, self.noise(), situation));
                if asker == Asker::Line {
                    self.take_line(role, experiment, situation);
                }
            }
            Turn::Model if situation.is_exact || is_lucky => self.prefer(index, T::ZERO, situation),
            Turn::Model => {}
        }
        if self.turn != Turn::Model || !self.memory.has_centre() {
            return;
        }
        let is_centre = *experiment.point == self.memory.centre().point;
        if (is_lucky || disagrees) && is_centre && asker != Asker::Verdict {
            self.course.stance = Stance::Doubtful;
        } else if self.course.stance == Stance::Paused {
            self.plan(true, is_own || asker == Asker::Line, situation);
            if is_own || (self.course.is_spent && asker == Asker::Line) {
                self.end_model_trial(situation);
            }
        }
    }

    fn stance(&self) -> Stance {
        match self.turn {
            Turn::Model if !self.memory.has_centre() => Stance::Doubtful,
            Turn::Model => self.course.stance,
            Turn::Lines { role }
                if !self.lines.is_in_a_round()
                    && (role != Role::Opening || self.rota.is_warm()) =>
            {
                Stance::Paused
            }
            Turn::Waiting => Stance::Doubtful,
            _ => Stance::Busy,
        }
    }

    #[inline(never)]
    fn aim(&mut self, situation: &Situation<'_, T, N, L>, point: &mut [T; N]) -> Ticket<T> {
        let (space, open) = (situation.space, situation.open);
        let lines_wait = open.iter().filter(|open| open.ticket.asker == Asker::Line).count();
        match self.turn {
            Turn::Lines { .. } if lines_wait == 0 => {
                self.lines.place_trial(space, self.noise(), point);
                return Ticket {
                    gain: self.lines.swing(),
                    ..Ticket::new(Asker::Line, Purpose::Line)
                };
            }
            Turn::Axes { next } if usize::from(next) + lines_wait < space.dimension() => {
                *point = self.axis_probe(usize::from(next) + lines_wait, situation);
                return Ticket::new(Asker::Line, Purpose::Line);
            }
            Turn::Model if self.memory.has_centre() => {
                if self.course.ticket.asker != Asker::Method
                    || open.iter().any(|open| open.point == self.planned)
                {
                    let is_spent = self.course.is_spent;
                    self.plan(false, false, situation);
                    self.course.is_spent = is_spent;
                }
                if self.course.ticket.asker == Asker::Method {
                    *point = self.planned;
                    return self.course.ticket;
                }
            }
            _ => {}
        }
        // Before there is a model, any point nearby teaches something.
        let (dimension, random) = (space.dimension(), &mut self.lines.walker.random);
        let length = self.knowledge.radius / T::count(dimension).sqrt();
        let weights =
            core::array::from_fn(
                |i| if i < dimension { random.bell::<T>() * length } else { T::ZERO },
            );
        let centre =
            if self.memory.has_centre() { &self.memory.centre().point } else { situation.answer };
        *point = space.displace(centre, &self.lines.strategy.factor.apply(&weights));
        Ticket::new(Asker::Method, Purpose::Probe)
    }

    fn centre(&self, _space: &Space<T, N>, point: &mut [T; N]) -> Option<T> {
        let centre = Some(self.memory.centre())
            .filter(|_| self.memory.has_centre() && self.turn != Turn::Waiting)?;
        *point = centre.point;
        Some(centre.facts.total())
    }

    #[inline(never)]
    fn settle(
        &mut self,
        point: &[T; N],
        readings: &Readings<T, R, L>,
        situation: &Situation<'_, T, N, L>,
    ) {
        self.heed_repeats(situation);
        let centre = *self.memory.centre();
        let is_same =
            self.turn != Turn::Waiting && self.memory.has_centre() && centre.point == *point;
        let first = self
            .memory
            .iter()
            .find(|spot| spot.point == *point && self.memory.is_current(spot))
            .map(|spot| (spot.facts.total(), spot.facts.count));
        let shift = first.map_or(T::ZERO, |(first, _)| (readings.value - first).abs());
        let wander = if situation.is_drifting { situation.wander } else { T::ZERO };
        let allowed =
            self.noise().at_least(situation.noise).at_least(wander).times(SHIFT) + self.rounding();
        // A mean of residuals lacks the squares of their noise.
        let allowed = allowed + self.knowledge.residuals.noise.squared();
        self.settle_at(point, readings, situation);
        let has_shifted = is_same && shift > allowed;
        let rises = self.memory.iter().filter(|spot| self.memory.is_current(spot));
        let rise = rises
            .fold(allowed, |most, spot| most.at_least((spot.facts.total() - readings.value).abs()));
        if has_shifted && self.knowledge.cost.steepness.at_most(shift) > rise.times(MISLED) {
            self.change(Change::Metric, T::ONE, situation.space);
            self.knowledge.cost.noise = situation.noise;
            self.settle_at(point, readings, situation);
        } else if has_shifted
            && (situation.is_tracking || first.is_some_and(|(_, count)| count > 2))
        {
            // Neither drift nor a false reading explains this jump, so the older points are of another plant.
            self.change(Change::Plant, T::ZERO, situation.space);
            self.settle_at(point, readings, situation);
        } else if has_shifted {
            // The optimum has moved, or a false low has pinned the search and shrunk its trust region.
            let reach = self.lines.walker.length_for(shift).at_most(T::ONE);
            if reach > self.knowledge.radius {
                self.widen(reach);
            }
            (self.course.idle, self.course.is_spent) = (0, false);
        }
        match self.turn {
            Turn::Waiting => self.open(situation),
            Turn::Lines { .. } if is_same && !has_shifted => {}
            Turn::Lines { .. } => {
                self.lines.abandon();
                self.lines.stand_at(point, readings.value, situation.space);
            }
            Turn::Axes { .. } => {}
            Turn::Model => {
                let is_stalled = self.course.stance != Stance::Paused
                    && self.course.is_spent
                    && !situation.is_tracking;
                self.course.stance = if is_stalled { Stance::Stalled } else { Stance::Paused };
                if !is_same || has_shifted {
                    self.course.drop_plan();
                }
            }
        }
    }

    fn give_up(&mut self, point: &[T; N]) {
        let (failure, len) = (self.memory.facts(None), self.memory.len());
        self.memory
            .spots
            .first_mut(len)
            .filter(|spot| spot.point == *point)
            .for_each(|spot| spot.facts = failure);
        self.course.drop_plan();
    }

    #[inline(never)]
    fn change(&mut self, change: Change, reach: T, space: &Space<T, N>) {
        if change == Change::Plant && !self.knowledge.is_fit() && self.knowledge.units <= 1 {
            self.fold_bends();
            if self.knowledge.units == 0 && reach > T::ZERO {
                // The slopes of an unrelated plant mislead, while lines in a good metric are quick.
                self.memory.clear();
            }
        }
        self.normalize();
        self.lean().change(change, reach, space);
        match change {
            Change::Metric | Change::Goal | Change::Basin { .. } => self.start_afresh(reach),
            Change::Round | Change::Plant => {
                // What failed may have been an outage.
                self.memory.retain(&|spot| !spot.facts.has_failed);
                if reach > self.knowledge.radius {
                    self.widen(reach.times(FIRST_RADIUS));
                }
                self.memory.tags.plant =
                    self.memory.tags.plant.wrapping_add((change == Change::Plant).into());
                self.pause();
            }
        }
    }

    fn redeclare(&mut self, lineage: &Lineage<T, N>, old: usize, space: &Space<T, N>) {
        self.fold_bends();
        self.lean().redeclare(lineage, old, space);
        self.confine(space);
        self.normalize();
        self.pause();
    }

    fn adjust(&mut self, lineage: &Lineage<T, N>, space: &Space<T, N>) {
        self.lean().adjust(lineage, space);
        self.confine(space);
    }

    fn prices(&self) -> [T; L] {
        self.knowledge.prices
    }

    fn quotes(&self) -> [T; L] {
        self.knowledge.quotes
    }

    fn limits_in_the_way(&self) -> [bool; L] {
        let is_breached = |i: usize| {
            self.memory
                .iter()
                .any(|spot| self.memory.is_current(spot) && spot.facts.mean.limits[i] > T::ZERO)
        };
        core::array::from_fn(|i| {
            self.knowledge.quotes[i] > T::ZERO
                || (self.knowledge.limits[i].is_coarse() && is_breached(i))
        })
    }

    fn idle_coordinates(&self, situation: &Situation<'_, T, N, L>) -> [bool; N] {
        self.find_idle(situation).unwrap_or([false; N])
    }

    fn set_learning(&mut self, learning: bool) {
        self.lines.walker.learning = learning;
    }

    fn sees_a_trend(&self) -> bool {
        self.knowledge.trend.abs() > T::of(TRENDING)
    }

    fn remaining_gain(&self) -> Option<T> {
        self.course.remaining
    }

    fn metric(&self, _dimension: usize) -> Option<Matrix<T, N>> {
        self.inverse_hessian()
    }

    fn set_metric(&mut self, metric: &Matrix<T, N>, dimension: usize) -> Result<(), MetricError> {
        self.lean().set_metric(metric, dimension)?;
        self.knowledge.forget_shape();
        self.pause();
        Ok(())
    }

    fn write_lasting(&self, writer: &mut Writer<'_>) {
        Search::<T, N, 0, 0>::write_lasting(&self.lines, writer);
        self.knowledge.write(writer);
        self.memory.write(writer);
    }

    fn read_lasting(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        self.lean().read_lasting(reader, space);
        self.knowledge.read(reader);
        self.memory.read(reader, space);
    }

    fn write_work(&self, writer: &mut Writer<'_>) {
        Search::<T, N, 0, 0>::write_work(&self.lines, writer);
        self.turn.write(writer);
        self.rota.write(writer);
        self.course.write(writer);
        self.planned.write(writer);
    }

    fn read_work(&mut self, reader: &mut Reader<'_>, space: &Space<T, N>) {
        self.lean().read_work(reader, space);
        self.turn.read(reader);
        self.rota.read(reader);
        self.course.read(reader);
        space.read_point(reader, &mut self.planned);
    }

    fn clear_work(&mut self, space: &Space<T, N>) {
        self.lean().clear_work(space);
        self.planned = space.start();
        self.pause();
    }

    fn read_legacy(&mut self, reader: &mut Reader<'_>, part: Legacy, space: &Space<T, N>) {
        self.lean().read_legacy(reader, part, space);
        if reader.is_storing() {
            (self.knowledge, self.memory.tags) = (Knowledge::EMPTY, Tags::EMPTY);
            self.start_afresh(self.lines.walker.reach().within(T::EPSILON.sqrt(), T::ONE));
        }
        if R > 0 && part == Legacy::Learned {
            self.read_planes(reader, space.dimension());
        }
    }
}
