//! The error codes, and the library's errors as codes.

use core::mem::MaybeUninit;

use vmrp::{ConfigError, MetricError, ParamProblem, PointError, ReplyError, SnapshotError};

/// Why a call was refused. The culprit is the parameter whose index the call gave back.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum Error {
    /// The call succeeded.
    None = 0,
    /// A pointer is null.
    NullPointer = 1,
    /// A pointer is not aligned for its type, or the storage is not aligned as `VmrpStorage` is.
    Misaligned = 2,
    /// The storage, or a buffer for a point, readings or a snapshot, is too short.
    BufferTooSmall = 3,
    /// The tuner waits for `vmrp_reset`.
    NotConfigured = 4,
    /// A cause that has no code of its own.
    Other = 5,
    /// `param_count` is 0.
    NoParams = 10,
    /// `param_count` is over VMRP_MAX_PARAMS.
    TooManyParams = 11,
    /// The target is not finite.
    InvalidTarget = 12,
    /// The noise hint is negative or not finite.
    InvalidNoise = 13,
    /// `on_stall` is not a `VmrpStall`.
    InvalidStall = 14,
    /// `residual_count` is over VMRP_MAX_RESIDUALS.
    TooManyResiduals = 15,
    /// `limit_count` is over VMRP_MAX_LIMITS.
    TooManyLimits = 16,
    /// `maximize` is set with residuals, whose squares can only be minimized.
    MaximizeWithResiduals = 17,
    /// The tolerance is negative or not finite.
    InvalidTolerance = 18,
    /// A tolerance is set in a build of Lean, which has none.
    ToleranceWithLean = 19,
    /// A duel has no cost, so it takes no target.
    DuelWithTarget = 20,
    /// A duel takes no noise hint.
    DuelWithNoise = 21,
    /// A duel takes no tolerance.
    DuelWithTolerance = 22,
    /// A duel has nothing to maximize: it follows the winners.
    DuelWithMaximize = 23,
    /// A duel does not restart.
    DuelWithRestart = 24,
    /// A duel takes no residuals or limits.
    DuelWithReadings = 25,
    /// The culprit's start is NaN or infinite.
    StartNotFinite = 30,
    /// The culprit's start lies outside its bounds.
    StartOutOfBounds = 31,
    /// The culprit's start is not a multiple of its resolution.
    StartOffGrid = 32,
    /// The culprit's step is negative or not finite.
    InvalidStep = 33,
    /// A bound of the culprit is NaN, or the lower is above the upper.
    InvalidBounds = 34,
    /// The culprit has a log scale, and a start or lower bound that is not positive.
    LogScaleReachesZero = 35,
    /// The culprit's resolution is negative or not finite.
    InvalidResolution = 36,
    /// The culprit's move cap is negative or NaN.
    InvalidMaxMove = 37,
    /// The culprit's move cap is below its resolution, or is lost in rounding.
    MaxMoveTooSmall = 38,
    /// Both bounds of the culprit are 0, as they are if its initializer leaves them out.
    BoundsMissing = 39,
    /// The culprit has a move cap, which a duel does not take.
    MaxMoveInDuel = 40,
    /// The culprit has a log scale, a resolution or a move cap, which `vmrp_reset_plain` does not take.
    NotPlain = 41,
    /// The reply is late or repeated.
    Stale = 50,
    /// The run is done, so no query is open.
    Done = 51,
    /// There is another number of residuals than in the configuration.
    WrongResidualCount = 52,
    /// There is another number of limits than in the configuration.
    WrongLimitCount = 53,
    /// There is another number of parameters than in the configuration.
    WrongParamCount = 54,
    /// The point's culprit is NaN or infinite.
    PointNotFinite = 55,
    /// The point's culprit is outside its bounds, or off its log scale.
    PointOutOfBounds = 56,
    /// The point's culprit is not a multiple of its resolution.
    PointOffGrid = 57,
    /// No more queries are open, or can be: there are 8, the budget has no room, or a move cap is
    /// declared.
    NoMoreQueries = 58,
    /// The winner is not a `VmrpWinner`.
    InvalidWinner = 59,
    /// The bytes are erased flash.
    Erased = 60,
    /// The bytes do not begin as a snapshot does.
    NotASnapshot = 61,
    /// The bytes end before the snapshot does.
    Truncated = 62,
    /// The snapshot's checksum does not match.
    Damaged = 63,
    /// The snapshot's format is newer than this release.
    NewerVersion = 64,
    /// The snapshot is of doubles.
    OtherFloat = 65,
    /// The snapshot has more parameters than fit, or is from 0.1 with another VMRP_MAX_PARAMS.
    OtherCapacity = 66,
    /// The snapshot is of another method.
    OtherMethod = 67,
    /// One run minimizes and the other maximizes.
    OtherGoal = 68,
    /// The culprit was declared differently, or not at all, when the snapshot was saved.
    ParamChanged = 69,
    /// The checksum is right, but no tuner could have been in this state.
    InvalidState = 70,
    /// The snapshot has another count of residuals or limits, or is from 0.1 with other capacities.
    OtherReadings = 71,
    /// The snapshot is from an earlier release, which `vmrp_restore_current` leaves to `vmrp_restore`.
    OlderVersion = 72,
    /// An entry of the metric is NaN or infinite, or overflows when measured in steps.
    MetricNotFinite = 80,
    /// The metric is not symmetric.
    MetricNotSymmetric = 81,
    /// The metric is singular or indefinite.
    MetricNotPositiveDefinite = 82,
}

