//! A run in a few lines, for a log.

use crate::prelude::*;
use core::fmt::{self, Display, Formatter};

described! {
    /// Something about a run that its user should look into.
    #[derive(Hash)]
    pub enum Finding {
        /// The readings do not respond to this parameter.
        #[non_exhaustive]
        NoEffect { index: usize } =
            "parameter {index} has no effect: check that it is applied, or fix it",
        #[non_exhaustive]
        OnBound { index: usize } = "parameter {index} is on a bound: a wider one may gain more",
        /// This limit holds the cost back, or is not met.
        #[non_exhaustive]
        LimitInTheWay { index: usize } = "limit {index} is in the way",
        /// A reading holds some of the experiment before it.
        Lag = "readings lag: let the rig settle for longer",
        /// A point reads otherwise when the run comes back to it.
        Drift = "readings drift: let the rig warm up, or track it",
        Frozen = "readings have frozen: check the sensor",
        /// The target is beyond what is left to gain nearby.
        TargetOutOfReach = "the target is out of reach from here",
        NoSignal = "no experiment has shown any signal: scan for one first",
        #[non_exhaustive]
        Unresolved { index: usize } =
            "parameter {index} is not resolved: its error bar is more than a step",
        /// A few residuals at the solution are far off the rest, and pull the fit.
        #[non_exhaustive]
        WildResiduals { index: usize } =
            "residual {index} is one of a few that are far off the rest",
    }
}

/// How a run stands, from [`report`](crate::Optimizer::report). Print it, or read its
/// [`findings`](Self::findings).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report<T, const N: usize, const L: usize> {
    pub(crate) status: Status,
    pub(crate) evaluations: u64,
    pub(crate) failures: u64,
    pub(crate) solution: Solution<T, N>,
    pub(crate) start: Solution<T, N>,
    pub(crate) noise: T,
    pub(crate) remaining_gain: Option<T>,
    pub(crate) of_parameters: [Option<Finding>; N],
    pub(crate) of_limits: [Option<Finding>; L],
    pub(crate) of_run: [Option<Finding>; 6],
}

impl<T: Copy, const N: usize, const L: usize> Report<T, N, L> {
    getters! {
        /// The run's first point, and its value.
        start: Solution<T, N>,
    }
}

impl<T, const N: usize, const L: usize> Report<T, N, L> {
    /// What looks wrong. A healthy run whose optimum is inside its bounds and limits has none.
    pub fn findings(&self) -> impl Iterator<Item = Finding> + use<T, N, L> {
        self.of_run.into_iter().chain(self.of_parameters).chain(self.of_limits).flatten()
    }
}

impl<T: Float, const N: usize, const L: usize> Display for Report<T, N, L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { status, evaluations, failures, .. } = self;
        write!(f, "{status} after {evaluations} experiments, of which {failures} failed")?;
        for (name, solution) in [("answer", self.solution), ("start", self.start)] {
            write!(f, "\n{name}: ")?;
            match (solution.value, solution.std_error.filter(|&error| error > T::ZERO)) {
                (Some(value), Some(error)) => write!(f, "{value:?} +/- {error:?}")?,
                (Some(value), None) => write!(f, "{value:?}")?,
                (None, _) => write!(f, "not measured,")?,
            }
            write!(f, " at {:?}", solution.point)?;
        }
        write!(f, "\nnoise: {:?}", self.noise)?;
        if let Some(gain) = self.remaining_gain {
            write!(f, "; left to gain: {gain:?}")?;
        }
        self.findings().try_for_each(|finding| write!(f, "\n{finding}"))
    }
}

#[cfg(feature = "defmt")]
impl<T: Float + defmt::Format, const N: usize, const L: usize> defmt::Format for Report<T, N, L> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{} after {} experiments, ", self.status, self.evaluations);
        defmt::write!(f, "of which {} failed", self.failures);
        defmt::write!(f, "\nanswer: {}\nstart: {}", self.solution, self.start);
        defmt::write!(f, "\nnoise: {}; left to gain: {}", self.noise, self.remaining_gain);
        self.findings().for_each(|finding| defmt::write!(f, "\n{}", finding));
    }
}
