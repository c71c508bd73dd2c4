//! One module for each topic. `Real` is the float type under test.

pub use super::Real;

#[macro_use]
mod support;

mod bounds;
mod combinations;
mod convergence;
mod declarations;
mod efficiency;
mod failures;
mod grids;
mod move_caps;
mod noise;
mod outliers;
mod properties;
mod replies;
mod restarts;
mod scales;
mod stopping;
mod tracking;
