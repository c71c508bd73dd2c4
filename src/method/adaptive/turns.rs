//! Whose turn it is: the model's, or that of lines, which assume no model.
//!
//! Lines open a run and have the last word before a stall. In between, on a rough cost or with
//! many parameters and slight noise, each
//! tries a stint now and then, and the one that gains more for each experiment goes on.

use super::Pursuer;
use super::learning::geometric_mean;
use super::memory::{Memory, Spot};
use crate::math::float::Float;
use crate::math::vector::{difference, safe_length};
use crate::method::rounds::{Round, Strategy};
use crate::method::search::{Experiment, Situation, Stance};
use crate::snapshot::{stored_enum, word};
use crate::tuning::choice::FRESH_RADIUS;
use crate::tuning::turns::*;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)] // So that the first variant is all zeros.
pub enum Turn {
    /// The verdict has yet to settle a centre.
    Waiting,
    /// One probe along each axis, which is all that planes of residuals or limits need.
    Axes {
        next: u16,
    },
    Lines {
        role: Role,
    },
    Model,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Opening,
    Contesting,
    /// The model is spent.
    Closing,
}

stored_enum!(Role, size 1, { 0 => Opening, 1 => Contesting, 2 => Closing });
stored_enum!(Turn, size 3, { 0 => Waiting, 1 => Axes { next }, 2 => Lines { role }, 3 => Model });

#[derive(Clone, Copy, Debug)]
pub struct Rota<T> {
    /// The total when this stint began, and the experiments since.
    from: T,
    experiments: u32,
    /// The gain for each experiment in the last stint.
    rate: T,
    /// c₀·span² when the lines took over.
    bend: T,
    /// The stints that the holder gets between two trials of the other, and those that it has left.
    wait: u8,
    left: u8,
    is_trial: bool,
}

word!(Rota<T> { from: T, experiments: u32, rate: T, bend: T, wait: u8, left: u8, is_trial: bool });

impl<T: Float> Rota<T> {
    pub const EMPTY: Self = Self {
        from: T::ZERO,
        experiments: 0,
        rate: T::ZERO,
        bend: T::ZERO,
        wait: 0,
        left: 0,
        is_trial: false,
    };

    /// Whether the lines began with a known curvature.
    pub fn is_warm(&self) -> bool {
        self.bend > T::ZERO
    }

