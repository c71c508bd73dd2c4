//! Why a call was refused. A refused call changes nothing.

use core::error::Error;

described! {
    /// A [`Config`](crate::Config) that cannot be run.
    pub enum ConfigError: Error {
        /// One parameter is declared wrongly.
        #[non_exhaustive]
        Param { index: usize, problem: ParamProblem } = "parameter {index}: {problem}",
        InvalidTarget = "the target is not finite",
        InvalidNoise = "the noise hint is negative or not finite",
        /// [`maximize`](crate::Config::maximize) with residuals, which can only be minimized.
        MaximizeWithResiduals = "residuals cannot be maximized",
        InvalidTolerance = "the tolerance is negative or not finite",
        /// More readings are [used](crate::Config::used_readings) than there is room for.
        TooManyReadings = "more residuals or limits are used than declared",
        /// A [`Duel`](crate::Duel) has no cost.
        DuelWithTarget = "a duel takes no target",
        DuelWithNoise = "a duel takes no noise hint",
        DuelWithTolerance = "a duel takes no tolerance",
        DuelWithMaximize = "a duel has no cost to maximize",
        DuelWithRestart = "a duel cannot restart",
    }

    /// What is wrong with a [`Param`](crate::Param).
    pub enum ParamProblem {
        StartNotFinite = "the start is not finite",
        StartOutOfBounds = "the start is outside the bounds",
        StartOffGrid = "the start is not a multiple of the resolution",
        InvalidStep = "the step is not positive and finite",
        InvalidBounds = "a bound is NaN, or the lower bound is above the upper",
        LogScaleReachesZero = "a log scale needs a positive start and lower bound",
        InvalidResolution = "the resolution is not positive and finite",
        InvalidMaxMove = "the move cap is not positive",
        MaxMoveTooSmall = "the move cap is below the resolution or the float's precision",
        /// A [`Duel`](crate::Duel) jumps between two settings, so it takes no move cap.
        MaxMoveInDuel = "a duel takes no move cap",
    }

    /// A reply that [`tell_for`](crate::Optimizer::tell_for) refused.
    pub enum ReplyError: Error {
        /// No open query has this id: the reply is late or repeated, or the query was withdrawn.
        Stale = "the reply is late or repeated: its query is not open",
        Done = "the run is done, so no query is open",
    }

    /// A point that [`tell_at`](crate::Optimizer::tell_at) refused.
    pub enum PointError: Error {
        #[non_exhaustive]
        NotFinite { index: usize } = "parameter {index} is not finite",
        /// A parameter is outside its bounds, off its log scale, or not at its fixed value.
        #[non_exhaustive]
        OutOfBounds { index: usize } = "parameter {index} is outside its bounds",
        #[non_exhaustive]
        OffGrid { index: usize } = "parameter {index} is not a multiple of its resolution",
        /// The optimizer is empty: [`reset`](crate::Optimizer::reset) it first.
        NotConfigured = "the optimizer has no configuration yet",
    }

    /// A matrix that [`set_metric`](crate::Optimizer::set_metric) refused.
    pub enum MetricError: Error {
        /// An entry is NaN or infinite, or overflows when measured in steps.
        NotFinite = "the metric is not finite",
        /// The matrix differs from its transpose by more than rounding.
        NotSymmetric = "the metric is not symmetric",
        /// The matrix is singular or indefinite, to the precision of the float type.
        NotPositiveDefinite = "the metric is not positive definite",
    }

    /// Why [`save`](crate::Optimizer::save) or [`restore`](crate::Optimizer::restore) failed.
    pub enum SnapshotError: Error {
        /// The buffer to save into is under [`SNAPSHOT_SIZE`](crate::Optimizer::SNAPSHOT_SIZE).
        BufferTooSmall = "the buffer is too small for a snapshot",
        /// The optimizer is empty: [`reset`](crate::Optimizer::reset) it first.
        NotConfigured = "the optimizer has no configuration yet",
        /// The bytes begin as erased flash does, all 0xFF or all 0x00.
        Erased = "the bytes are erased flash, not a snapshot",
        NotASnapshot = "the bytes are not a snapshot",
        Truncated = "the snapshot is cut short",
        Damaged = "the snapshot is damaged: its checksum does not match",
        NewerVersion = "the snapshot's format is newer than this release",
        OtherFloat = "the snapshot is of the other float type",
        /// The snapshot has another number of parameters, beyond fixed ones at the end.
        OtherDimension = "the snapshot has another number of parameters",
        OtherMethod = "the snapshot is of another method",
        OtherGoal = "the snapshot differs on whether to minimize or maximize",
        /// Of those that are declared differently, it names the first.
        #[non_exhaustive]
        ParamChanged { index: usize } =
            "parameter {index} has changed since the snapshot was saved",
        /// The checksum is right, but no optimizer could have been in this state.
        InvalidState = "the snapshot holds a state that no optimizer can be in",
        /// The snapshot has another number of residuals or limits, beyond padding.
        OtherReadings = "the snapshot has another number of residuals or limits",
        /// The format is an earlier one, which only [`restore`](crate::Optimizer::restore) opens.
        OlderVersion = "the snapshot's format is an older one",
    }
}

pub(crate) fn require<E>(holds: bool, error: E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(error) }
}
