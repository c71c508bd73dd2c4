//! Whether a run goes on, and why not.

use core::fmt::{self, Display, Formatter};

/// Whether the run goes on, or why it stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Status {
    // First, so that an empty optimizer is all zeros and a `static` one takes no flash.
    /// The optimizer is [empty](crate::Optimizer::empty), and waits for
    /// [`reset`](crate::Optimizer::reset).
    NotConfigured,
    /// A query is waiting for its value.
    Running,
    /// The solution's value reached the [target](crate::Config::target), and did so again when it
    /// was repeated.
    TargetReached,
    /// The budget is used up. [`set_budget`](crate::Optimizer::set_budget) lets the run go on.
    BudgetSpent,
    /// Nothing nearby is better, as far as rounding, the grid or noise can tell.
    Converged,
    /// The cost does not respond, beyond its noise, even to the longest probes. Check that the
    /// parameters are applied.
    Flat,
    /// The cost keeps improving as a parameter or the cost itself runs off. Add bounds: it is
    /// never said when all of them are finite.
    Diverging,
    /// Experiments keep failing, at the current point and all around it.
    NothingMeasured,
    /// The run ended, by a stall or by its budget, with a solution that breaks a
    /// [limit](crate::Config::limits). It is the point of least excess that held up when measured.
    LimitsNotMet,
}

impl Status {
    /// True unless the run is [`Running`](Self::Running).
    #[must_use]
    pub const fn is_done(self) -> bool {
        !matches!(self, Self::Running)
    }
}

impl Display for Status {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Running => "running",
            Self::TargetReached => "target reached",
            Self::BudgetSpent => "budget spent",
            Self::Converged => "converged",
            Self::Flat => "flat",
            Self::Diverging => "diverging",
            Self::NothingMeasured => "nothing could be measured",
            Self::LimitsNotMet => "limits not met",
            Self::NotConfigured => "not configured",
        })
    }
}
