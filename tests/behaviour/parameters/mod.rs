//! Parameters of every kind.

in_both_floats!(declarations, bounds, scales, grids, move_caps, combinations);

mod idle;
