//! What the user declares about a run, beside its parameters.

use crate::api::error::ConfigError;
use crate::math::float::Float;

/// What to do when the search makes no more progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Stall {
    /// End the run.
    #[default]
    Stop,
    /// Search again, for a cost with many minima, ripples or stairs. The best solution is kept.
    /// Give a budget or a target, or the run goes on for ever.
    Restart,
    /// Keep probing gently, and follow the optimum when it moves. Until the search first stalls,
    /// it asks what `Stop` asks. The run goes on for ever, unless it has a budget or a target.
    Track,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Settings<T> {
    pub seed: u64,
    pub budget: u64,
    pub target: Option<T>,
    pub noise: T,
    pub tolerance: T,
    pub stall: Stall,
    pub maximize: bool,
    pub learn_on_demand: bool,
}

impl<T: Float> Settings<T> {
    pub fn signed_target(&self) -> Option<T> {
        self.target.map(|target| if self.maximize { -target } else { target })
    }

    pub fn check(&self) -> Result<(), ConfigError> {
        if self.target.is_some_and(|target| !target.is_finite()) {
            Err(ConfigError::InvalidTarget)
        } else if !(self.noise >= T::ZERO && self.noise <= T::HUGE) {
            Err(ConfigError::InvalidNoise)
        } else if !(self.tolerance >= T::ZERO && self.tolerance <= T::HUGE) {
            Err(ConfigError::InvalidTolerance)
        } else {
            Ok(())
        }
    }
}
