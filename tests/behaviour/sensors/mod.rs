//! Readings that are noisy, wild, late or missing.

in_both_floats!(noise, outliers, failures, lag);

mod error_bars;
mod faint_noise;
mod offsets;
mod rough_rigs;
mod uneven_noise;
