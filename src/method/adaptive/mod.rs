//! The default method. Every update acts on a factor A of the metric Σ = AAᵀ, and aims to give the
//! cost the same curvature c₀ along each column of A. Lengths are in columns.
//!
//! This file chooses the gait of each round.

mod sprint;
mod sweep;

use self::sprint::Sprint;
use self::sweep::Sweep;
use super::strategy::{HoldsMetric, Learns};
use super::{Adaptive, Round, Strategy};
use crate::cursor::Cursor;
use crate::error::MetricError;
use crate::factor::{Factor, Matrix};
use crate::float::Float;
use crate::line::LineSearch;
use crate::snapshot::{is_free_index, stored, stored_enum};
use crate::space::Space;
use crate::tuning::sprint::{GOOD_LINES, WAIT};
use crate::tuning::sweep::SCALE_RANGE;
use crate::vector;

#[derive(Clone, Debug)]
pub struct Gaits<T, const N: usize> {
    factor: Factor<T, N>,
    work: Work<T, N>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gait {
    Sweep,
    Sprint,
}

#[derive(Clone, Debug)]
pub struct Work<T, const N: usize> {
    gait: Gait,
    track: Track<T, N>,
    sweep: Sweep<T>,
    sprint: Sprint<T>,
    /// Sweeps since the last sprint, and how many the next one waits for.
    sweeps: u8,
    wait: u8,
}

/// The state that the gaits take turns to use.
#[derive(Clone, Debug)]
struct Track<T, const N: usize> {
    line: LineSearch<T>,
    /// The column being searched; one past the last for the line that ends the round.
    column: u16,
    /// Lengths along the columns, in this round and the last: moves in a sweep, slopes in a sprint.
    current: [T; N],
    previous: [T; N],
}

/// All that a gait works on.
struct Field<'a, T, const N: usize> {
    factor: &'a mut Factor<T, N>,
    track: &'a mut Track<T, N>,
    cursor: &'a mut Cursor<T, N>,
    space: &'a Space<T, N>,
}

stored_enum!(Gait, size 1, else Self::Sweep, { 0 => Sweep, 1 => Sprint });
stored!(Track<T, N> {
    line: LineSearch<T>,
    column: u16 => is_free_index,
    current: [T; N],
    previous: [T; N],
});
stored!(Work<T, N> {
    gait: Gait,
    track: Track<T, N>,
    sweep: Sweep<T>,
    sprint: Sprint<T>,
    sweeps: u8,
    wait: u8,
});

impl<T: Float, const N: usize> Work<T, N> {
    const EMPTY: Self = Self {
        gait: Gait::Sweep,
        track: Track {
            line: LineSearch::EMPTY,
            column: 0,
            current: [T::ZERO; N],
            previous: [T::ZERO; N],
        },
        sweep: Sweep::EMPTY,
        sprint: Sprint::EMPTY,
        sweeps: 0,
        wait: 0,
    };
}

impl<T: Float, const N: usize> Field<'_, T, N> {
    fn column(&self) -> usize {
        self.track.column.into()
    }

    fn is_on_column(&self) -> bool {
        self.column() < self.space.dimension()
    }

    fn aim_along_column(&mut self) {
        let column = self.factor.column(self.column());
        // An assignment could overlap, and would link in 1.5 KB of `memmove`.
        self.cursor.aim.direction.copy_from_slice(column);
    }

    fn begin_line(&mut self, line: LineSearch<T>) {
        self.cursor.aim.step = line.step();
        self.track.line = line;
    }

    fn forget_lengths(&mut self) {
        self.track.current = [T::ZERO; N];
        self.track.previous = [T::ZERO; N];
    }

    /// Lengthens every column by `scale`, and restates all that is measured in columns.
    fn rescale(&mut self, scale: T) {
        self.factor.scale(scale);
        vector::scale(&mut self.track.current, T::ONE / scale);
        vector::scale(&mut self.track.previous, T::ONE / scale);
        self.cursor.set_reach(self.cursor.reach() / scale);
        if let Some(curvature) = self.cursor.curvature() {
            self.cursor.set_curvature(curvature * scale * scale);
        }
    }

    fn keep_in_range(&mut self) {
        let size = self.factor.largest_entry();
        if size < T::TINY {
            self.factor.set_identity(self.space.dimension());
        } else if size > T::of(SCALE_RANGE) || size < T::of(1.0 / SCALE_RANGE) {
            self.rescale(T::ONE / size);
        }
    }
}

