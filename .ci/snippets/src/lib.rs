//! `cargo test -p snippets` compiles and runs every Rust snippet in `docs/*.md`.
//!
//! A snippet is a doctest, which may use `?` with no hidden `Ok(())` at its end.

include!(concat!(env!("OUT_DIR"), "/pages.rs"));

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
mod readme {}
