//! Why a call was refused. A refused call changes nothing.

use core::error::Error;
use core::fmt::{self, Display, Formatter};

/// A [`Config`](crate::Config) that cannot be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ConfigError {
    /// One parameter is declared wrongly.
    #[non_exhaustive]
    Param {
        /// Its position in the configuration, from 0.
        index: usize,
        /// What is wrong with it.
        problem: ParamProblem,
    },
    /// The target is not finite.
    InvalidTarget,
    /// The noise hint is negative or not finite.
    InvalidNoise,
    /// [`maximize`](crate::Config::maximize) with residuals, whose squares can only be minimized.
    MaximizeWithResiduals,
    /// The tolerance is negative or not finite.
    InvalidTolerance,
    /// More readings are [used](crate::Config::used_readings) than there is room for.
    TooManyReadings,
    /// A [`Duel`](crate::Duel) has no cost, so it takes no target.
    DuelWithTarget,
    /// Nor a noise hint.
    DuelWithNoise,
    /// Nor a tolerance.
    DuelWithTolerance,
    /// Nor [`maximize`](crate::Config::maximize): it seeks the winner.
    DuelWithMaximize,
    /// Nor [`Stall::Restart`](crate::Stall::Restart).
    DuelWithRestart,
}

/// What is wrong with a [`Param`](crate::Param).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ParamProblem {
    /// The start is NaN or infinite.
    StartNotFinite,
    /// The start lies outside the bounds.
    StartOutOfBounds,
    /// The start is not a multiple of the resolution.
    StartOffGrid,
    /// The step is not positive and finite.
    InvalidStep,
    /// A bound is NaN, or the lower one is above the upper one.
    InvalidBounds,
    /// On a log scale, the start or the lower bound is not positive.
    LogScaleReachesZero,
    /// The resolution is not positive and finite.
    InvalidResolution,
    /// The move cap is not positive.
    InvalidMaxMove,
    /// The move cap is below the resolution, or is lost in rounding at the start.
    MaxMoveTooSmall,
    /// A [`Duel`](crate::Duel) jumps between two settings, so it takes no move cap.
    MaxMoveInDuel,
}

/// A reply that [`tell_for`](crate::Optimizer::tell_for) refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ReplyError {
    /// The id is not that of an open query: the reply is late or repeated, or the query was withdrawn.
    Stale,
    /// The run is done, so no query is open.
    Done,
}

/// A point that [`tell_at`](crate::Optimizer::tell_at) refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PointError {
    /// A parameter is NaN or infinite.
    #[non_exhaustive]
    NotFinite {
        /// Its position in the configuration, from 0.
        index: usize,
    },
    /// A parameter is outside its bounds, off its log scale, or not at the value that it is fixed to.
    #[non_exhaustive]
    OutOfBounds {
        /// Its position in the configuration, from 0.
        index: usize,
    },
    /// A parameter is not a multiple of its resolution.
    #[non_exhaustive]
    OffGrid {
        /// Its position in the configuration, from 0.
        index: usize,
    },
    /// The optimizer is [empty](crate::Optimizer::empty): [`reset`](crate::Optimizer::reset) it first.
    NotConfigured,
}

/// A matrix that [`set_metric`](crate::Optimizer::set_metric) refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MetricError {
    /// An entry is NaN or infinite, or overflows when measured in steps.
    NotFinite,
    /// The matrix differs from its transpose by more than rounding.
    NotSymmetric,
    /// The matrix is singular or indefinite, to the precision of the float type.
    NotPositiveDefinite,
}

/// Why [`save`](crate::Optimizer::save) or [`restore`](crate::Optimizer::restore) failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SnapshotError {
    /// The buffer to save into is under [`SNAPSHOT_SIZE`](crate::Optimizer::SNAPSHOT_SIZE).
    BufferTooSmall,
    /// The optimizer is [empty](crate::Optimizer::empty): [`reset`](crate::Optimizer::reset) it first.
    NotConfigured,
    /// The bytes begin as erased flash does, all 0xFF or all 0x00.
    Erased,
    /// The bytes do not begin as a snapshot does.
    NotASnapshot,
    /// The bytes end before the snapshot does.
    Truncated,
    /// The checksum does not match: the bytes are damaged.
    Damaged,
    /// The snapshot's format is newer than this release.
    NewerVersion,
    /// The snapshot is of the other float type.
    OtherFloat,
    /// The snapshot has another number of parameters, beyond fixed ones at the end.
    OtherDimension,
    /// The snapshot is of another method.
    OtherMethod,
    /// One run minimizes and the other maximizes.
    OtherGoal,
    /// A parameter was declared differently when the snapshot was saved.
    #[non_exhaustive]
    ParamChanged {
        /// The position of the first such parameter, from 0.
        index: usize,
    },
    /// The checksum is right, but no optimizer could have been in this state.
    InvalidState,
    /// The snapshot has another number of residuals or limits, beyond padding.
    OtherReadings,
    /// The snapshot is of an earlier format, which [`restore_current`](crate::Optimizer::restore_current)
    /// leaves to [`restore`](crate::Optimizer::restore).
    OlderVersion,
}

