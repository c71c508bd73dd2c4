//! Lines in a learned metric, with no memory. Every update acts on a factor A of the metric Σ = AAᵀ,
//! and aims to give the cost the same curvature c₀ along each column of A. Lengths are in columns.
//!
//! This file passes each call to the gait of the round.

mod basis;
mod field;
mod gait;
mod newton;
mod pairs;
mod projection;
mod sprint;
mod survey;
mod sweep;

use self::basis::{Basis, Riders};
use self::field::{Field, Track};
use self::gait::{Gait, Rota};
use self::sprint::Sprint;
use self::survey::Survey;
use self::sweep::Sweep;
use super::rounds::walker::Walker;
use super::rounds::{Context, Round, Strategy};
use crate::api::error::MetricError;
use crate::math::factor::{Factor, Lineage, Matrix};
use crate::math::float::Float;
use crate::snapshot::stored;

#[derive(Clone, Debug)]
pub struct Gaits<T, const N: usize> {
    pub factor: Factor<T, N>,
    work: Work<T, N>,
}

#[derive(Clone, Debug)]
pub struct Work<T, const N: usize> {
    gait: Gait<T>,
    rota: Rota,
    track: Track<T, N>,
    riders: Riders<T, N>,
}

stored!(Work<T; N> { gait: Gait<T>, rota: Rota, track: Track<T, N>, riders: Riders<T, N> });

impl<T: Float, const N: usize> Work<T, N> {
    const EMPTY: Self = Self {
        gait: Gait::Standing,
        rota: Rota::EMPTY,
        track: Track::EMPTY,
        riders: Riders::EMPTY,
    };
}

impl<T: Float, const N: usize> Gaits<T, N> {
    /// Makes the next round a sweep.
    pub fn sweep_next(&mut self) {
        (self.work.gait, self.work.rota) = (Gait::Sweep(Sweep::LATER), Rota::AFTER_A_SWEEP);
    }
}

/// Lends a gait all that it works on.
macro_rules! field {
    ($gaits:ident, $walker:ident, $context:ident) => {
        &mut Field {
            basis: Basis {
                factor: &mut $gaits.factor,
                riders: &mut $gaits.work.riders,
                dimension: $context.space.dimension(),
            },
            track: &mut $gaits.work.track,
            walker: $walker,
            context: $context,
        }
    };
}

impl<T: Float, const N: usize> Strategy<T, N> for Gaits<T, N> {
    type Learned = Factor<T, N>;
    type Work = Work<T, N>;

    const EMPTY: Self = Self { factor: Factor::EMPTY, work: Work::EMPTY };

    fn reset(&mut self, dimension: usize) {
        self.factor.set_identity(dimension);
        self.forget_work();
    }

    #[inline(never)]
    fn forget_work(&mut self) {
        self.work = Work::EMPTY;
    }

    fn forget_metric(&mut self, walker: &mut Walker<T, N>, dimension: usize) {
        if walker.learning {
            self.factor.set_identity(dimension);
            walker.set_curvature(T::ZERO);
        }
    }

    fn inherit(&mut self, lineage: &Lineage<T, N>, [old, new]: [usize; 2]) {
        self.factor.inherit(lineage, old, new);
    }

    fn begin_survey(&mut self, patience: u8) -> bool {
        self.work.gait = Gait::Survey(Survey { patience });
        true
    }

    fn begin_round(&mut self, walker: &mut Walker<T, N>, context: &Context<'_, T, N>) {
        let field = field!(self, walker, context);
        field.keep_in_range();
        self.work.gait = self.work.gait.choose(&mut self.work.rota, field);
        match &mut self.work.gait {
            Gait::Sweep(sweep) => sweep.begin_round(field),
            Gait::Survey(_) => Survey::begin_round(field),
            _ => Sprint::begin_round(field),
        }
    }

    #[inline(never)] // Frees its stack before the next round begins.
    fn tell(
        &mut self,
        seen: Option<T>,
        walker: &mut Walker<T, N>,
        context: &Context<'_, T, N>,
    ) -> Option<Round> {
        let field = field!(self, walker, context);
        match &mut self.work.gait {
            Gait::Sweep(sweep) => sweep.tell(seen, field),
            Gait::Sprint(sprint) => sprint.tell(seen, field),
            Gait::Survey(survey) => survey.tell(seen, field),
            Gait::Standing => Some(Round::Hasty),
        }
    }

    fn metric(&self, walker: &Walker<T, N>, _dimension: usize) -> Option<Matrix<T, N>> {
        Some(self.factor.metric(T::ONE / walker.curvature()?))
    }

    fn set_metric(
        &mut self,
        walker: &mut Walker<T, N>,
        metric: &Matrix<T, N>,
        dimension: usize,
    ) -> Result<(), MetricError> {
        let size =
            self.factor.set_shape(metric, dimension).ok_or(MetricError::NotPositiveDefinite)?;
        walker.set_curvature(T::ONE / size / size);
        Ok(())
    }

    fn parts(&self) -> (&Self::Learned, &Self::Work) {
        (&self.factor, &self.work)
    }

    fn parts_mut(&mut self) -> (&mut Self::Learned, &mut Self::Work) {
        (&mut self.factor, &mut self.work)
    }
}
