//! Following a plant that changes.

in_both_floats!(drift);

mod arm;
mod limits;
mod solar;
mod steady;
