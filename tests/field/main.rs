//! What users can rely on in the field: with noise, with several readings from one experiment, and
//! in runs that outlive their first configuration.
//!
//! Each type of optimizer takes seconds to compile, so the problems are padded to a few sizes.
//! `cargo test --test field -- --nocapture` prints the measured figures.

#[macro_use]
mod support;

mod crossed;
mod diverging;
mod faint_noise;
mod idle;
mod limits;
mod living;
mod residuals;
mod rig_exact;
mod rig_noisy;
mod targets;
