#![no_std]
#![no_main]

use contenders::{IS_SLOW, SLOW_BUDGET, library};
use vmrp::method::Adaptive;

/// With a tolerance the opening ends after one sweep, so that a short run reaches the model.
const TOLERANCE: f32 = if IS_SLOW { f32::MIN_POSITIVE } else { 0.0 };

contenders::library_program!(
    Adaptive,
    library::config::<Adaptive>(SLOW_BUDGET).tolerance(TOLERANCE),
    core::convert::identity
);
