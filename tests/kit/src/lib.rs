//! What the tests, the fuzzers and the benchmarks share.

pub mod declared;
pub mod dice;
pub mod extras;
pub mod parallel;
pub mod problems;
pub mod real;
pub mod seal;
pub mod setup;
pub mod summary;
pub mod table;
pub mod tuner;