impl Display for ConfigError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Param { index, problem } => write!(f, "parameter {index}: {problem}"),
            Self::InvalidTarget => f.write_str("the target is not finite"),
            Self::InvalidNoise => f.write_str("the noise hint is negative or not finite"),
            Self::InvalidTolerance => f.write_str("the tolerance is negative or not finite"),
            Self::TooManyReadings => f.write_str("more residuals or limits are used than declared"),
            Self::MaximizeWithResiduals => f.write_str("residuals cannot be maximized"),
            Self::DuelWithTarget => f.write_str("a duel takes no target"),
            Self::DuelWithNoise => f.write_str("a duel takes no noise hint"),
            Self::DuelWithTolerance => f.write_str("a duel takes no tolerance"),
            Self::DuelWithMaximize => f.write_str("a duel has no cost to maximize"),
            Self::DuelWithRestart => f.write_str("a duel cannot restart"),
        }
    }
}

impl Display for ParamProblem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StartNotFinite => "the start is not finite",
            Self::StartOutOfBounds => "the start is outside the bounds",
            Self::StartOffGrid => "the start is not a multiple of the resolution",
            Self::InvalidStep => "the step is not positive and finite",
            Self::InvalidBounds => "a bound is NaN, or the lower bound is above the upper",
            Self::LogScaleReachesZero => "a log scale needs a positive start and lower bound",
            Self::InvalidResolution => "the resolution is not positive and finite",
            Self::InvalidMaxMove => "the move cap is not positive",
            Self::MaxMoveInDuel => "a duel takes no move cap",
            Self::MaxMoveTooSmall => {
                "the move cap is below the resolution or the float's precision"
            }
        })
    }
}

impl Display for ReplyError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Stale => "the reply is late or repeated: its query is not open",
            Self::Done => "the run is done, so no query is open",
        })
    }
}

impl Display for PointError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite { index } => write!(f, "parameter {index} is not finite"),
            Self::OutOfBounds { index } => write!(f, "parameter {index} is outside its bounds"),
            Self::OffGrid { index } => {
                write!(f, "parameter {index} is not a multiple of its resolution")
            }
            Self::NotConfigured => f.write_str("the optimizer has no configuration yet"),
        }
    }
}

impl Display for MetricError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NotFinite => "the metric is not finite",
            Self::NotSymmetric => "the metric is not symmetric",
            Self::NotPositiveDefinite => "the metric is not positive definite",
        })
    }
}

impl Display for SnapshotError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BufferTooSmall => "the buffer is too small for a snapshot",
            Self::NotConfigured => "the optimizer has no configuration yet",
            Self::Erased => "the bytes are erased flash, not a snapshot",
            Self::NotASnapshot => "the bytes are not a snapshot",
            Self::Truncated => "the snapshot is cut short",
            Self::Damaged => "the snapshot is damaged: its checksum does not match",
            Self::NewerVersion => "the snapshot's format is newer than this release",
            Self::OtherFloat => "the snapshot is of the other float type",
            Self::OtherDimension => "the snapshot has another number of parameters",
            Self::OtherMethod => "the snapshot is of another method",
            Self::OtherGoal => "the snapshot differs on whether to minimize or maximize",
            Self::ParamChanged { index } => {
                return write!(f, "parameter {index} has changed since the snapshot was saved");
            }
            Self::OtherReadings => "the snapshot has another number of residuals or limits",
            Self::OlderVersion => "the snapshot's format is an older one",
            Self::InvalidState => "the snapshot holds a state that no optimizer can be in",
        })
    }
}

impl Error for ConfigError {}
impl Error for ReplyError {}
impl Error for PointError {}
impl Error for MetricError {}
impl Error for SnapshotError {}
