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
    /// The bytes of stack that any call may need, even in a build that is not optimized.
    stack: usize,
    pub empty: fn() -> Box<dyn Run>,
}

macro_rules! capacities {
    ($($method:ident, $n:literal, $r:literal, $l:literal;)*) => {
        &[$(
            Capacity::of::<f32, $n, $method, $r, $l>(stringify!($method)),
            Capacity::of::<f64, $n, $method, $r, $l>(stringify!($method)),
        )*]
    };
}

/// The first that fits is taken. Each row adds seconds to the build, and padding adds to each call.
/// Limits have a row without residuals, since `maximize` is refused with those.
const CAPACITIES: &[Capacity] = capacities! {
    Adaptive, 32, 0, 0;
    Adaptive, 32, 0, 40;
    Adaptive, 32, 256, 40;
    Lean, 128, 0, 0;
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
            stack: 16 * size_of::<Optimizer<T, N, M, R, L>>() + (1 << 20),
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
        Ok(fitting[0])
    }

    /// The library keeps its matrices on the stack, and a Python thread may have little of that.
    pub fn with_stack<Output>(&self, call: impl FnOnce() -> Output) -> Output {
        stacker::maybe_grow(self.stack, self.stack, call)
    }
}
