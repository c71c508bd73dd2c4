//! Random Pursuit: a line search along each of a series of independent random directions.

use super::directions::{Directions, draw_unit, slide};
use crate::api::error::MetricError;
use crate::math::factor::{Lineage, Matrix};
use crate::math::float::Float;
use crate::math::vector;
use crate::method::line::{LineSearch, Second, Shape, Third};
use crate::method::rounds::pace::Pace;
use crate::method::rounds::walker::Walker;
use crate::method::rounds::{Context, Round, Strategy};
use crate::snapshot::stored;
use crate::tuning::probe::{CURVATURE_SIGNAL, POINT_SPAN};
use crate::tuning::published::SPARE_LINES;

#[derive(Clone, Debug)]
pub struct Pursuit<T, D> {
    pub(super) directions: D,
    work: Work<T>,
}

#[derive(Clone, Debug)]
pub struct Work<T> {
    line: LineSearch<T>,
    /// The line only measures a curvature, and makes no move.
    gauging: bool,
    lines: u32,
    pace: Pace<T>,
}

stored!(Work<T> { line: LineSearch<T>, gauging: bool, lines: u32, pace: Pace<T> });

impl<T: Float> Work<T> {
    const EMPTY: Self =
        Self { line: LineSearch::EMPTY, gauging: false, lines: 0, pace: Pace::EMPTY };
}

impl<T: Float, D> Pursuit<T, D> {
    fn begin_line<const N: usize>(&mut self, walker: &mut Walker<T, N>, context: &Context<'_, T, N>)
    where
        D: Directions<T, N>,
    {
        let dimension = context.space.dimension();
        let work = &mut self.work;
        work.gauging =
            !work.gauging && walker.learning && self.directions.wants_curvature(dimension);
        walker.aim.direction = if work.gauging {
            walker.random.unit(dimension)
        } else {
            draw_unit(&self.directions, &mut walker.random, dimension)
        };
        if context.space.has_bounds() {
            slide(walker, context);
            vector::normalize(&mut walker.aim.direction);
        }
        let length = walker.fit_probe(context, walker.reach(), POINT_SPAN);
        walker.keep_in_sight(context);
        work.line = LineSearch::probing(walker.aim_probe(length));
    }
}

impl<T: Float, const N: usize, D: Directions<T, N>> Strategy<T, N> for Pursuit<T, D> {
    type Learned = D;
    type Work = Work<T>;

    const EMPTY: Self = Self { directions: D::EMPTY, work: Work::EMPTY };

    fn reset(&mut self, dimension: usize) {
        self.directions.reset(dimension);
        self.work = Work::EMPTY;
    }

    fn forget_work(&mut self) {
        self.work = Work::EMPTY;
    }

    fn learns_on_demand(&self) -> bool {
        self.directions.learns_on_demand()
    }

    fn set_learn_on_demand(&mut self, on_demand: bool) {
        self.directions.set_learn_on_demand(on_demand);
    }

    fn inherit(&mut self, lineage: &Lineage<T, N>, dimensions: [usize; 2]) {
        self.directions.inherit(lineage, dimensions);
    }

    fn begin_round(&mut self, walker: &mut Walker<T, N>, context: &Context<'_, T, N>) {
        self.work = Work::EMPTY;
        walker.set_reach(
            walker.reach().at_least(walker.shortest_telling(context.noise.times(CURVATURE_SIGNAL))),
        );
        self.begin_line(walker, context);
    }

    fn tell(
        &mut self,
        seen: Option<T>,
        walker: &mut Walker<T, N>,
        context: &Context<'_, T, N>,
    ) -> Option<Round> {
        let work = &mut self.work;
        let third = if work.gauging { Third::Never } else { Third::Always };
        let outcome =
            walker.tell_line(&mut work.line, seen, (Second::Mirror, third), context.noise)?;
        if let Shape::Curved(curvature) | Shape::Centred(curvature) = outcome.shape {
            if work.gauging {
                self.directions.learn(&walker.aim.direction, curvature, context.space.dimension());
            } else {
                self.directions.notice(&walker.aim.direction, curvature);
                walker.follow_curvature(curvature);
            }
        }
        if !work.gauging {
            walker.move_by(outcome.step, outcome.value, context);
            work.pace.record(&outcome, T::ONE);
            work.lines = work.lines.saturating_add(1);
            if work.lines as usize >= context.space.dimension() + SPARE_LINES {
                work.pace.adapt(walker);
                return Some(Round::Thorough);
            }
        }
        self.begin_line(walker, context);
        None
    }

    fn metric(&self, _walker: &Walker<T, N>, dimension: usize) -> Option<Matrix<T, N>> {
        self.directions.metric(dimension)
    }

    fn set_metric(
        &mut self,
        _walker: &mut Walker<T, N>,
        metric: &Matrix<T, N>,
        dimension: usize,
    ) -> Result<(), MetricError> {
        self.directions.set_metric(metric, dimension)
    }

    fn parts(&self) -> (&D, &Work<T>) {
        (&self.directions, &self.work)
    }

    fn parts_mut(&mut self) -> (&mut D, &mut Work<T>) {
        (&mut self.directions, &mut self.work)
    }
}
