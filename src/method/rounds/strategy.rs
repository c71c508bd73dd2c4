//! What a method without a memory must do. All that is not here is handled once, above it.

use core::fmt::Debug;

use super::walker::Walker;
use crate::api::error::MetricError;
use crate::math::factor::{Lineage, Matrix};
use crate::math::float::Float;
use crate::snapshot::Stored;
use crate::space::Space;

/// What a method may know of the run. It cannot change any of it.
pub struct Context<'a, T, const N: usize> {
    pub space: &'a Space<T, N>,
    /// σ of a value near the centre; 0 if there is none.
    pub noise: T,
    /// What the last round gained.
    pub gain: T,
    /// The furthest that a parameter has come from its start, in steps.
    pub travel: T,
    /// No probe need move a parameter by more steps than this.
    pub horizon: T,
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Round {
    /// It looked in every direction, so that no gain counts toward a stall.
    Thorough,
    /// It took a short cut, so that no gain proves nothing.
    Hasty,
    /// It may have gone uphill on purpose, so that its gain means nothing.
    Roaming,
}

/// Chooses trials, in rounds, by aiming its walker. It sees only coordinates and observations, and
/// minimizes.
pub(crate) trait Strategy<T: Float, const N: usize>: Clone + Debug + Send + Sync {
    /// What evaluations paid for. Its layout in a snapshot is fixed.
    type Learned: Stored;
    /// The round in progress, which a later release may lay out otherwise and begin again.
    type Work: Stored;

    const EMPTY: Self;

    /// Starts from the metric of the user's steps.
    fn reset(&mut self, dimension: usize);

    fn learns_on_demand(&self) -> bool {
        false
    }

    fn set_learn_on_demand(&mut self, _on_demand: bool) {}

    /// Abandons the round in progress.
    fn forget_work(&mut self);

    /// The metric has missed a way down, or the search restarts. A method that can learn another
    /// begins again.
    fn forget_metric(&mut self, _walker: &mut Walker<T, N>, _dimension: usize) {}

    /// Restates the metric for other declarations.
    fn inherit(&mut self, lineage: &Lineage<T, N>, dimensions: [usize; 2]);

    /// Looks for the trend beneath small minima, for a time in proportion to `patience`. False if
    /// the method cannot.
    fn begin_survey(&mut self, _patience: u8) -> bool {
        false
    }

    fn begin_round(&mut self, walker: &mut Walker<T, N>, context: &Context<'_, T, N>);

    /// Takes the trial, `None` if it failed, and either aims the next one or ends the round.
    fn tell(
        &mut self,
        seen: Option<T>,
        walker: &mut Walker<T, N>,
        context: &Context<'_, T, N>,
    ) -> Option<Round>;

    /// The estimate of the inverse Hessian, in coordinates, once there is one.
    fn metric(&self, _walker: &Walker<T, N>, _dimension: usize) -> Option<Matrix<T, N>> {
        None
    }

    /// Takes a finite, symmetric matrix in coordinates. An error changes nothing.
    fn set_metric(
        &mut self,
        _walker: &mut Walker<T, N>,
        _metric: &Matrix<T, N>,
        _dimension: usize,
    ) -> Result<(), MetricError> {
        Ok(())
    }

    fn parts(&self) -> (&Self::Learned, &Self::Work);
    fn parts_mut(&mut self) -> (&mut Self::Learned, &mut Self::Work);
}
