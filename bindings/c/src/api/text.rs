//! The version, and words for each code.

use core::ffi::c_char;

use crate::error::Error;
use crate::finding::FindingKind;
use crate::purpose::Purpose;
use crate::status::Status;

/// C may pass any number, so it cannot be taken as the enum.
macro_rules! describe {
    ($code:ident as $enum:ident: $($variant:ident => $text:literal,)*) => {{
        // A variant with no text does not compile.
        let _ = |variant: $enum| match variant { $($enum::$variant)|* => {} };
        match $code {
            $(code if code == $enum::$variant as i32 => $text,)*
            _ => c"an unknown code",
        }
        .as_ptr()
    }};
}

/// Gives the library's version, which should be the header's VMRP_VERSION.
#[unsafe(no_mangle)]
pub extern "C" fn vmrp_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Describes a `VmrpError`, in a string that lasts. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn vmrp_error_text(code: i32) -> *const c_char {
    describe! { code as Error:
        None => c"no error",
        NullPointer => c"a pointer is null",
        Misaligned => c"a pointer or the storage is misaligned",
        BufferTooSmall => c"a buffer or the storage is too small",
        NotConfigured => c"the tuner waits for vmrp_reset",
        Other => c"an error with no code of its own",
        NoParams => c"param_count is 0",
        TooManyParams => c"param_count is over VMRP_MAX_PARAMS",
        InvalidTarget => c"the target is not finite",
        InvalidNoise => c"the noise hint is negative or not finite",
        InvalidStall => c"on_stall is not a VmrpStall",
        TooManyResiduals => c"residual_count is over VMRP_MAX_RESIDUALS",
        TooManyLimits => c"limit_count is over VMRP_MAX_LIMITS",
        MaximizeWithResiduals => c"residuals cannot be maximized",
        InvalidTolerance => c"the tolerance is negative or not finite",
        ToleranceWithLean => c"Lean takes no tolerance",
        DuelWithTarget => c"a duel takes no target",
        DuelWithNoise => c"a duel takes no noise hint",
        DuelWithTolerance => c"a duel takes no tolerance",
        DuelWithMaximize => c"a duel cannot maximize",
        DuelWithRestart => c"a duel cannot restart",
        DuelWithReadings => c"a duel takes no readings",
        StartNotFinite => c"the start is not finite",
        StartOutOfBounds => c"the start is outside the bounds",
        StartOffGrid => c"the start is not a multiple of the resolution",
        InvalidStep => c"the step is negative or not finite",
        InvalidBounds => c"a bound is NaN, or lower is above upper",
        LogScaleReachesZero => c"a log scale needs a positive start and lower bound",
        InvalidResolution => c"the resolution is negative or not finite",
        InvalidMaxMove => c"the move cap is negative or NaN",
        MaxMoveTooSmall => c"the move cap is below the resolution or precision",
        BoundsMissing => c"the bounds are missing: set lower and upper, or fixed",
        MaxMoveInDuel => c"a duel takes no move cap",
        NotPlain => c"a log scale, resolution or move cap needs vmrp_reset",
        Stale => c"the reply is late or repeated",
        Done => c"the run is done, so no query is open",
        WrongResidualCount => c"the number of residuals is not the run's",
        WrongLimitCount => c"the number of limits is not the run's",
        WrongParamCount => c"the number of parameters is not the run's",
        PointNotFinite => c"the point is not finite",
        PointOutOfBounds => c"the point is outside the bounds",
        PointOffGrid => c"the point is not a multiple of the resolution",
        NoMoreQueries => c"there are no more queries",
        InvalidWinner => c"the winner is not a VmrpWinner",
        Erased => c"the bytes are erased flash, not a snapshot",
        NotASnapshot => c"the bytes are not a snapshot",
        Truncated => c"the snapshot is cut short",
        Damaged => c"the snapshot's checksum does not match",
        NewerVersion => c"the snapshot is newer than this release",
        OtherFloat => c"the snapshot is of doubles",
        OtherCapacity => c"the snapshot needs another VMRP_MAX_PARAMS",
        OtherMethod => c"the snapshot is of another method",
        OtherGoal => c"the snapshot differs on whether to maximize",
        ParamChanged => c"a parameter has changed since the snapshot",
        InvalidState => c"the snapshot holds an impossible state",
        OtherReadings => c"the snapshot has other residuals or limits",
        OlderVersion => c"the snapshot is older, and needs vmrp_restore",
        MetricNotFinite => c"the metric is not finite",
        MetricNotSymmetric => c"the metric is not symmetric",
        MetricNotPositiveDefinite => c"the metric is not positive definite",
    }
}

/// Describes a `VmrpStatus`, in a string that lasts. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn vmrp_status_text(code: i32) -> *const c_char {
    describe! { code as Status:
        Running => c"running",
        NotConfigured => c"not configured",
        TargetReached => c"target reached",
        BudgetSpent => c"budget spent",
        Converged => c"converged",
        Flat => c"flat",
        Diverging => c"diverging",
        NothingMeasured => c"nothing could be measured",
        LimitsNotMet => c"limits not met",
        Other => c"a status with no code of its own",
    }
}

/// Describes a `VmrpPurpose`, in a string that lasts. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn vmrp_purpose_text(code: i32) -> *const c_char {
    describe! { code as Purpose:
        Line => c"line",
        Step => c"step",
        Probe => c"probe",
        Repeat => c"repeat",
        OnTheWay => c"on the way",
        Other => c"a purpose with no code of its own",
    }
}

/// Describes a `VmrpFindingKind`, in a string that lasts. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn vmrp_finding_text(code: i32) -> *const c_char {
    describe! { code as FindingKind:
        NoEffect => c"a parameter has no effect",
        OnBound => c"a parameter is on a bound",
        LimitInTheWay => c"a limit is in the way",
        Lag => c"the readings lag",
        Drift => c"the readings drift",
        Frozen => c"the readings are frozen",
        TargetOutOfReach => c"the target is out of reach",
        NoSignal => c"no experiment has shown any signal",
        Unresolved => c"a parameter is not resolved",
        WildResiduals => c"a few residuals are far off the rest",
        Other => c"a finding with no code of its own",
    }
}
