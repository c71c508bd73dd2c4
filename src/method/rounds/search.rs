//! Rounds as the verdict sees them.

use super::progress::Progress;
use super::walker::{Aim, Walker};
use super::{Round, Rounds, Sample, Strategy};
use crate::api::error::MetricError;
use crate::api::query::Purpose;
use crate::math::factor::{Lineage, Matrix};
use crate::math::float::Float;
use crate::math::random::Random;
use crate::method::search::{Asker, Change, Experiment, Legacy, Search, Situation, Stance, Ticket};
use crate::readings::Readings;
use crate::snapshot::{Reader, Stored, Word, Writer};
use crate::space::Space;
use crate::tuning::answer::SHIFT;
use crate::tuning::restart::SURVEY_WIDTH;
use crate::tuning::rounds::GAIN_FALL;

impl<T: Float, const N: usize, S: Strategy<T, N>> Rounds<T, N, S> {
    /// Keeps a falling share of the way from the answer to the centre, which averages the noise as
    /// stochastic approximation does.
    fn hold_back(&mut self, answer: &[T; N], space: &Space<T, N>) {
        let share = T::ONE / (T::ONE + T::count(self.progress.idle_rounds.into()).times(GAIN_FALL));
        for (coordinate, from) in self.walker.position.iter_mut().zip(space.locate(answer)) {
            if *coordinate != from {
                *coordinate = from.toward(*coordinate, share);
            }
        }
        self.walker.aim.is_measured = false;
    }
}

