//! Arithmetic, in an order that is the same on every target.

pub mod factor;
pub mod float;
pub mod random;
pub mod vector;
