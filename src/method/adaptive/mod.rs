//! The default method. Every update acts on a factor A of the metric Σ = AAᵀ, and aims to give the
//! cost the same curvature c₀ along each column of A. Lengths are in columns.
//!
//! This file chooses the gait of each round.

mod field;
mod gait;
mod sprint;
mod survey;
mod sweep;

use self::field::{Field, Track};
use self::gait::Gait;
use self::sprint::Sprint;
use self::survey::Survey;
use self::sweep::Sweep;
use super::strategy::{HoldsMetric, Learns};
use super::{Adaptive, Round, Strategy};
use crate::api::error::MetricError;
use crate::math::factor::{Factor, Matrix};
use crate::math::float::Float;
use crate::method::walker::Cursor;
use crate::snapshot::stored;
use crate::space::Space;
use crate::tuning::sprint::WAIT;

#[derive(Clone, Debug)]
pub struct Gaits<T, const N: usize> {
    factor: Factor<T, N>,
    work: Work<T, N>,
}

#[derive(Clone, Debug)]
pub struct Work<T, const N: usize> {
    gait: Gait<T>,
    track: Track<T, N>,
    /// Sweeps since the last sprint, and how many the next one waits for.
    sweeps: u8,
    wait: u8,
}

stored!(Work<T, N> { gait: Gait<T>, track: Track<T, N>, sweeps: u8, wait: u8 });

impl<T: Float, const N: usize> Work<T, N> {
    const EMPTY: Self =
        Self { gait: Gait::Sweep(Sweep::FIRST), track: Track::EMPTY, sweeps: 0, wait: 0 };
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

    fn forget_metric(&mut self, cursor: &mut Cursor<T, N>, dimension: usize) {
        if cursor.learning {
            self.factor.set_identity(dimension);
            cursor.set_curvature(T::ZERO);
        }
        self.forget_work();
    }

    fn begin_survey(&mut self, patience: u8) -> bool {
        self.work.gait = Gait::Survey(Survey::new(patience));
        true
    }

    fn begin_round(&mut self, cursor: &mut Cursor<T, N>, space: &Space<T, N>) {
        let Self { factor, work } = self;
        let field = &mut Field { factor, track: &mut work.track, cursor, space };
        field.keep_in_range();
        field.track.column = 0;
        let may_sprint = Sprint::is_possible(field);
        match &work.gait {
            Gait::Sweep(sweep) if may_sprint && !sweep.is_first() && work.sweeps >= work.wait => {
                work.gait = Gait::Sprint(Sprint::enter(field));
            }
            Gait::Sprint(sprint) if !(may_sprint && sprint.is_going()) => {
                work.wait =
                    if sprint.has_paid() { WAIT } else { work.wait.saturating_mul(2).max(WAIT) };
                (work.gait, work.sweeps) = (Gait::Sweep(Sweep::LATER), 0);
                field.forget_lengths();
            }
            Gait::Survey(survey) if !survey.is_going() => {
                work.gait = Gait::Sweep(Sweep::FIRST);
                field.forget_lengths();
            }
            _ => {}
        }
        match &mut work.gait {
            Gait::Sweep(sweep) => {
                work.sweeps = work.sweeps.saturating_add(1);
                sweep.begin_round(field);
            }
            Gait::Sprint(_) => sprint::begin_round(field),
            Gait::Survey(_) => survey::begin_round(field),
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
        match &mut work.gait {
            Gait::Sweep(sweep) => sweep.tell(value, field),
            Gait::Sprint(sprint) => sprint.tell(value, field),
            Gait::Survey(survey) => survey.tell(value, field),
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
