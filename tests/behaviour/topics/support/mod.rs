//! What the topics share.

mod accidents;
mod chance;
mod declared;
mod figures;
mod problems;
mod run;

pub use vmrp::method::Method;
pub use vmrp::{Config, Optimizer, Param, Stall, Status};

pub use self::accidents::assert_survives;
pub use self::chance::Chance;
pub use self::declared::Declared;
pub use self::figures::{assert_mostly, median, report};
pub use self::problems::{Ellipsoid, bowl, distance, rosenbrock};
pub use self::run::{Run, runs};
pub use super::Real;

/// Every claim holds for each of these.
pub const SEEDS: std::ops::Range<u64> = 0..20;

/// A value that depends on the float type under test.
pub const fn by_width<T: Copy>(in_f32: T, in_f64: T) -> T {
    if size_of::<Real>() == 4 { in_f32 } else { in_f64 }
}

/// A cost near 1 can place its minimum to about √ε, and this is some tens of that.
pub const CLOSE: Real = by_width(5e-3, 1e-6);

/// Unbounded parameters with the usual step.
pub fn from<const N: usize>(start: [Real; N]) -> Config<Real, N> {
    stepping(0.5, start)
}

pub fn stepping<const N: usize>(step: Real, start: [Real; N]) -> Config<Real, N> {
    Config::new(start.map(|start| Param::new(start).step(step)))
}

/// Parameters with the usual step, all in the same range.
pub fn boxed<const N: usize>(lower: Real, upper: Real, start: [Real; N]) -> Config<Real, N> {
    Config::new(start.map(|start| Param::new(start).step(0.5).bounds(lower, upper)))
}

/// Makes a test for each method out of a function that is generic over the method.
macro_rules! with_every_method {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            with_every_method!(@each $name: adaptive Adaptive, es OnePlusOneEs,
                random_pursuit RandomPursuit, fixed_metric FixedMetric,
                variable_metric VariableMetric);
        }
    )*};
    (@each $name:ident: $($test:ident $method:ident),*) => {$(
        #[test]
        fn $test() {
            super::$name::<vmrp::method::$method>();
        }
    )*};
}