impl<T: Float, const N: usize> Strategy<T, N> for Gaits<T, N> {
    type Learned = Factor<T, N>;
    type Work = Work<T, N>;

    const EMPTY: Self = Self { factor: Factor::EMPTY, work: Work::EMPTY };

    fn reset(&mut self, dimension: usize, _learn_on_demand: bool) {
        self.factor.set_identity(dimension);
        self.forget_work();
    }

    fn forget_work(&mut self) {
        self.work = Work::EMPTY;
    }

    fn forget_metric(&mut self, cursor: &Cursor<T, N>, dimension: usize) {
        if cursor.learning {
            self.factor.set_identity(dimension);
        }
        self.forget_work();
    }

    fn restart(&mut self, cursor: &Cursor<T, N>, dimension: usize) {
        self.forget_metric(cursor, dimension);
    }

    fn begin_round(&mut self, cursor: &mut Cursor<T, N>, space: &Space<T, N>) {
        let Self { factor, work } = self;
        let field = &mut Field { factor, track: &mut work.track, cursor, space };
        field.keep_in_range();
        field.track.column = 0;
        let may_sprint = Sprint::is_possible(field) && !work.sweep.is_first();
        if work.gait == Gait::Sweep && may_sprint && work.sweeps >= work.wait {
            work.gait = Gait::Sprint;
            work.sprint.enter(field);
        } else if work.gait == Gait::Sprint && !(may_sprint && work.sprint.is_going()) {
            let paid = work.sprint.good_lines() >= GOOD_LINES;
            work.wait = if paid { WAIT } else { work.wait.saturating_mul(2).max(WAIT) };
            (work.gait, work.sweeps) = (Gait::Sweep, 0);
            work.sprint.leave(field);
        }
        match work.gait {
            Gait::Sweep => {
                work.sweeps = work.sweeps.saturating_add(1);
                work.sweep.begin_round(field);
            }
            Gait::Sprint => work.sprint.begin_round(field),
        }
    }

    #[inline(never)] // Frees its stack before the next round begins.
    fn tell(
        &mut self,
        value: Option<T>,
        cursor: &mut Cursor<T, N>,
        space: &Space<T, N>,
    ) -> Option<Round> {
        let Self { factor, work } = self;
        let field = &mut Field { factor, track: &mut work.track, cursor, space };
        match work.gait {
            Gait::Sweep => work.sweep.tell(value, field),
            Gait::Sprint => work.sprint.tell(value, field),
        }
    }

    fn parts(&self) -> (&Self::Learned, &Self::Work) {
        (&self.factor, &self.work)
    }

    fn parts_mut(&mut self) -> (&mut Self::Learned, &mut Self::Work) {
        (&mut self.factor, &mut self.work)
    }
}

impl HoldsMetric for Adaptive {
    fn set_metric<T: Float, const N: usize>(
        gaits: &mut Gaits<T, N>,
        cursor: &mut Cursor<T, N>,
        metric: &Matrix<T, N>,
        dimension: usize,
    ) -> Result<(), MetricError> {
        let size = gaits.factor.set_shape(metric, dimension)?;
        cursor.set_curvature(T::ONE / size / size);
        Ok(())
    }
}

impl Learns for Adaptive {
    fn metric<T: Float, const N: usize>(
        gaits: &Gaits<T, N>,
        cursor: &Cursor<T, N>,
        _dimension: usize,
    ) -> Option<Matrix<T, N>> {
        Some(gaits.factor.metric(T::ONE / cursor.curvature()?))
    }
}
