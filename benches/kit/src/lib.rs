//! What the census, the plants and the rigs share.

pub mod dice;
pub mod parallel;
pub mod summary;
pub mod table;
