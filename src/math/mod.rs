//! Arithmetic, in an order that is the same on every target.

pub mod factor;
pub mod float;
pub mod matrix;
pub mod mean;
pub mod random;
pub mod vector;