/// An error that may be one parameter's fault.
pub trait Blame: Into<Error> + Copy {
    fn index(self) -> Option<usize>;

    fn blame(self, culprit: &mut MaybeUninit<usize>) -> Error {
        if let Some(index) = self.index() {
            culprit.write(index);
        }
        self.into()
    }
}

impl Blame for ConfigError {
    fn index(self) -> Option<usize> {
        if let Self::Param { index, .. } = self { Some(index) } else { None }
    }
}

impl Blame for PointError {
    fn index(self) -> Option<usize> {
        if let Self::NotFinite { index, .. }
        | Self::OutOfBounds { index, .. }
        | Self::OffGrid { index, .. } = self
        {
            Some(index)
        } else {
            None
        }
    }
}

impl Blame for SnapshotError {
    fn index(self) -> Option<usize> {
        if let Self::ParamChanged { index, .. } = self { Some(index) } else { None }
    }
}

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Self {
        match error {
            ConfigError::Param { problem, .. } => problem.into(),
            ConfigError::InvalidTarget => Self::InvalidTarget,
            ConfigError::InvalidTolerance => Self::InvalidTolerance,
            ConfigError::InvalidNoise => Self::InvalidNoise,
            ConfigError::MaximizeWithResiduals => Self::MaximizeWithResiduals,
            ConfigError::DuelWithTarget => Self::DuelWithTarget,
            ConfigError::DuelWithNoise => Self::DuelWithNoise,
            ConfigError::DuelWithTolerance => Self::DuelWithTolerance,
            ConfigError::DuelWithMaximize => Self::DuelWithMaximize,
            ConfigError::DuelWithRestart => Self::DuelWithRestart,
            // The counts are checked before, one by one.
            ConfigError::TooManyReadings => Self::Other,
            _ => Self::Other,
        }
    }
}

impl From<ParamProblem> for Error {
    fn from(error: ParamProblem) -> Self {
        match error {
            ParamProblem::StartNotFinite => Self::StartNotFinite,
            ParamProblem::StartOutOfBounds => Self::StartOutOfBounds,
            ParamProblem::StartOffGrid => Self::StartOffGrid,
            ParamProblem::InvalidStep => Self::InvalidStep,
            ParamProblem::InvalidBounds => Self::InvalidBounds,
            ParamProblem::LogScaleReachesZero => Self::LogScaleReachesZero,
            ParamProblem::InvalidResolution => Self::InvalidResolution,
            ParamProblem::InvalidMaxMove => Self::InvalidMaxMove,
            ParamProblem::MaxMoveTooSmall => Self::MaxMoveTooSmall,
            ParamProblem::MaxMoveInDuel => Self::MaxMoveInDuel,
            _ => Self::Other,
        }
    }
}

impl From<ReplyError> for Error {
    fn from(error: ReplyError) -> Self {
        match error {
            ReplyError::Stale => Self::Stale,
            ReplyError::Done => Self::Done,
            _ => Self::Other,
        }
    }
}

impl From<PointError> for Error {
    fn from(error: PointError) -> Self {
        match error {
            PointError::NotFinite { .. } => Self::PointNotFinite,
            PointError::OutOfBounds { .. } => Self::PointOutOfBounds,
            PointError::OffGrid { .. } => Self::PointOffGrid,
            PointError::NotConfigured => Self::NotConfigured,
            _ => Self::Other,
        }
    }
}

impl From<MetricError> for Error {
    fn from(error: MetricError) -> Self {
        match error {
            MetricError::NotFinite => Self::MetricNotFinite,
            MetricError::NotSymmetric => Self::MetricNotSymmetric,
            MetricError::NotPositiveDefinite => Self::MetricNotPositiveDefinite,
            _ => Self::Other,
        }
    }
}

impl From<SnapshotError> for Error {
    fn from(error: SnapshotError) -> Self {
        match error {
            SnapshotError::BufferTooSmall => Self::BufferTooSmall,
            SnapshotError::NotConfigured => Self::NotConfigured,
            SnapshotError::Erased => Self::Erased,
            SnapshotError::NotASnapshot => Self::NotASnapshot,
            SnapshotError::Truncated => Self::Truncated,
            SnapshotError::Damaged => Self::Damaged,
            SnapshotError::NewerVersion => Self::NewerVersion,
            SnapshotError::OtherFloat => Self::OtherFloat,
            SnapshotError::OtherDimension => Self::OtherCapacity,
            SnapshotError::OtherMethod => Self::OtherMethod,
            SnapshotError::OtherGoal => Self::OtherGoal,
            SnapshotError::ParamChanged { .. } => Self::ParamChanged,
            SnapshotError::InvalidState => Self::InvalidState,
            SnapshotError::OtherReadings => Self::OtherReadings,
            SnapshotError::OlderVersion => Self::OlderVersion,
            _ => Self::Other,
        }
    }
}
