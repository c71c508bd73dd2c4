//! Arithmetic, in an order that is the same on every target.

pub mod dense;
pub mod factor;
pub mod float;
pub mod random;
pub mod root;
pub mod slots;
pub mod vector;
