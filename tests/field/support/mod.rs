//! What the topics share.

#[macro_use]
mod seeds;

mod chance;
mod problems;
mod readings;
mod run;

pub use vmrp::{Config, Optimizer, Param, Stall, Status};

pub use self::chance::Chance;
pub use self::problems::{Valley, bowl, rosenbrock};
pub use self::readings::*;
pub use self::run::*;
pub use self::seeds::{assert_passes, median};
