//! The default method. Every update acts on a factor A of the metric Σ = AAᵀ, and aims to give the
//! cost the same curvature c₀ along each column of A. Lengths are in columns.
//!
//! This file chooses the gait of each round.

mod field;
mod sprint;
mod survey;
mod sweep;

use self::field::{Field, Track};
use self::sprint::Sprint;
use self::survey::Survey;
use self::sweep::Sweep;
use super::strategy::{HoldsMetric, Learns};
use super::{Adaptive, Round, Strategy};
use crate::cursor::Cursor;
use crate::error::MetricError;
use crate::factor::{Factor, Matrix};
use crate::float::Float;
use crate::snapshot::{stored, stored_enum};
use crate::space::Space;
use crate::tuning::sprint::{GOOD_LINES, WAIT};

#[derive(Clone, Debug)]
pub struct Gaits<T, const N: usize> {
    factor: Factor<T, N>,
    work: Work<T, N>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gait {
    Sweep,
    Sprint,
    Survey,
}

#[derive(Clone, Debug)]
pub struct Work<T, const N: usize> {
    gait: Gait,
    track: Track<T, N>,
    sweep: Sweep<T>,
    sprint: Sprint<T>,
    survey: Survey,
    /// Sweeps since the last sprint, and how many the next one waits for.
    sweeps: u8,
    wait: u8,
}

stored_enum!(Gait, size 1, else Self::Sweep, { 0 => Sweep, 1 => Sprint, 2 => Survey });
stored!(Work<T, N> {
    gait: Gait,
    track: Track<T, N>,
    sweep: Sweep<T>,
    sprint: Sprint<T>,
    survey: Survey,
    sweeps: u8,
    wait: u8,
});

impl<T: Float, const N: usize> Work<T, N> {
    const EMPTY: Self = Self {
        gait: Gait::Sweep,
        track: Track::EMPTY,
        sweep: Sweep::EMPTY,
        sprint: Sprint::EMPTY,
        survey: Survey::OVER,
        sweeps: 0,
        wait: 0,
    };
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

    fn begin_survey(&mut self, patience: u8) -> bool {
        (self.work.gait, self.work.survey) = (Gait::Survey, Survey::new(patience));
        true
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
            field.forget_lengths();
        } else if work.gait == Gait::Survey && !work.survey.is_going() {
            work.gait = Gait::Sweep;
            field.forget_lengths();
        }
        match work.gait {
            Gait::Sweep => {
                work.sweeps = work.sweeps.saturating_add(1);
                work.sweep.begin_round(field);
            }
            Gait::Sprint => work.sprint.begin_round(field),
            Gait::Survey => work.survey.begin_round(field),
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
            Gait::Survey => work.survey.tell(value, field),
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
