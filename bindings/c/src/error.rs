//! The error codes, and the library's errors as codes.

use vmrp::{ConfigError, ParamProblem, PointError, ReplyError, SnapshotError};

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
    /// `maximize` is set in a build with residuals, whose squares can only be minimized.
    MaximizeWithResiduals = 17,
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
    /// The reply is late or repeated.
    Stale = 50,
    /// The run is done, so no query is open.
    Done = 51,
    /// The reply has another number of residuals than the configuration.
    WrongResidualCount = 52,
    /// The reply has another number of limits than the configuration.
    WrongLimitCount = 53,
    /// The point has another number of parameters than the configuration.
    WrongParamCount = 54,
    /// The point's culprit is NaN or infinite.
    PointNotFinite = 55,
    /// The point's culprit is outside its bounds, or off its log scale.
    PointOutOfBounds = 56,
    /// The point's culprit is not a multiple of its resolution.
    PointOffGrid = 57,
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
    /// The snapshot is of a build with another VMRP_MAX_PARAMS.
    OtherCapacity = 66,
    /// The snapshot is of another method.
    OtherMethod = 67,
    /// One run minimizes and the other maximizes.
    OtherGoal = 68,
    /// The culprit was declared differently, or not at all, when the snapshot was saved.
    ParamChanged = 69,
    /// The checksum is right, but no tuner could have been in this state.
    InvalidState = 70,
    /// The snapshot has another count of residuals or limits, or another capacity for them.
    OtherReadings = 71,
    /// The snapshot is of format 1, which only Rust programs wrote and only they can open.
    OlderVersion = 72,
}

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Self {
        match error {
            ConfigError::Param { problem, .. } => problem.into(),
            ConfigError::InvalidTarget => Self::InvalidTarget,
            ConfigError::InvalidNoise => Self::InvalidNoise,
            ConfigError::MaximizeWithResiduals => Self::MaximizeWithResiduals,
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
