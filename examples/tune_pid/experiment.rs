//! The record of one experiment, for the report and the plot.

use crate::job;
use crate::motor::Figures;

pub struct Experiment {
    /// What the optimizer was told.
    pub measured: Figures,
    pub truth: Figures,
}

impl Experiment {
    pub fn tripped(&self) -> bool {
        self.truth.lag_ms.is_nan()
    }

    /// For each limit. The motor suffers the true figures, whatever the instruments say.
    pub fn breaches(&self) -> [bool; 2] {
        job::limits(&self.truth).map(|limit| limit > 0.0)
    }

    pub fn broke_a_limit(&self) -> bool {
        self.breaches().contains(&true)
    }
}
