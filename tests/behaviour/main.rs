//! What users can rely on, through the public API.
//!
//! `cargo test --test behaviour -- --nocapture` prints the measured figures. A plain run takes a
//! fifth of the seeds and shortens the longest runs; `VMRP_FULL=1` takes them all.
//!
//! Each type of optimizer takes seconds to compile, so the problems are padded to a few sizes. No
//! group of topics depends on another.

#![allow(clippy::duplicate_mod)]

#[macro_use]
mod macros;

mod seeds;

/// What the topics share, for the `Real` that they name.
#[path = "."]
mod in_f32 {
    pub type Real = f32;
    pub mod support;
    pub use self::support::*;
}

#[path = "."]
mod in_f64 {
    pub type Real = f64;
    pub mod support;
    pub use self::support::*;
}

// What can I declare?
mod parameters;

// Does it find the optimum, how soon, and does it say why it stopped?
mod searching;

// What if my readings are noisy, wild, late or missing?
mod sensors;

// What if I also measure limits, or residuals?
mod limits;
mod residuals;

// What if I change my mind, or the plant changes?
mod editing;
mod tracking;

// Can it serve a production line, or several benches, and tell me what is wrong?
mod production;

// Do these work together?
mod crossed;

// Can I log it?
mod formatting;
