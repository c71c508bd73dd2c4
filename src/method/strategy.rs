//! What a method must do. All that is not here is handled once, above it.

use core::fmt::Debug;

use super::walker::Walker;
use crate::api::error::MetricError;
use crate::math::factor::{Lineage, Matrix};
use crate::math::float::Float;
use crate::sampler::Observation;
use crate::snapshot::Stored;
use crate::space::Space;

/// What a method may know of the run. It cannot change any of it.
pub struct Context<'a, T, const N: usize, const L: usize> {
    pub space: &'a Space<T, N>,
    /// σ of a value near the centre, with that of each limit at its price; 0 if there is none.
    pub noise: T,
    pub noise_of_limits: &'a [T; L],
    /// What the last round gained.
    pub gain: T,
    /// Under noise, the rounds since the last real progress.
    pub idle_rounds: u8,
    /// The furthest that a parameter has come from its start, in steps.
    pub travel: T,
    /// No probe need move a parameter by more steps than this.
    pub horizon: T,
    /// The run has stalled, and now follows the optimum for ever.
    pub is_tracking: bool,
}

impl<T: Float, const N: usize, const L: usize> Context<'_, T, N, L> {
    pub fn is_noisy(&self) -> bool {
        self.noise > T::ZERO || self.noise_of_limits.iter().any(|&noise| noise > T::ZERO)
    }
}

/// How a round ended. Between rounds the driver checks the centre, and looks for a stall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Round<T> {
    /// It looked in every direction, so that no gain counts toward a stall.
    Thorough,
    /// It took a short cut, so that no gain proves nothing.
    Hasty,
    /// Hasty, and it ended at its only trial, which gained what was foreseen and far more than noise
    /// could. So that reading did not choose the new centre.
    Foreseen,
    /// It may have gone uphill on purpose, so that its gain means nothing.
    Roaming,
    /// It moved to a centre that is yet to be measured, by this `share` of what it saw to be right.
    /// So short a move leaves the rest of the old value true.
    Blind { share: T },
}

/// Chooses trials, in rounds, by aiming its walker. It sees only coordinates and observations, and
/// minimizes.
pub(crate) trait Strategy<T: Float, const N: usize, const R: usize, const L: usize>:
    Clone + Debug + Send + Sync
{
    /// What evaluations paid for. Its layout in a snapshot is fixed.
    type Learned: Stored;
    /// The round in progress, which a later release may lay out otherwise and begin again.
    type Work: Stored;

    const EMPTY: Self;
    /// Whether it averages noise out of its moves by itself.
    const AVERAGES: bool = false;

    /// Starts from the metric of the user's steps.
    fn reset(&mut self, dimension: usize);

    fn learns_on_demand(&self) -> bool {
        false
    }

    fn set_learn_on_demand(&mut self, _on_demand: bool) {}

    /// Abandons the round in progress.
    fn forget_work(&mut self);

    /// Also drops what outlasts a round, since it is of another run.
    fn clear_work(&mut self) {
        self.forget_work();
    }

    /// The metric has missed a way down, or the search restarts. A method that can learn another
    /// begins again.
    fn forget_metric(&mut self, _walker: &mut Walker<T, N, L>, _dimension: usize) {}

    /// Restates the metric for other declarations.
    fn inherit(&mut self, lineage: &Lineage<T, N>, dimensions: [usize; 2]);

    /// Looks for the trend beneath small minima, for a time in proportion to `patience`. False if
    /// the method cannot.
    fn begin_survey(&mut self, _patience: u8) -> bool {
        false
    }

    fn begin_round(&mut self, walker: &mut Walker<T, N, L>, context: &Context<'_, T, N, L>);

    /// Takes the trial, `None` if it failed, and either aims the next one or ends the round.
    fn tell(
        &mut self,
        seen: Option<&Observation<T, R, L>>,
        walker: &mut Walker<T, N, L>,
        context: &Context<'_, T, N, L>,
    ) -> Option<Round<T>>;

    /// The centre has been measured, between rounds.
    fn settle(&mut self, _seen: &Observation<T, R, L>, _walker: &Walker<T, N, L>) {}

    /// The last round led somewhere worse, and is undone.
    fn retreat(&mut self, _walker: &mut Walker<T, N, L>) {}

    /// How much lower the cost could be for each unit by which a limit were eased.
    fn prices(&self) -> [T; L] {
        [T::ZERO; L]
    }

    fn parts(&self) -> (&Self::Learned, &Self::Work);
    fn parts_mut(&mut self) -> (&mut Self::Learned, &mut Self::Work);
}

pub(crate) trait Kind {
    const ID: u8;
    type Strategy<T: Float, const N: usize, const R: usize, const L: usize>: Strategy<T, N, R, L>;
}

pub(crate) trait HoldsMetric: Kind {
    /// Takes a finite, symmetric matrix in coordinates. An error changes nothing.
    fn set_metric<T: Float, const N: usize, const L: usize>(
        strategy: &mut Self::Strategy<T, N, 0, L>,
        walker: &mut Walker<T, N, L>,
        metric: &Matrix<T, N>,
        dimension: usize,
    ) -> Result<(), MetricError>;
}

pub(crate) trait Learns: Kind {
    /// The estimate of the inverse Hessian, in coordinates, once there is one.
    fn metric<T: Float, const N: usize, const R: usize, const L: usize>(
        strategy: &Self::Strategy<T, N, R, L>,
        walker: &Walker<T, N, L>,
        dimension: usize,
    ) -> Option<Matrix<T, N>>;
}
