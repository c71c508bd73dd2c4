//! What the user declares about a run, beside its parameters.

use crate::prelude::*;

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
    /// The residuals and the limits that are not padding.
    pub used: [usize; 2],
    pub stall: Stall,
    pub maximize: bool,
    pub learn_on_demand: bool,
}

stored! {
    /// The settings that a run can change as it goes, checked and in the search's sign.
    #[derive(Copy, PartialEq)]
    pub(crate) struct Aims<T> {
        fields {
            pub maximize: bool,
            pub learn_on_demand: bool,
            pub stall: Stall,
            /// −∞ for none.
            pub target: T,
            pub tolerance: T,
            pub noise_hint: T,
            pub budget: u64,
        }
    }
}

impl<T: Float> Aims<T> {
    /// For an optimizer with this `capacity` of residuals and limits.
    pub fn new(settings: &Settings<T>, capacity: [usize; 2]) -> Result<Self, ConfigError> {
        let Settings { budget, tolerance, used, stall, maximize, learn_on_demand, .. } = *settings;
        let (target, noise_hint) = (settings.target, settings.noise);
        let is_size = |size: T| size >= T::ZERO && size <= T::HUGE;
        require(used[0] <= capacity[0] && used[1] <= capacity[1], ConfigError::TooManyReadings)?;
        require(!maximize || used[0] == 0, ConfigError::MaximizeWithResiduals)?;
        require(target.is_none_or(T::is_finite), ConfigError::InvalidTarget)?;
        require(is_size(noise_hint), ConfigError::InvalidNoise)?;
        require(is_size(tolerance), ConfigError::InvalidTolerance)?;
        let target = target.map_or(-T::INFINITY, |target| if maximize { -target } else { target });
        Ok(Self { maximize, learn_on_demand, stall, target, tolerance, noise_hint, budget })
    }

    /// Between the user's sign and the search's, in either direction.
    pub fn signed(&self, value: T) -> T {
        if self.maximize { -value } else { value }
    }

    pub fn has_target(&self) -> bool {
        self.target.is_finite()
    }
}
