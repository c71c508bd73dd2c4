//! The optimizer types that are compiled in, and the choice of one for a run.

use pyo3::prelude::*;
use vmrp::Optimizer;
use vmrp::method::{Adaptive, Lean};

use crate::error::invalid;
use crate::padding::Real;
use crate::run::Run;
use crate::variant::Variant;

/// As `Shape` in `_declaration.py`.
#[derive(Clone, Copy, FromPyObject)]
pub struct Shape {
    pub lean: bool,
    pub single: bool,
    pub parameters: usize,
    pub residuals: usize,
    pub limits: usize,
}

pub struct Capacity {
    shape: Shape,
    size: usize,
    pub empty: fn() -> Box<dyn Run>,
}

macro_rules! capacities {
    ($($method:ident, $float:ty, $n:literal, $r:literal, $l:literal;)*) => {
        &[$(Capacity::of::<$float, $n, $method, $r, $l>(stringify!($method)),)*]
    };
}

/// The smallest that fits is taken, since padding adds to each call. Each row adds seconds to the
/// build, so `f32`, which is for the sizes of firmware, has few.
const CAPACITIES: &[Capacity] = capacities! {
    Adaptive, f64, 8, 32, 8;
    Adaptive, f64, 32, 32, 8;
    Adaptive, f64, 32, 512, 40;
    Adaptive, f64, 32, 5000, 200;
    Adaptive, f64, 128, 32, 8;
    Adaptive, f64, 128, 5000, 200;
    Adaptive, f32, 8, 32, 8;
    Adaptive, f32, 32, 32, 8;
    Adaptive, f32, 32, 256, 40;
    Adaptive, f32, 128, 5000, 200;
    Lean, f64, 32, 0, 0;
    Lean, f64, 128, 0, 0;
    Lean, f32, 32, 0, 0;
    Lean, f32, 128, 0, 0;
};

impl Capacity {
    const fn of<T: Real, const N: usize, M: Variant<R, L>, const R: usize, const L: usize>(
        method: &str,
    ) -> Self
    where
        Optimizer<T, N, M, R, L>: Run,
    {
        let lean = matches!(method.as_bytes(), b"Lean");
        Self {
            shape: Shape {
                lean,
                single: size_of::<T>() == 4,
                parameters: N,
                residuals: R,
                limits: L,
            },
            size: size_of::<Optimizer<T, N, M, R, L>>(),
            empty: || Box::new(Optimizer::<T, N, M, R, L>::empty()),
        }
    }

    pub fn holding(wanted: Shape) -> PyResult<&'static Self> {
        let method = if wanted.lean { "lean" } else { "adaptive" };
        let mut fitting: Vec<_> = CAPACITIES
            .iter()
            .filter(|Self { shape, .. }| (shape.lean, shape.single) == (wanted.lean, wanted.single))
            .collect();
        let mut narrow = |noun: &str, count: fn(Shape) -> usize| {
            let most = fitting.iter().map(|capacity| count(capacity.shape)).max().unwrap_or(0);
            fitting.retain(|capacity| count(capacity.shape) >= count(wanted));
            let refusal = format!("the {method} method takes at most {most} {noun}");
            if fitting.is_empty() {
                return Err(invalid(format!("{refusal}, not {}", count(wanted))));
            }
            Ok(())
        };
        narrow("parameters", |shape| shape.parameters)?;
        narrow("residuals", |shape| shape.residuals)?;
        narrow("limits", |shape| shape.limits)?;
        fitting.sort_by_key(|capacity| capacity.size);
        Ok(fitting[0])
    }

    pub fn with_stack<Output>(&self, call: impl FnOnce() -> Output) -> Output {
        with_stack(self.size, call)
    }
}

/// The library keeps its matrices on the stack, and a Python thread may have little of that. This is
/// enough for a run of this `size` even in a build that is not optimized. Only what is used is mapped.
pub fn with_stack<Output>(size: usize, call: impl FnOnce() -> Output) -> Output {
    let stack = 12 * size + (1 << 20);
    stacker::maybe_grow(stack, stack, call)
}
