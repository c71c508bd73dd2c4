//! The default optimizer told residuals and limits, for `readings/product.py`.

use core::array::from_fn;

use vmrp::{Config, Optimizer, Param};

use crate::{Run, mask};

// Smaller problems are padded.
const N: usize = 16;
const R: usize = 256;
const L: usize = 40;

/// What `measure` writes beside the cost.
#[derive(Debug)]
#[repr(C)]
pub struct Readings {
    residuals: [f64; R],
    limits: [f64; L],
}

/// The shapes to compile. A bit's index is 4 for limits, plus 2 for residuals, plus 1 for `f32`.
const SHAPES: u128 = mask(option_env!("YARDSTICK_READINGS"));

const fn wanted(single: bool, residuals: bool, limits: bool) -> bool {
    (SHAPES >> (4 * limits as usize + 2 * residuals as usize + single as usize)) & 1 == 1
}

/// As [`solve`](crate::solve), with all the residuals or none, and all the limits or none.
///
/// # Safety
/// As for [`solve`](crate::solve), and `readings` is valid throughout the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solve_readings(
    run: &Run,
    residuals: bool,
    limits: bool,
    readings: *const Readings,
) -> bool {
    if run.n != N {
        return false;
    }
    macro_rules! solve {
        ($float:ty, $r:expr, $l:expr) => {{
            // SAFETY: `run.n` is `N`; the caller vouches for the pointers.
            let params = unsafe { run.spec::<N>() }.map(|row| {
                let [start, step, lower, upper] = row.map(|value| value as $float);
                Param::new(start).step(step).bounds(lower, upper)
            });
            let config = Config::new(params).seed(run.seed).residuals::<$r>().limits::<$l>();
            let mut optimizer = Optimizer::new(config).expect("a valid problem");
            while !optimizer.status().is_done() {
                let point = optimizer.ask().point().map(f64::from);
                // SAFETY: as above.
                let Some(cost) = (unsafe { run.cost_at(point) }) else { break };
                // SAFETY: only `measure` writes there, and it has returned.
                let read = unsafe { &*readings };
                optimizer.tell_readings(
                    cost as $float,
                    &from_fn(|i| read.residuals[i] as $float),
                    &from_fn(|i| read.limits[i] as $float),
                );
                let advice = optimizer.solution().point().map(f64::from);
                // SAFETY: as above.
                unsafe { run.advise(advice) };
            }
        }};
    }
    match (run.single, residuals, limits) {
        (false, true, false) if const { wanted(false, true, false) } => solve!(f64, R, 0),
        (false, false, true) if const { wanted(false, false, true) } => solve!(f64, 0, L),
        (false, true, true) if const { wanted(false, true, true) } => solve!(f64, R, L),
        (true, true, false) if const { wanted(true, true, false) } => solve!(f32, R, 0),
        (true, false, true) if const { wanted(true, false, true) } => solve!(f32, 0, L),
        (true, true, true) if const { wanted(true, true, true) } => solve!(f32, R, L),
        _ => return false,
    }
    true
}
