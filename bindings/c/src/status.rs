//! The status as a code.

/// Whether the run goes on, or why it stopped.
#[derive(Clone, Copy, Debug)]
#[repr(i32)]
pub enum Status {
    /// A query is waiting for its value. Every other status means that the run is done.
    Running = 0,
    /// The tuner waits for `vmrp_reset`.
    NotConfigured = 1,
    /// The solution's value reached the target.
    TargetReached = 2,
    /// The budget is used up. `vmrp_set_budget` lets the run go on.
    BudgetSpent = 3,
    /// Nothing nearby is better, as far as rounding, the grid or noise can tell.
    Converged = 4,
    /// The cost does not respond. Check that the parameters are applied.
    Flat = 5,
    /// The cost keeps improving as something runs off. Add bounds.
    Diverging = 6,
    /// Experiments keep failing.
    NothingMeasured = 7,
    /// The run ended with no point that met every limit. The solution is the one of least excess.
    LimitsNotMet = 8,
    /// A reason that has no code of its own.
    Other = -1,
}

impl From<vmrp::Status> for Status {
    fn from(status: vmrp::Status) -> Self {
        match status {
            vmrp::Status::Running => Self::Running,
            vmrp::Status::NotConfigured => Self::NotConfigured,
            vmrp::Status::TargetReached => Self::TargetReached,
            vmrp::Status::BudgetSpent => Self::BudgetSpent,
            vmrp::Status::Converged => Self::Converged,
            vmrp::Status::Flat => Self::Flat,
            vmrp::Status::Diverging => Self::Diverging,
            vmrp::Status::NothingMeasured => Self::NothingMeasured,
            vmrp::Status::LimitsNotMet => Self::LimitsNotMet,
            _ => Self::Other,
        }
    }
}
