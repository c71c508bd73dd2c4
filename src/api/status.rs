//! Whether a run goes on, and why not.

described! {
    /// Whether the run goes on, or why it stopped.
    #[derive(Hash)]
    pub enum Status {
        // First, so that an empty optimizer is all zeros and a `static` one takes no flash.
        /// The optimizer is [empty](crate::Optimizer::empty), and waits for
        /// [`reset`](crate::Optimizer::reset).
        NotConfigured = "not configured",
        /// A query is waiting for its value.
        Running = "running",
        /// The solution's value reached the [target](crate::Config::target), in repeats too.
        TargetReached = "target reached",
        /// The budget is used up. [`set_budget`](crate::Optimizer::set_budget) lets the run go on.
        BudgetSpent = "budget spent",
        /// Nothing nearby is better, as far as rounding, the grid or noise can tell.
        Converged = "converged",
        /// The cost does not respond, beyond its noise, even to the longest probes. Check that the
        /// parameters are applied.
        Flat = "flat",
        /// The cost keeps improving as a parameter or the cost itself runs off. Add bounds: it is
        /// never said when all of them are finite.
        Diverging = "diverging",
        /// Experiments keep failing, at the current point and all around it.
        NothingMeasured = "nothing could be measured",
        /// The run ended, by a stall or by its budget, with a solution that breaks a
        /// [limit](crate::Config::limits). It is the point of least excess that held up when measured.
        LimitsNotMet = "limits not met",
    }
}

impl Status {
    /// True unless the run is [`Running`](Self::Running).
    pub const fn is_done(self) -> bool {
        !matches!(self, Self::Running)
    }
}
