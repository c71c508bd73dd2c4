//! A run in a few lines, for a log.

use core::fmt::{self, Display, Formatter};

use crate::api::solution::Solution;
use crate::api::status::Status;
use crate::math::Float;

/// Something about a run that its user should look into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Finding {
    /// The readings do not respond to this parameter.
    #[non_exhaustive]
    NoEffect {
        /// Its position in the configuration, from 0.
        index: usize,
    },
    /// The solution has this parameter on a bound.
    #[non_exhaustive]
    OnBound {
        /// Its position in the configuration, from 0.
        index: usize,
    },
    /// This limit holds the cost back, or is not met.
    #[non_exhaustive]
    LimitInTheWay {
        /// Its position among the limits, from 0.
        index: usize,
    },
    /// A reading holds some of the experiment before it.
    Lag,
    /// A point reads otherwise when the run comes back to it.
    Drift,
    /// The readings have stopped changing.
    Frozen,
    /// The target is beyond what is left to gain nearby.
    TargetOutOfReach,
    /// No experiment has read otherwise than the others, beyond noise.
    NoSignal,
    /// The readings do not fix this parameter: its error bar is more than a step.
    #[non_exhaustive]
    Unresolved {
        /// Its position in the configuration, from 0.
        index: usize,
    },
    /// A few residuals at the solution are far off the rest, and pull the fit.
    #[non_exhaustive]
    WildResiduals {
        /// The position of the largest, from 0.
        index: usize,
    },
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
    /// The run's first point, and its value.
    #[must_use]
    pub const fn start(&self) -> Solution<T, N> {
        self.start
    }
}

impl<T, const N: usize, const L: usize> Report<T, N, L> {
    /// What looks wrong. A healthy run whose optimum is inside its bounds and limits has none.
    pub fn findings(&self) -> impl Iterator<Item = Finding> + use<T, N, L> {
        self.of_run.into_iter().chain(self.of_parameters).chain(self.of_limits).flatten()
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoEffect { index } => {
                write!(f, "parameter {index} has no effect: check that it is applied, or fix it")
            }
            Self::OnBound { index } => {
                write!(f, "parameter {index} is on a bound: a wider one may gain more")
            }
            Self::LimitInTheWay { index } => write!(f, "limit {index} is in the way"),
            Self::Lag => f.write_str("readings lag: let the rig settle for longer"),
            Self::Drift => f.write_str("readings drift: let the rig warm up, or track it"),
            Self::Frozen => f.write_str("readings have frozen: check the sensor"),
            Self::TargetOutOfReach => f.write_str("the target is out of reach from here"),
            Self::NoSignal => f.write_str("no experiment has shown any signal: scan for one first"),
            Self::Unresolved { index } => {
                write!(f, "parameter {index} is not resolved: its error bar is more than a step")
            }
            Self::WildResiduals { index } => {
                write!(f, "residual {index} is one of a few that are far off the rest")
            }
        }
    }
}

impl<T: Float, const N: usize, const L: usize> Display for Report<T, N, L> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} after {} experiments, of which {} failed",
            self.status, self.evaluations, self.failures
        )?;
        for (name, Solution { point, value, std_error }) in
            [("answer", self.solution), ("start", self.start)]
        {
            match (value, std_error.filter(|&error| error > T::ZERO)) {
                (Some(value), Some(error)) => {
                    write!(f, "\n{name}: {value:?} +/- {error:?} at {point:?}")?
                }
                (Some(value), None) => write!(f, "\n{name}: {value:?} at {point:?}")?,
                (None, _) => write!(f, "\n{name}: not measured, at {point:?}")?,
            }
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
        defmt::write!(
            f,
            "{} after {} experiments, of which {} failed",
            self.status,
            self.evaluations,
            self.failures
        );
        defmt::write!(f, "\nanswer: {}\nstart: {}", self.solution, self.start);
        defmt::write!(f, "\nnoise: {}; left to gain: {}", self.noise, self.remaining_gain);
        self.findings().for_each(|finding| defmt::write!(f, "\n{}", finding));
    }
}
