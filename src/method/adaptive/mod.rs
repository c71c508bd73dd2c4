//! The default method. Every update acts on a factor A of the metric Σ = AAᵀ, and aims to give the
//! cost the same curvature c₀ along each column of A. Lengths are in columns.
//!
//! This file passes each call to the gait of the round.

mod basis;
mod field;
mod fit;
mod gait;
mod guard;
mod handover;
mod metric;
mod newton;
mod probes;
mod projection;
mod sprint;
mod stencil;
mod survey;
mod sweep;

use self::basis::{Basis, Riders};
use self::field::{Field, Track};
use self::fit::Model;
use self::gait::{Gait, Rota};
use self::sprint::Sprint;
use self::survey::Survey;
use super::walker::Walker;
use super::{Context, Round, Strategy};
use crate::math::factor::{Factor, Lineage};
use crate::math::float::Float;
use crate::sampler::Observation;
use crate::snapshot::stored;

#[derive(Clone, Debug)]
pub struct Gaits<T, const N: usize, const R: usize, const L: usize> {
    learned: Learned<T, N, R>,
    work: Work<T, N, L>,
}

#[derive(Clone, Debug)]
pub struct Learned<T, const N: usize, const R: usize> {
    /// While a fit is under way, this is the covariance of the model's slopes instead.
    factor: Factor<T, N>,
    model: Model<T, N, R>,
}

#[derive(Clone, Debug)]
pub struct Work<T, const N: usize, const L: usize> {
    gait: Gait<T>,
    rota: Rota,
    track: Track<T, N, L>,
    riders: Riders<T, N, L>,
}

stored!(Learned<T; N, R> { factor: Factor<T, N>, model: Model<T, N, R> });
stored!(Work<T; N, L> { gait: Gait<T>, rota: Rota, track: Track<T, N, L>, riders: Riders<T, N, L> });

impl<T: Float, const N: usize, const L: usize> Work<T, N, L> {
    const EMPTY: Self = Self {
        gait: Gait::Standing,
        rota: Rota::EMPTY,
        track: Track::EMPTY,
        riders: Riders::EMPTY,
    };
}

/// Lends a gait all that it works on.
macro_rules! field {
    ($gaits:ident, $walker:ident, $context:ident) => {
        &mut Field {
            basis: Basis {
                factor: &mut $gaits.learned.factor,
                riders: &mut $gaits.work.riders,
                dimension: $context.space.dimension(),
            },
            track: &mut $gaits.work.track,
            walker: $walker,
            context: $context,
        }
    };
}

impl<T: Float, const N: usize, const R: usize, const L: usize> Strategy<T, N, R, L>
    for Gaits<T, N, R, L>
{
    type Learned = Learned<T, N, R>;
    type Work = Work<T, N, L>;

    const EMPTY: Self =
        Self { learned: Learned { factor: Factor::EMPTY, model: Model::EMPTY }, work: Work::EMPTY };
    const AVERAGES: bool = true;

    fn reset(&mut self, dimension: usize) {
        self.learned.factor.set_identity(dimension);
        self.learned.model.clear();
        self.work = Work::EMPTY;
    }

    #[inline(never)]
    fn forget_work(&mut self) {
        // The limits' prices are the user's to read.
        let guards = self.work.track.guards;
        self.work = Work::EMPTY;
        self.work.track.guards = guards;
    }

    fn clear_work(&mut self) {
        self.work.track.guards = Track::<T, N, L>::EMPTY.guards;
        self.forget_work();
    }

    fn forget_metric(&mut self, walker: &mut Walker<T, N, L>, dimension: usize) {
        if walker.learning {
            self.learned.factor.set_identity(dimension);
            self.learned.model.clear();
            walker.set_curvature(T::ZERO);
        }
        self.forget_work();
    }

    fn inherit(&mut self, lineage: &Lineage<T, N>, [old, new]: [usize; 2]) {
        self.learned.factor.inherit(lineage, old, new);
        self.learned.model.inherit(lineage);
    }

    fn begin_survey(&mut self, patience: u8) -> bool {
        // Planes and limits know nothing of a trend beneath ripples.
        if R == 0 && L == 0 {
            self.work.gait = Gait::Survey(Survey { patience });
        }
        R == 0 && L == 0
    }

    fn begin_round(&mut self, walker: &mut Walker<T, N, L>, context: &Context<'_, T, N, L>) {
        if R > 0 && self.drive_fit(None, walker, context).is_none() && self.is_fitting() {
            return;
        }
        let field = field!(self, walker, context);
        let scale = field.keep_in_range();
        if let Gait::Stencil(stencil) = &mut self.work.gait {
            stencil.rescale(scale);
        }
        self.work.gait = self.work.gait.choose(&mut self.work.rota, field);
        match &mut self.work.gait {
            Gait::Sweep(sweep) => sweep.begin_round(field),
            Gait::Stencil(stencil) => stencil.begin_round(field),
            Gait::Survey(_) if R == 0 && L == 0 => Survey::begin_round(field),
            _ => Sprint::begin_round(field),
        }
    }

    #[inline(never)] // Frees its stack before the next round begins.
    fn tell(
        &mut self,
        seen: Option<&Observation<T, R, L>>,
        walker: &mut Walker<T, N, L>,
        context: &Context<'_, T, N, L>,
    ) -> Option<Round<T>> {
        if R > 0 && self.is_fitting() {
            return self.drive_fit(Some(seen), walker, context);
        }
        let field = field!(self, walker, context);
        let tally = seen.map(|seen| seen.readings.tally());
        match &mut self.work.gait {
            Gait::Sweep(sweep) => sweep.tell(tally.as_ref(), field),
            Gait::Sprint(sprint) => sprint.tell(tally.as_ref(), field),
            Gait::Stencil(stencil) => stencil.tell(tally.as_ref(), field),
            Gait::Survey(survey) if R == 0 && L == 0 => survey.tell(tally.as_ref(), field),
            _ => Some(Round::Hasty),
        }
    }

    fn settle(&mut self, seen: &Observation<T, R, L>, walker: &Walker<T, N, L>) {
        if R > 0 {
            self.settle_fit(seen, walker);
        }
    }

    fn retreat(&mut self, walker: &mut Walker<T, N, L>) {
        match &mut self.work.gait {
            Gait::Stencil(stencil) => stencil.retreat(),
            _ => walker.set_reach(walker.reach().half()),
        }
        // A fit keeps other things there.
        if !(R > 0 && self.is_fitting()) {
            self.work.riders.forget_moves();
        }
    }

    fn prices(&self) -> [T; L] {
        self.work.track.guards.map(|guard| guard.price)
    }

    fn parts(&self) -> (&Self::Learned, &Self::Work) {
        (&self.learned, &self.work)
    }

    fn parts_mut(&mut self) -> (&mut Self::Learned, &mut Self::Work) {
        (&mut self.learned, &mut self.work)
    }
}