    /// Ends a stint at this `total`, and says whether the other one is to go on.
    fn ends_turn(&mut self, total: T) -> bool {
        let rate = (self.from - total) / T::count(self.experiments as usize);
        (self.from, self.experiments) = (total, 0);
        if core::mem::take(&mut self.is_trial) {
            // Gains fall as a run goes on, so the later stint is at a disadvantage.
            let has_won = rate > self.rate.times(HANDICAP);
            self.wait = if has_won { 1 } else { self.wait.saturating_mul(2).min(LONGEST_WAIT) };
            (self.left, self.rate) = (self.wait, rate);
            return !has_won;
        }
        (self.rate, self.left) = (rate, self.left.saturating_sub(1));
        self.is_trial = self.left == 0;
        self.is_trial
    }
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Pursuer<T, N, K, R, L>
{
    /// Begins at a centre that has just been settled.
    pub(super) fn open(&mut self, situation: &Situation<'_, T, N, L>) {
        let (centre, near) = (&self.memory.centre().point, self.knowledge.radius.times(TOO_NEAR));
        let telling = self.memory.iter().filter(|spot| {
            !spot.facts.has_failed
                && safe_length(&situation.space.offset(centre, &spot.point)) > near
        });
        if telling.count() >= POINTS_TO_GO_ON {
            self.begin_model();
        } else if self.knowledge.is_fit()
            || self.has_varying_limits()
            || !self.memory.centre().facts.mean.meets_limits()
        {
            (self.turn, self.knowledge.bends) = (Turn::Axes { next: 0 }, [T::ZERO; N]);
        } else {
            self.begin_lines(Role::Opening, situation);
        }
    }

    fn has_varying_limits(&self) -> bool {
        let limits = &self.memory.centre().facts.mean.limits;
        L > 0
            && self
                .memory
                .iter()
                .any(|spot| self.memory.is_current(spot) && spot.facts.mean.limits != *limits)
    }

    fn begin_model(&mut self) {
        (self.turn, self.course.idle, self.course.is_spent) = (Turn::Model, 0, false);
        self.rota = Rota {
            from: self.memory.centre().facts.total(),
            wait: FIRST_WAIT,
            left: FIRST_WAIT,
            ..Rota::EMPTY
        };
    }

    #[inline(never)]
    fn begin_lines(&mut self, role: Role, situation: &Situation<'_, T, N, L>) {
        let (centre, knowledge) = (self.memory.centre(), &self.knowledge);
        if role != Role::Opening {
            let (total, memory) = (centre.facts.total(), &self.memory);
            let rises = memory.iter().filter(|spot| memory.is_current(spot));
            self.lines.resume(
                rises.fold(T::ZERO, |most, spot| most.at_least(spot.facts.total() - total)),
            );
            self.lines.walker.set_reach(knowledge.radius);
            if role == Role::Closing && self.is_rough(situation) {
                // At a kink the trust region and the metric have closed on a point that is no minimum.
                self.lines
                    .strategy
                    .forget_metric(&mut self.lines.walker, situation.space.dimension());
                self.lines.walker.set_reach(knowledge.radius.sqrt().at_least(T::of(FRESH_RADIUS)));
            } else if role == Role::Closing {
                self.lines.strategy.sweep_next();
            }
        }
        self.lines.stand_at(&centre.point, centre.facts.total(), situation.space);
        self.rota.bend = self.lines.walker.known_curvature() * knowledge.span * knowledge.span;
        (self.turn, self.rota.from, self.rota.experiments) =
            (Turn::Lines { role }, centre.facts.total(), 0);
    }

    /// The cost has steps, is level, or has kept rising where the model promised a gain.
    fn is_rough(&self, situation: &Situation<'_, T, N, L>) -> bool {
        let (course, dimension) = (&self.course, situation.space.dimension());
        let has_kink = course.is_spent && course.roughness > T::count(dimension);
        let has_stairs = || {
            let rounding = self.rounding() + course.gained * T::EPSILON;
            self.knowledge.cost.is_coarse() && rounding.times(STAIR_ROUNDINGS) < self.least_rise()
        };
        usize::from(course.misses) > dimension
            || (!self.knowledge.is_fit() && (has_kink || has_stairs()))
            || !self.knowledge.surface(self.knowledge.main()).varies()
    }

    /// The least rise above the centre that any spot shows: on stairs, one of them.
    fn least_rise(&self) -> T {
        let total = self.memory.centre().facts.total();
        let spots = self.memory.iter().filter(|spot| self.memory.is_current(spot));
        spots
            .map(|spot| spot.facts.total() - total)
            .filter(|&rise| rise > T::ZERO)
            .fold(T::HUGE, T::at_most)
    }

    /// The lines have changed the metric, so the lengths in it follow theirs.
    #[inline(never)]
    fn end_lines(&mut self, role: Role) {
        let (walker, knowledge) = (&self.lines.walker, &mut self.knowledge);
        let span = walker.length_for(self.rota.bend);
        if role == Role::Opening {
            knowledge.forget_shape();
            let share = if self.rota.is_warm() { 0.0 } else { LEAST_FIRST_PROBE };
            knowledge.probe =
                walker.reach().within(knowledge.radius.times(share), knowledge.radius);
            knowledge.radius = knowledge.probe.times(FIRST_RADIUS);
        } else {
            knowledge.span = if span.is_positive_normal() { span } else { knowledge.span };
            (knowledge.radius, knowledge.bends) =
                (walker.reach().times(RADIUS_OF_REACH), [T::ZERO; N]);
        }
        self.turn = Turn::Model;
        self.normalize();
    }

    /// The offset of the probe along the `index`-th column, in steps: forward, if there is room.
    pub(super) fn axis_probe(&self, index: usize, situation: &Situation<'_, T, N, L>) -> [T; N] {
        let (space, centre) = (situation.space, &self.memory.centre().point);
        let share = if situation.noise > T::ZERO && self.knowledge.is_fit() {
            1.0
        } else if self.knowledge.is_fit() {
            FIT_PROBE
        } else {
            LIMIT_PROBE
        };
        let (column, cells, rooms) =
            (self.lines.strategy.factor.column(index), space.cells(centre), space.rooms(centre));
        let own = index.min(N - 1);
        let length = self
            .knowledge
            .radius
            .times(share)
            .at_least((cells[own] / column[own].abs()).at_most(T::ONE));
        let [below, above] = rooms[own];
        let length = if above >= length.at_most(below) { length } else { -length };
        space.displace(centre, &column.map(|entry| entry * length.with_sign_of(column[own])))
    }

    /// Notes how steep the residuals are along an axis, and after the last evens that out a little.
    #[inline(never)]
    pub(super) fn take_axis(
        &mut self,
        next: u16,
        (index, was_disputed): (usize, bool),
        situation: &Situation<'_, T, N, L>,
    ) {
        let (centre, spot, dimension) =
            (self.memory.centre(), &self.memory.spots[index], situation.space.dimension());
        if let Some(slot) =
            self.knowledge.bends.get_mut(usize::from(next)).filter(|_| !spot.facts.has_failed)
        {
            let rise =
                safe_length(&difference(&spot.facts.mean.residuals, &centre.facts.mean.residuals));
            // Planes through so few points cannot tell a glitch, so a wild one is run again.
            let misfit = safe_length(&centre.facts.mean.residuals);
            if rise > misfit.times(WILD_MISFITS)
                && spot.facts.count == 1
                && !was_disputed
                && situation.open.is_empty()
            {
                return;
            }
            *slot = rise / safe_length(&situation.space.offset(&centre.point, &spot.point));
        }
        self.turn = Turn::Axes { next: next.saturating_add(1) };
        if usize::from(next) + 1 < dimension {
            return;
        }
        let slopes = self.knowledge.bends;
        if let Some(usual) =
            geometric_mean(slopes.into_iter()).filter(|_| self.lines.walker.curvature().is_none())
        {
            for (column, slope) in
                slopes.into_iter().enumerate().filter(|(_, slope)| slope.is_positive_normal())
            {
                self.lines.strategy.factor.scale_column(
                    column,
                    ((usual / slope).ln().times(FIRST_EVENING))
                        .exp()
                        .at_most(T::of(LONGEST_FIRST_COLUMN)),
                );
            }
        }
        self.knowledge.forget_shape();
        self.knowledge.probe = self.knowledge.radius;
        if self.knowledge.is_fit() {
            self.knowledge.radius *=
                T::of(if situation.is_exact { FIRST_RADIUS_IN_A_FIT } else { FIRST_RADIUS });
        }
        (0..self.memory.len()).for_each(|index| self.prefer(index, self.noise(), situation));
        self.normalize();
        self.begin_model();
    }

    /// Gives the lines their trial. A point beyond a limit counts as a failure.
    #[inline(never)]
    pub(super) fn take_line(
        &mut self,
        role: Role,
        experiment: &Experiment<'_, T, N, R, L>,
        situation: &Situation<'_, T, N, L>,
    ) {
        let (dimension, noise) = (situation.space.dimension(), self.noise());
        let seen = experiment
            .readings
            .filter(|readings| readings.meets_limits())
            .map(|readings| readings.value);
        let round = self.lines.take_trial(seen, situation.space, noise);
        self.rota.experiments = self.rota.experiments.saturating_add(1);
        let total = self.memory.centre().facts.total();
        match (role, round) {
            (Role::Opening, _) if self.has_varying_limits() => {
                self.lines.abandon();
                self.turn = Turn::Axes { next: 1 };
                if dimension == 1 {
                    self.take_axis(0, (self.memory.centre_index(), false), situation);
                }
            }
            // The other benches have done the opening's work.
            (Role::Opening, None)
                if !situation.open.is_empty() && self.memory.len() > 2 * dimension =>
            {
                self.lines.abandon();
                self.end_lines(role);
                self.begin_model();
            }
            (_, None) => {}
            (_, Some(Round::Roaming)) => {
                // A survey leaves lower points behind on purpose.
                let mut point = self.memory.centre().point;
                situation.space.place(&self.lines.walker.position, &mut point);
                self.memory.find(&point).inspect(|&index| self.memory.set_centre(index));
            }
            (Role::Opening, Some(round)) if self.opening_goes_on(round, situation) => {
                // For what the user may ask meanwhile.
                self.plan(true, false, situation);
                self.course.drop_plan();
            }
            (Role::Opening, Some(_)) => {
                self.course.gained = (self.rota.from - total).within(T::ZERO, T::HUGE);
                self.end_lines(role);
                self.begin_model();
            }
            (Role::Closing, Some(round))
                if self.rota.from - total <= self.least_gain(situation) =>
            {
                // On stairs and at kinks only the lines' own patience finds the way down.
                let most = TOLERANT_CLOSING * (dimension + 1);
                let is_enough =
                    situation.tolerance > T::ZERO && self.rota.experiments as usize > most;
                let is_over = noise > T::ZERO
                    || !self.is_rough(situation)
                    || self.lines.has_stalled()
                    || is_enough;
                if round == Round::Thorough && is_over {
                    self.end_lines(role);
                    self.course.stance = Stance::Doubtful;
                }
            }
            (Role::Closing, Some(_)) => {
                (self.turn, self.course.is_spent) = (Turn::Lines { role: Role::Contesting }, false);
                (self.rota.wait, self.rota.left, self.rota.is_trial) = (1, 1, false);
            }
            (Role::Contesting, Some(_)) => {
                let is_over = self.rota.experiments as usize >= STINT_ROUNDS * (dimension + 1)
                    && self.rota.ends_turn(total);
                if is_over || self.lines.has_stalled() || !situation.open.is_empty() {
                    self.end_lines(role);
                    self.course.idle = if self.course.milestone - total > self.least_gain(situation)
                    {
                        0
                    } else {
                        self.course.idle
                    };
                }
            }
        }
    }

    /// After its sweep the opening sprints, for about as many rounds as BFGS needs on a quadratic. That
    /// is quicker than a model where the metric is nearly right: given, or separable.
    fn opening_goes_on(&self, round: Round, situation: &Situation<'_, T, N, L>) -> bool {
        let (experiments, dimension) =
            (self.rota.experiments as usize, situation.space.dimension());
        let is_first = experiments <= FIRST_SWEEP_ROUNDS * (dimension + 1);
        match self.rota.is_warm() {
            true => round == Round::Hasty,
            false => {
                (round == Round::Hasty || is_first)
                    && situation.tolerance == T::ZERO
                    && experiments < dimension * (dimension + 1)
                    && (self.noise() == T::ZERO || Self::outgrows_memory(dimension))
            }
        }
    }

    /// The memory holds too few points for a whole quadratic, so that lines may learn what it cannot.
    fn outgrows_memory(dimension: usize) -> bool {
        (dimension + 1) * (dimension + 2) / 2 > Memory::<T, N, K, R, L>::capacity(dimension)
    }

    fn least_gain(&self, situation: &Situation<'_, T, N, L>) -> T {
        self.rounding() + self.noise().times(CLEAR_GAIN) + situation.tolerance
    }

    /// After each of the model's own trials: gives the lines their turn, or owns up to a stall.
    #[inline(never)]
    pub(super) fn end_model_trial(&mut self, situation: &Situation<'_, T, N, L>) {
        let (centre, round) = (&self.memory.centre().facts, situation.space.dimension() + 1);
        let is_held = self.knowledge.prices != [T::ZERO; L] || !centre.mean.meets_limits();
        let are_lines_free = !is_held && situation.open.is_empty() && !cfg!(vmrp_without = "lines");
        let lines_can_help = are_lines_free && !self.is_hazy(situation);
        self.rota.experiments = self.rota.experiments.saturating_add(1);
        if self.course.is_spent && !situation.is_tracking {
            let (total, least) = (centre.total(), self.least_gain(situation));
            let has_gained = self.course.reopened.is_none_or(|then| then - total > least);
            let is_barred =
                |spot: &Spot<T, N, R, L>| spot.facts.has_failed || !spot.facts.mean.meets_limits();
            // At a wall or a kink the trust region may have closed too early.
            let is_walled =
                !lines_can_help || self.is_rough(situation) || self.memory.iter().any(is_barred);
            if is_walled
                && has_gained
                && !self.is_hazy(situation)
                && self.knowledge.radius < T::of(FRESH_RADIUS)
            {
                self.widen(T::of(FRESH_RADIUS));
                (self.course.reopened, self.course.idle, self.course.is_spent) =
                    (Some(total), 0, false);
                self.course.drop_plan();
            } else if lines_can_help {
                self.begin_lines(Role::Closing, situation);
            } else {
                self.course.stance = Stance::Doubtful;
            }
        } else if self.rota.experiments as usize >= STINT_ROUNDS * round
            && self.rota.ends_turn(centre.total())
        {
            // Noise that is slight beside the gains so far may only be hiding a poor metric.
            let is_slight =
                self.noise() > T::ZERO && self.noise().times(SLIGHT_NOISE) < self.course.gained;
            let is_plain = !self.knowledge.is_fit() && !situation.is_moving();
            let is_lost = is_slight && is_plain && Self::outgrows_memory(round - 1);
            if (are_lines_free && is_lost) || (lines_can_help && self.is_rough(situation)) {
                self.begin_lines(Role::Contesting, situation);
            } else {
                (self.rota.is_trial, self.rota.left) = (false, self.rota.wait);
            }
        }
    }
}