impl<T: Float, const N: usize, const R: usize, const L: usize, S: Strategy<T, N>> Search<T, N, R, L>
    for Rounds<T, N, S>
{
    const EMPTY: Self = Self::IDLE;
    const ROUND: usize = 4;
    const LASTING_SIZE: usize = Walker::<T, N>::STORED_SIZE + S::Learned::STORED_SIZE;
    const WORK_SIZE: usize = Aim::<T, N>::STORED_SIZE
        + S::Work::STORED_SIZE
        + Progress::<T>::STORED_SIZE
        + Stance::SIZE
        + Sample::<T>::SIZE;

    fn reset(&mut self, space: &Space<T, N>, seed: u64) {
        self.walker = Walker::EMPTY;
        (self.walker.random, self.walker.learning) = (Random::new(seed), true);
        self.walker.position = space.locate(&space.start());
        self.walker.set_reach(T::ONE);
        self.strategy.reset(space.dimension());
        self.abandon();
    }

    fn hear(
        &mut self,
        experiment: &Experiment<'_, T, N, R, L>,
        situation: &Situation<'_, T, N, L>,
    ) {
        let Situation { space, noise, .. } = *situation;
        if experiment.ticket.asker != Asker::Line {
            return;
        }
        let seen = experiment.readings.map(|readings| readings.value);
        self.stance = match self.take_trial(seen, space, noise) {
            None | Some(Round::Roaming) => return,
            Some(_)
                if noise > T::ZERO && self.progress.idle_rounds > 0 && !situation.is_tracking =>
            {
                self.hold_back(situation.answer, space);
                Stance::Doubtful
            }
            Some(_) if !situation.is_exact || situation.is_tracking || self.has_stalled() => {
                Stance::Doubtful
            }
            Some(round) if self.progress.wants_check(round) => Stance::Doubtful,
            Some(_) => Stance::Paused,
        };
    }

    fn stance(&self) -> Stance {
        self.stance
    }

    fn aim(&mut self, situation: &Situation<'_, T, N, L>, point: &mut [T; N]) -> Ticket<T> {
        self.place_trial(situation.space, situation.noise, point);
        Ticket { gain: self.swing(), ..Ticket::new(Asker::Line, Purpose::Line) }
    }

    fn centre(&self, space: &Space<T, N>, point: &mut [T; N]) -> Option<T> {
        space.place(&self.walker.position, point);
        self.walker.aim.is_measured.then_some(self.walker.value())
    }

    fn settle(
        &mut self,
        point: &[T; N],
        readings: &Readings<T, R, L>,
        situation: &Situation<'_, T, N, L>,
    ) {
        let (walker, noise) = (&mut self.walker, situation.noise);
        let rise = readings.value - walker.value();
        if walker.aim.is_measured && rise > walker.rounding() + noise.times(SHIFT) {
            // The optimum has moved, or a false low has pinned the search and shrunk its probes.
            walker.set_reach(walker.reach().at_least(walker.length_for(rise).at_most(T::ONE)));
            self.progress.forget_stall();
        }
        if self.is_in_a_round() {
            self.strategy.forget_work();
            self.sample = Sample::None;
        }
        self.stand_at(point, readings.value, situation.space);
        if noise > T::ZERO {
            self.progress.take_noisy_check(readings.value, noise);
        }
        self.stance = if self.has_stalled() { Stance::Stalled } else { Stance::Paused };
    }

    #[inline(never)]
    fn change(&mut self, change: Change, reach: T, space: &Space<T, N>) {
        self.abandon();
        self.walker.aim.is_measured = false;
        let keeps_metric = matches!(change, Change::Round | Change::Plant);
        self.walker.set_reach(if keeps_metric {
            reach.at_least(self.walker.reach())
        } else {
            reach
        });
        if change == Change::Goal && self.walker.learning {
            self.strategy.reset(space.dimension());
            self.walker.set_curvature(T::ZERO);
        } else if !keeps_metric {
            self.strategy.forget_metric(&mut self.walker, space.dimension());
        }
        if let Change::Basin { patience: patience @ 1.. } = change
            && self.strategy.begin_survey(patience)
        {
            self.walker.set_reach(T::count(space.dimension()).rough_sqrt().times(SURVEY_WIDTH));
        }
    }

    fn redeclare(&mut self, lineage: &Lineage<T, N>, old: usize, space: &Space<T, N>) {
        self.strategy.inherit(lineage, [old, space.dimension()]);
        self.walker.position = [T::ZERO; N];
        self.walker.aim.is_measured = false;
        self.abandon();
    }

    fn adjust(&mut self, lineage: &Lineage<T, N>, space: &Space<T, N>) {
        self.strategy.inherit(lineage, [space.dimension(); 2]);
        let Walker { position, aim, .. } = &mut self.walker;
        for vector in [&mut *position, &mut aim.direction] {
            let rates = lineage.iter().flatten().map(|&(_, rate)| rate);
            vector.iter_mut().zip(rates).for_each(|(entry, rate)| *entry *= rate);
        }
        // Into the bounds.
        space.advance(position, T::ZERO, &[T::ZERO; N]);
    }

    fn metric(&self, dimension: usize) -> Option<Matrix<T, N>> {
        self.strategy.metric(&self.walker, dimension)
    }

    fn set_metric(&mut self, metric: &Matrix<T, N>, dimension: usize) -> Result<(), MetricError> {
        self.strategy.set_metric(&mut self.walker, metric, dimension)?;
        self.abandon();
        Ok(())
    }

    fn set_learning(&mut self, learning: bool) {
        self.walker.learning = learning;
    }

    fn learns_on_demand(&self) -> bool {
        self.strategy.learns_on_demand()
    }

    fn set_learn_on_demand(&mut self, on_demand: bool) {
        self.strategy.set_learn_on_demand(on_demand);
    }

    fn write_lasting(&self, writer: &mut Writer<'_>) {
        self.walker.write(writer);
        self.strategy.parts().0.write(writer);
    }

    fn read_lasting(&mut self, reader: &mut Reader<'_>, _space: &Space<T, N>) {
        self.walker.read(reader);
        self.strategy.parts_mut().0.read(reader);
    }

    fn write_work(&self, writer: &mut Writer<'_>) {
        self.walker.aim.write(writer);
        self.strategy.parts().1.write(writer);
        self.progress.write(writer);
        self.stance.write(writer);
        self.sample.write(writer);
    }

    fn read_work(&mut self, reader: &mut Reader<'_>, _space: &Space<T, N>) {
        self.walker.aim.read(reader);
        self.strategy.parts_mut().1.read(reader);
        self.progress.read(reader);
        self.stance.read(reader);
        self.sample.read(reader);
    }

    fn clear_work(&mut self, _space: &Space<T, N>) {
        self.walker.aim = Aim::EMPTY;
        self.abandon();
    }

    fn read_legacy(&mut self, reader: &mut Reader<'_>, part: Legacy, _space: &Space<T, N>) {
        match part {
            Legacy::Walker { has_value: true } => self.walker.read_format_1(reader),
            Legacy::Walker { has_value: false } => self.walker.read(reader),
            Legacy::Learned => self.strategy.parts_mut().0.read(reader),
        }
    }
}
