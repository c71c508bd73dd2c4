//! A method at work, as the driver sees it.

use super::strategy::{HoldsMetric, Kind, Learns};
use super::walker::{Aim, Walker};
use super::{Context, Round, Strategy};
use crate::api::error::MetricError;
use crate::math::factor::{Lineage, Matrix};
use crate::math::float::Float;
use crate::math::random::Random;
use crate::sampler::{Observation, Tally};
use crate::snapshot::{Reader, Stored, Writer};
use crate::space::Space;
use crate::tuning::space::{LONGEST_STEPS, far};

#[derive(Clone, Debug)]
pub(crate) struct Searcher<T: Float, const N: usize, M: Kind, const R: usize, const L: usize> {
    pub(super) walker: Walker<T, N, L>,
    pub(super) strategy: M::Strategy<T, N, R, L>,
}

type Learned<T, const N: usize, M, const R: usize, const L: usize> =
    <<M as Kind>::Strategy<T, N, R, L> as Strategy<T, N, R, L>>::Learned;
type Work<T, const N: usize, M, const R: usize, const L: usize> =
    <<M as Kind>::Strategy<T, N, R, L> as Strategy<T, N, R, L>>::Work;

impl<T: Float, const N: usize, M: Kind, const R: usize, const L: usize> Searcher<T, N, M, R, L> {
    pub const EMPTY: Self = Self { walker: Walker::EMPTY, strategy: Strategy::EMPTY };
    pub const AVERAGES: bool = <M::Strategy<T, N, R, L>>::AVERAGES;

    pub fn reset(&mut self, space: &Space<T, N>, seed: u64) {
        self.walker = Walker::EMPTY;
        (self.walker.random, self.walker.learning) = (Random::new(seed), true);
        self.start_over(space);
    }

    /// With the metric and the reach of the user's steps.
    pub fn start_over(&mut self, space: &Space<T, N>) {
        self.walker.set_reach(T::ONE);
        self.walker.set_curvature(T::ZERO);
        self.strategy.reset(space.dimension());
    }

    pub fn position(&self) -> &[T; N] {
        &self.walker.position
    }

    /// What was observed at the centre.
    pub fn centre(&self) -> Option<Tally<T, L>> {
        self.walker.aim.is_measured.then_some(self.walker.aim.origin)
    }

    /// The value at the last centre that was measured.
    pub fn value(&self) -> T {
        self.walker.value()
    }

    pub fn rounding(&self) -> T {
        self.walker.rounding()
    }

    pub fn reach(&self) -> T {
        self.walker.reach()
    }

    /// Whether a probe of the last round could have been shorter, and longer.
    pub fn leeway(&self) -> (bool, bool) {
        (self.walker.aim.could_shorten, self.walker.aim.could_lengthen)
    }

    pub fn prices(&self) -> [T; L] {
        self.strategy.prices()
    }

    /// Writes the free parameters of the next trial.
    pub fn place_trial(&self, space: &Space<T, N>, point: &mut [T; N]) {
        let mut trial = self.walker.position;
        space.advance(&mut trial, self.walker.aim.step, &self.walker.aim.direction);
        space.place(&trial, point);
    }

    pub fn begin_round(&mut self, context: &Context<'_, T, N, L>) {
        if !context.space.is_plain() && !context.is_noisy() {
            // At the edge of a cell even the shortest probe meets a cliff.
            context.space.centre(&mut self.walker.position);
        }
        (self.walker.aim.could_shorten, self.walker.aim.could_lengthen) = (false, false);
        self.strategy.begin_round(&mut self.walker, context);
    }

    pub fn tell(
        &mut self,
        seen: Option<&Observation<T, R, L>>,
        context: &Context<'_, T, N, L>,
    ) -> Option<Round<T>> {
        self.strategy.tell(seen, &mut self.walker, context)
    }

    /// The centre has been measured. `value` may also rest on earlier readings.
    pub fn settle(&mut self, seen: &Observation<T, R, L>, value: T) {
        self.strategy.settle(seen, &self.walker);
        self.walker.aim.origin = Tally { value, limits: seen.readings.limits };
        self.walker.aim.is_measured = true;
    }

    /// Puts the centre at `point`, which is yet to be measured.
    #[inline(never)]
    pub fn relocate(&mut self, space: &Space<T, N>, point: &[T; N]) {
        self.walker.position = space.locate(point);
        self.walker.aim.is_measured = false;
    }

    /// Moves each coordinate at random, by up to this many `steps`.
    #[inline(never)]
    pub fn hop(&mut self, space: &Space<T, N>, steps: T) {
        let Walker { position, random, aim, .. } = &mut self.walker;
        aim.direction = [T::ZERO; N];
        aim.direction.iter_mut().take(space.dimension()).for_each(|rate| *rate = random.uniform());
        space.advance(position, steps, &aim.direction);
    }

