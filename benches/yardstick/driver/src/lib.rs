//! The default optimizer behind one C function, for `library.py`.

mod readings;

use vmrp::{Config, Optimizer, Param, Stall};

/// One run. Points cross in shared buffers, since each argument of a Python callback costs time.
#[derive(Debug)]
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

/// Each method is safe to call if `N` is `self.n` and the pointers are valid.
impl Run {
    unsafe fn spec<const N: usize>(&self) -> [[f64; 4]; N] {
        // SAFETY: `spec` has `N` rows.
        unsafe { self.spec.cast::<[[f64; 4]; N]>().read() }
    }

    /// `None` ends the run.
    unsafe fn cost_at<const N: usize>(&self, point: [f64; N]) -> Option<f64> {
        // SAFETY: `point` holds `N` values, and `measure` writes `cost` before it returns true.
        unsafe {
            self.point.cast::<[f64; N]>().write(point);
            (self.measure)().then(|| self.cost.read())
        }
    }

    unsafe fn advise<const N: usize>(&self, point: [f64; N]) {
        // SAFETY: `advice` holds `N` values.
        unsafe { self.advice.cast::<[f64; N]>().write(point) }
    }
}

/// The shapes to compile: bit `2n` for `f64` and bit `2n + 1` for `f32`. Each one adds to the
/// build, which an ablation repeats for every mechanism, so `library.py` names those it needs.
const SHAPES: u128 = mask(option_env!("YARDSTICK_SHAPES"));

/// Every bit is set if the variable is not.
const fn mask(variable: Option<&str>) -> u128 {
    match variable {
        None => u128::MAX,
        Some(text) => match u128::from_str_radix(text, 10) {
            Ok(bits) => bits,
            Err(_) => panic!("a mask of shapes must be a decimal number"),
        },
    }
}

const fn wanted(n: usize, single: bool) -> bool {
    (SHAPES >> (2 * n + single as usize)) & 1 == 1
}

macro_rules! define_solver {
    ($name:ident, $float:ty) => {
        /// # Safety
        /// As for [`solve`], and `run.n` is `N`.
        unsafe fn $name<const N: usize>(run: &Run) {
            // SAFETY: the caller vouches for `N` and the pointers.
            let params = unsafe { run.spec::<N>() }.map(|row| {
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
                // SAFETY: as above.
                let Some(cost) = (unsafe { run.cost_at(point) }) else { break };
                optimizer.tell(cost as $float);
                let advice = optimizer.solution().point().map(f64::from);
                // SAFETY: as above.
                unsafe { run.advise(advice) };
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
            match (run.n, run.single) {
                $(($n, true) if const { wanted($n, true) } => solve_f32::<$n>,
                  ($n, false) if const { wanted($n, false) } => solve_f64::<$n>,)*
                _ => return false,
            }
        };
    }
    let solver: unsafe fn(&Run) = dispatch!(2 3 4 5 6 7 8 9 10 11 12 15 16 32);
    // SAFETY: each arm passes `run.n` as `N`; the caller vouches for the rest.
    unsafe { solver(run) };
    true
}
