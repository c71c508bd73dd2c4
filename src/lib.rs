#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
// Private supertraits seal `Float`, `Method` and their kin, and keep their methods out of reach.
#![allow(private_bounds)]

// A bare `#[inline(never)]` marks a function whose copies would cost flash, or whose locals would
// stay on its caller's stack.

mod api;
mod math;
pub mod method;
mod optimizer;
mod readings;
mod snapshot;
mod space;
mod tuning;
mod verdict;

pub use api::error::{
    ConfigError, MetricError, ParamProblem, PointError, ReplyError, SnapshotError,
};
pub use api::param::Param;
pub use api::query::{Purpose, Query, QueryId};
pub use api::report::{Finding, Report};
pub use api::settings::Stall;
pub use api::solution::Solution;
pub use api::status::Status;
pub use math::float::Float;
pub use optimizer::Optimizer;
pub use optimizer::config::Config;