    /// Draws each coordinate that has two bounds from anywhere between them.
    pub fn draw_within_ranges(&mut self, space: &Space<T, N>) {
        for (axis, coordinate) in space.free().iter().zip(&mut self.walker.position) {
            let (low, high) = axis.range();
            if high - low < T::of(LONGEST_STEPS) {
                *coordinate = low
                    .toward(high, (T::ONE + self.walker.random.uniform()).half())
                    .within(low, high)
                    .capped(far());
            }
        }
    }

    /// Keeps only this `share` of the way from `point` to the centre.
    pub fn hold_back(&mut self, space: &Space<T, N>, point: &[T; N], share: T) {
        for (coordinate, from) in self.walker.position.iter_mut().zip(space.locate(point)) {
            if *coordinate != from {
                *coordinate = from.toward(*coordinate, share);
            }
        }
        self.walker.aim.is_measured = false;
    }

    /// Tells the method how far off the optimum may be, in steps.
    pub fn suggest_reach(&mut self, steps: T) {
        self.walker.set_reach(steps);
    }

    /// The centre has turned out to be worse by `rise`, so the probes may have shrunk too far.
    pub fn widen_for(&mut self, rise: T) {
        let reach = self.walker.length_for(rise).at_most(T::ONE);
        self.walker.set_reach(self.walker.reach().at_least(reach));
    }

    pub fn retreat(&mut self) {
        self.strategy.retreat(&mut self.walker);
    }

    pub fn forget_work(&mut self) {
        self.strategy.forget_work();
    }

    pub fn forget_metric(&mut self, space: &Space<T, N>) {
        self.strategy.forget_metric(&mut self.walker, space.dimension());
    }

    pub fn begin_survey(&mut self, patience: u8) -> bool {
        self.strategy.begin_survey(patience)
    }

    /// `dimensions` are the old one and the new.
    pub fn inherit(&mut self, lineage: &Lineage<T, N>, dimensions: [usize; 2]) {
        self.strategy.inherit(lineage, dimensions);
        self.strategy.forget_work();
    }

    pub const fn set_learning(&mut self, learning: bool) {
        self.walker.learning = learning;
    }

    pub fn learns_on_demand(&self) -> bool {
        self.strategy.learns_on_demand()
    }

    pub fn set_learn_on_demand(&mut self, on_demand: bool) {
        self.strategy.set_learn_on_demand(on_demand);
    }

    pub fn metric(&self, space: &Space<T, N>) -> Option<Matrix<T, N>>
    where
        M: Learns,
    {
        M::metric(&self.strategy, &self.walker, space.dimension())
    }

    pub const LASTING_SIZE: usize =
        Walker::<T, N, L>::STORED_SIZE + Learned::<T, N, M, R, L>::STORED_SIZE;
    pub const WORK_SIZE: usize = Aim::<T, N, L>::STORED_SIZE + Work::<T, N, M, R, L>::STORED_SIZE;

    pub fn write_lasting(&self, writer: &mut Writer<'_>) {
        self.walker.write(writer);
        self.strategy.parts().0.write(writer);
    }

    pub fn read_lasting(&mut self, reader: &mut Reader<'_>) {
        self.walker.read(reader);
        self.read_learned(reader);
    }

    /// As format 1 has it, with the value at the centre after its position.
    pub fn read_walker_of_format_1(&mut self, reader: &mut Reader<'_>) {
        self.walker.read_format_1(reader);
    }

    pub fn read_learned(&mut self, reader: &mut Reader<'_>) {
        self.strategy.parts_mut().0.read(reader);
    }

    pub fn write_work(&self, writer: &mut Writer<'_>) {
        self.walker.aim.write(writer);
        self.strategy.parts().1.write(writer);
    }

    pub fn read_work(&mut self, reader: &mut Reader<'_>) {
        self.walker.aim.read(reader);
        self.strategy.parts_mut().1.read(reader);
    }

    /// In place of a work section that cannot be read.
    pub fn clear_work(&mut self) {
        self.walker.aim = Aim::EMPTY;
        self.strategy.clear_work();
    }

    /// Puts the centre at `position`, with a metric that is restated to match.
    pub fn transplant(&mut self, position: [T; N], lineage: &Lineage<T, N>, dimension: usize) {
        self.walker.position = position;
        self.inherit(lineage, [dimension; 2]);
    }
}

impl<T: Float, const N: usize, M: HoldsMetric, const L: usize> Searcher<T, N, M, 0, L> {
    pub fn set_metric(
        &mut self,
        metric: &Matrix<T, N>,
        dimension: usize,
    ) -> Result<(), MetricError> {
        M::set_metric(&mut self.strategy, &mut self.walker, metric, dimension)
    }
}
