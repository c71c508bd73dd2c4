//! The default optimizer behind one C function, for `product.py`.

use vmrp::{Config, Optimizer, Param, Stall};

/// One run. Points cross in shared buffers, since each argument of a Python callback costs time.
#[repr(C)]
pub struct Run {
    /// The number of parameters.
    n: usize,
    /// Whether to compute in `f32`.
    single: bool,
    /// Whether to select [`Stall::Restart`].
    restart: bool,
    seed: u64,
    /// `n` rows of start, step, lower and upper.
    spec: *const [f64; 4],
    /// Takes the `n` coordinates to measure.
    point: *mut f64,
    /// Takes the `n` coordinates that the optimizer recommends so far.
    advice: *mut f64,
    /// Measures `point` and writes `cost`. False ends the run.
    measure: extern "C" fn() -> bool,
    cost: *const f64,
}

/// The shapes to compile: bit `2n` for `f64` and bit `2n + 1` for `f32`. Each one adds to the
/// build, which an ablation repeats for every mechanism, so `product.py` names those it needs.
const SHAPES: u128 = match option_env!("YARDSTICK_SHAPES") {
    None => u128::MAX,
    Some(text) => match u128::from_str_radix(text, 10) {
        Ok(bits) => bits,
        Err(_) => panic!("YARDSTICK_SHAPES must be a decimal number"),
    },
};

const fn wanted(n: usize, single: bool) -> bool {
    (SHAPES >> (2 * n + single as usize)) & 1 == 1
}

macro_rules! define_solver {
    ($name:ident, $float:ty) => {
        /// # Safety
        /// As for [`solve`], and `run.n` is `N`.
        unsafe fn $name<const N: usize>(run: &Run) {
            // SAFETY: `spec` has `N` rows.
            let spec = unsafe { run.spec.cast::<[[f64; 4]; N]>().read() };
            let params = spec.map(|row| {
                let [start, step, lower, upper] = row.map(|value| value as $float);
                Param::new(start).step(step).bounds(lower, upper)
            });
            let mut config = Config::new(params).seed(run.seed);
            if run.restart {
                config = config.on_stall(Stall::Restart);
            }
            let mut optimizer = Optimizer::<$float, N>::new(config).expect("a valid problem");
            while !optimizer.status().is_done() {
                let point = optimizer.ask().point().map(f64::from);
                let advice = optimizer.solution().point().map(f64::from);
                // SAFETY: both buffers hold `N` values.
                unsafe {
                    run.point.cast::<[f64; N]>().write(point);
                    run.advice.cast::<[f64; N]>().write(advice);
                }
                if !(run.measure)() {
                    break;
                }
                // SAFETY: `measure` has just written `cost`.
                optimizer.tell(unsafe { run.cost.read() } as $float);
            }
        }
    };
}

define_solver!(solve_f32, f32);
define_solver!(solve_f64, f64);

/// Runs until the optimizer is done or `measure` ends it. False if the shape isn't compiled in.
///
/// # Safety
/// The pointers in `run` are valid throughout the call, for the lengths that [`Run`] gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solve(run: &Run) -> bool {
    macro_rules! dispatch {
        ($($n:literal)*) => {
            // SAFETY: each arm passes `run.n` as `N`; the caller vouches for the rest.
            match (run.n, run.single) {
                $(($n, true) if const { wanted($n, true) } => unsafe { solve_f32::<$n>(run) },
                  ($n, false) if const { wanted($n, false) } => unsafe { solve_f64::<$n>(run) },)*
                _ => return false,
            }
        };
    }
    dispatch!(2 3 4 5 6 7 8 9 10 11 12 15 16 32);
    true
}
