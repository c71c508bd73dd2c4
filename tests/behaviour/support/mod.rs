//! What the topics share. It is compiled for each float type, and neither uses all of it.

#![allow(dead_code, unused_imports)]

mod accidents;
mod chance;
mod coverage;
mod padding;
mod problems;
mod readings;
mod record;
mod run;
mod skewed_bowl;

pub use vmrp::method::Method;
pub use vmrp::{Config, Optimizer, Param, Stall, Status};

pub use self::accidents::*;
pub use self::chance::Chance;
pub use self::coverage::*;
pub use self::padding::*;
pub use self::problems::*;
pub use self::readings::*;
pub use self::record::{Run, runs};
pub use self::run::*;
pub use self::skewed_bowl::SkewedBowl;
pub use super::Real;
pub use crate::seeds::*;

pub type Declared = kit::declared::Declared<Real>;

/// A value that depends on the float type under test.
pub const fn by_width<T: Copy>(in_f32: T, in_f64: T) -> T {
    if size_of::<Real>() == 4 { in_f32 } else { in_f64 }
}

/// A cost near 1 can place its minimum to about √ε, and this is some tens of that.
pub const CLOSE: Real = by_width(5e-3, 1e-6);
