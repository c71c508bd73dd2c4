//! Finding the optimum of an exact cost, and stopping.

in_both_floats!(convergence, efficiency, stopping, restarts);

mod awkward;
mod diverging;
mod edges;
mod targets;
