//! Random Pursuit: a line search along each of a series of independent random directions.

use super::directions::{Directions, draw_unit};
use crate::math::float::Float;
use crate::method::line::{LineSearch, Second, Shape, Third};
use crate::method::pace::Pace;
use crate::method::walker::Cursor;
use crate::method::{Round, Strategy};
use crate::snapshot::stored;
use crate::space::Space;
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
    fn begin_line<const N: usize>(&mut self, cursor: &mut Cursor<T, N>, space: &Space<T, N>)
    where
        D: Directions<T, N>,
    {
        let dimension = space.dimension();
        let work = &mut self.work;
        work.gauging =
            !work.gauging && cursor.learning && self.directions.wants_curvature(dimension);
        cursor.aim.direction = if work.gauging {
            cursor.random.unit(dimension)
        } else {
            draw_unit(&self.directions, &mut cursor.random, dimension)
        };
        cursor.aim.step = cursor.fit_probe(space, cursor.reach(), POINT_SPAN);
        work.line = LineSearch::probing(cursor.aim.step);
    }
}

impl<T: Float, const N: usize, D: Directions<T, N>> Strategy<T, N> for Pursuit<T, D> {
    type Learned = D;
    type Work = Work<T>;

    const EMPTY: Self = Self { directions: D::EMPTY, work: Work::EMPTY };

    fn reset(&mut self, dimension: usize, learn_on_demand: bool) {
        self.directions.reset(dimension, learn_on_demand);
        self.work = Work::EMPTY;
    }

    fn forget_work(&mut self) {
        self.work = Work::EMPTY;
    }

    fn begin_round(&mut self, cursor: &mut Cursor<T, N>, space: &Space<T, N>) {
        self.work = Work::EMPTY;
        cursor.set_reach(cursor.reach().at_least(cursor.shortest_telling(CURVATURE_SIGNAL)));
        self.begin_line(cursor, space);
    }

    fn tell(
        &mut self,
        value: Option<T>,
        cursor: &mut Cursor<T, N>,
        space: &Space<T, N>,
    ) -> Option<Round> {
        let work = &mut self.work;
        let third = if work.gauging { Third::Never } else { Third::Always };
        let outcome = cursor.tell_line(&mut work.line, value, Second::Mirror, third)?;
        if let Shape::Curved(curvature) | Shape::Centred(curvature) = outcome.shape {
            if work.gauging {
                self.directions.learn(&cursor.aim.direction, curvature, space.dimension());
            } else {
                self.directions.notice(&cursor.aim.direction, curvature);
                cursor.follow_curvature(curvature);
            }
        }
        if !work.gauging {
            cursor.move_to(&outcome);
            work.pace.record(&outcome, T::ONE);
            work.lines = work.lines.saturating_add(1);
            if work.lines as usize >= space.dimension() + SPARE_LINES {
                work.pace.adapt(cursor);
                return Some(Round::Thorough);
            }
        }
        self.begin_line(cursor, space);
        None
    }

    fn parts(&self) -> (&D, &Work<T>) {
        (&self.directions, &self.work)
    }

    fn parts_mut(&mut self) -> (&mut D, &mut Work<T>) {
        (&mut self.directions, &mut self.work)
    }
}
