//! What users can rely on, through the public API.
//!
//! The topics are compiled once for each float type, so that they read as ordinary code.
//! `cargo test --test behaviour -- --nocapture` prints the measured figures.

#![allow(clippy::duplicate_mod)]

mod formatting;

#[path = "."]
mod in_f32 {
    pub type Real = f32;
    mod topics;
}

#[path = "."]
mod in_f64 {
    pub type Real = f64;
    mod topics;
}
