//! Arithmetic, in an order that is the same on every target.

pub mod factor;
pub mod float;
pub mod least_squares;
pub mod random;
pub mod vector;
