//! Tunes parameters without derivatives, by Variable Metric Random Pursuit. It is for slow, noisy
//! experiments that may fail, and is a `no_std` state machine with no heap and no `unsafe`.
//!
//! Declare each [`Param`] in a [`Config`]. Then ask the [`Optimizer`] for a point and tell it the
//! cost, until its [`Status`] is done.
//!
//! ```
//! use vmrp::{Config, Optimizer, Param};
//!
//! let gain = Param::new(1.0_f32).bounds(0.0, 10.0);
//! let mut optimizer = Optimizer::new(Config::new([gain]).budget(40))?;
//! while !optimizer.status().is_done() {
//!     let [gain] = *optimizer.ask().point();
//!     optimizer.tell((gain - 3.0).powi(2));
//! }
//! assert!((optimizer.solution().point()[0] - 3.0).abs() < 0.01);
//! # Ok::<(), vmrp::ConfigError>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Choose between fewer experiments, and less time and RAM | [`method::Adaptive`], [`method::Lean`] |
//! | Tell more than one number | [`Config::limits`], [`Config::residuals`] |
//! | Tell only which of two is better | [`Duel`] |
//! | Stop, restart or track | [`Config::budget`], [`Config::target`], [`Config::tolerance`], [`Stall`] |
//! | Read the result | [`Optimizer::solution`], [`Optimizer::report`], [`Optimizer::uncertainty`] |
//! | Use several benches, or tune many units | [`Optimizer::ask_another`], [`Optimizer::next_unit`] |
//! | Change a run | [`Optimizer::reconfigure`], [`Optimizer::tell_at`], [`Optimizer::plant_changed`] |
//! | Live in a `static`, and survive a power cut | [`Optimizer::empty`], [`Optimizer::save`] |
//!
//! Only bounds and move caps hold for every query: within them, the search will try bad points.
//!
//! The feature `defmt` adds `defmt::Format` to the public types. `micromath` takes a rough square root
//! where that is harmless, which changes the queries.
//! The manual is `README.md` and `docs/`, beside this crate's source.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![allow(dead_code, unused)]
// Private supertraits seal `Float`, `Method` and their kin, and keep their methods out of reach.
#![allow(private_bounds)]
// A comparison is negated where NaN must take the other branch.
#![allow(clippy::neg_cmp_op_on_partial_ord)]

// `#[inline(never)]` marks code whose copies would cost flash, or whose locals would cost stack.

#[macro_use]
mod declare;
#[macro_use]
mod api;

mod duel;
mod findings;
mod math;
pub mod method;
mod optimizer;
mod prelude;
mod queries;
mod readings;
mod run;
mod snapshot;
mod space;
mod supervisor;

pub use api::query::{Purpose, Query, QueryId};
pub use api::report::{Finding, Report};
pub use api::{config::Config, error::*, param::Param};
pub use api::{settings::Stall, solution::Solution, status::Status};
pub use duel::{Duel, Pair, Winner};
pub use math::Float;
pub use optimizer::Optimizer;
pub use snapshot::SnapshotInfo;
