#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
// Private supertraits seal `Float`, `Method` and their kin, and keep their methods out of reach.
#![allow(private_bounds)]

// A bare `#[inline(never)]` marks a small function with many callers: copies of these would take a
// kilobyte of flash.

mod config;
mod cursor;
mod error;
mod factor;
mod float;
mod line;
pub mod method;
mod optimizer;
mod param;
mod query;
mod random;
mod search;
mod snapshot;
mod solution;
mod space;
mod status;
mod tuning;
mod vector;

pub use config::{Config, Stall};
pub use error::{ConfigError, MetricError, ParamProblem, ReplyError, SnapshotError};
pub use float::Float;
pub use optimizer::Optimizer;
pub use param::Param;
pub use query::{Query, QueryId};
pub use solution::Solution;
pub use status::Status;
