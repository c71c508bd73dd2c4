//! A report's findings as codes.

/// What a report has noticed.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum FindingKind {
    /// The parameter `index` has no effect on the cost.
    NoEffect = 0,
    /// The parameter `index` is on a bound.
    OnBound = 1,
    /// The limit `index` holds the cost back, or is not met.
    LimitInTheWay = 2,
    /// Readings depend on the experiment before.
    Lag = 3,
    /// Readings drift with time.
    Drift = 4,
    /// The readings have stopped changing.
    Frozen = 5,
    /// The target is out of reach.
    TargetOutOfReach = 6,
    /// No experiment has read otherwise than the others, beyond noise.
    NoSignal = 7,
    /// The readings do not fix the parameter `index`: its error bar is more than a step.
    Unresolved = 8,
    /// A few residuals are far off the rest, and pull the fit. The largest is `index`.
    WildResiduals = 9,
    /// A finding that has no code of its own.
    Other = -1,
}

/// One finding of a report.
#[derive(Debug)]
#[repr(C)]
pub struct Finding {
    /// What it is.
    pub kind: FindingKind,
    /// The parameter, limit or residual that it is about, or else 0.
    pub index: usize,
}

impl From<vmrp::Finding> for Finding {
    fn from(finding: vmrp::Finding) -> Self {
        let (kind, index) = match finding {
            vmrp::Finding::NoEffect { index, .. } => (FindingKind::NoEffect, index),
            vmrp::Finding::OnBound { index, .. } => (FindingKind::OnBound, index),
            vmrp::Finding::LimitInTheWay { index, .. } => (FindingKind::LimitInTheWay, index),
            vmrp::Finding::Lag => (FindingKind::Lag, 0),
            vmrp::Finding::Drift => (FindingKind::Drift, 0),
            vmrp::Finding::Frozen => (FindingKind::Frozen, 0),
            vmrp::Finding::TargetOutOfReach => (FindingKind::TargetOutOfReach, 0),
            vmrp::Finding::NoSignal => (FindingKind::NoSignal, 0),
            vmrp::Finding::Unresolved { index, .. } => (FindingKind::Unresolved, index),
            vmrp::Finding::WildResiduals { index, .. } => (FindingKind::WildResiduals, index),
            _ => (FindingKind::Other, 0),
        };
        Self { kind, index }
    }
}
