//! Arithmetic, in an order that is the same on every target.

pub mod factor;
mod float;
mod matrix;
mod mean;
mod random;
mod vector;

pub use self::{float::Float, matrix::*, mean::Mean, random::Random, vector::*};
