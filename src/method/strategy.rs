//! What a method must do. All that is not here is handled once, above it.

use core::fmt::Debug;

use crate::api::error::MetricError;
use crate::math::factor::Matrix;
use crate::math::float::Float;
use crate::method::walker::Cursor;
use crate::snapshot::Stored;
use crate::space::Space;

/// How a round ended. Between rounds the search checks for noise and for a stall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Round {
    /// It looked in every direction, so that no gain counts toward a stall.
    Thorough,
    /// It took a short cut, so that no gain proves nothing.
    Hasty,
    /// It may have gone uphill on purpose, so that its gain means nothing.
    Roaming,
}

/// Chooses trials, in rounds, by setting the cursor's aim. It sees only coordinates, and minimizes.
pub(crate) trait Strategy<T: Float, const N: usize>: Clone + Debug + Send + Sync {
    /// What evaluations paid for. Its layout in a snapshot is fixed.
    type Learned: Stored;
    /// The round in progress, which a later release may lay out otherwise and begin again.
    type Work: Stored;

    const EMPTY: Self;

    /// Starts from the metric of the user's steps.
    fn reset(&mut self, dimension: usize, learn_on_demand: bool);

    /// Abandons the round in progress.
    fn forget_work(&mut self);

    /// The metric has missed a way down, or the search restarts. A method that can learn another
    /// begins again.
    fn forget_metric(&mut self, _cursor: &mut Cursor<T, N>, _dimension: usize) {}

    /// Looks for the trend beneath small minima, for a time in proportion to `patience`. False if
    /// the method cannot.
    fn begin_survey(&mut self, _patience: u8) -> bool {
        false
    }

    fn begin_round(&mut self, cursor: &mut Cursor<T, N>, space: &Space<T, N>);

    /// Takes the value of the trial, and either aims the next one or ends the round.
    fn tell(
        &mut self,
        value: Option<T>,
        cursor: &mut Cursor<T, N>,
        space: &Space<T, N>,
    ) -> Option<Round>;

    fn parts(&self) -> (&Self::Learned, &Self::Work);
    fn parts_mut(&mut self) -> (&mut Self::Learned, &mut Self::Work);
}

pub(crate) trait Kind {
    const ID: u8;
    type Strategy<T: Float, const N: usize>: Strategy<T, N>;
}

pub(crate) trait HoldsMetric: Kind {
    /// Takes a finite, symmetric matrix in coordinates. An error changes nothing.
    fn set_metric<T: Float, const N: usize>(
        strategy: &mut Self::Strategy<T, N>,
        cursor: &mut Cursor<T, N>,
        metric: &Matrix<T, N>,
        dimension: usize,
    ) -> Result<(), MetricError>;
}

pub(crate) trait Learns: Kind {
    /// The estimate of the inverse Hessian, in coordinates, once there is one.
    fn metric<T: Float, const N: usize>(
        strategy: &Self::Strategy<T, N>,
        cursor: &Cursor<T, N>,
        dimension: usize,
    ) -> Option<Matrix<T, N>>;
}
