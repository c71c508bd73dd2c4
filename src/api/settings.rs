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
    /// The residuals and the limits that are not padding.
    pub used: [usize; 2],
    /// In the user's sign, which is known only at the end. It takes the place of the one in `aims`.
    pub target: Option<T>,
    pub aims: Aims<T>,
}

stored! {
    /// The settings that a run can change as it goes, in the search's sign.
    #[derive(Copy, PartialEq)]
    #[cfg_attr(feature = "defmt", derive(defmt::Format))]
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

impl<T: Float> Settings<T> {
    /// For an optimizer with this `capacity` of residuals and limits.
    pub fn check(&self, capacity: [usize; 2]) -> Result<(), ConfigError> {
        let (used, is_size) = (self.used, |size: T| size >= T::ZERO && size <= T::HUGE);
        require(used[0] <= capacity[0] && used[1] <= capacity[1], ConfigError::TooManyReadings)?;
        require(!self.aims.maximize || used[0] == 0, ConfigError::MaximizeWithResiduals)?;
        require(self.target.is_none_or(T::is_finite), ConfigError::InvalidTarget)?;
        require(is_size(self.aims.noise_hint), ConfigError::InvalidNoise)?;
        require(is_size(self.aims.tolerance), ConfigError::InvalidTolerance)
    }

    pub fn aims(&self) -> Aims<T> {
        Aims { target: self.target.map_or(-T::INFINITY, |own| self.aims.signed(own)), ..self.aims }
    }
}

impl<T: Float> Aims<T> {
    /// Between the user's sign and the search's, in either direction.
    pub fn signed(&self, value: T) -> T {
        if self.maximize { -value } else { value }
    }

    pub fn has_target(&self) -> bool {
        self.target.is_finite()
    }
}
