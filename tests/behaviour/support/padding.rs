//! Declaring problems of any size for the few types of optimizer that the tests compile.

use std::array::from_fn;

use super::{Config, Param, Real};

/// The size of nearly every problem, once padded. The frozen snapshots have it too.
pub const N: usize = 5;
/// The sizes of the others.
pub const LARGE: usize = 8;
pub const HUGE: usize = 16;

pub type Point = [Real; N];

/// The usual parameter: from 0, with a step of 1.
pub const FREE: Param<Real> = from(0.0);

pub const fn from(start: Real) -> Param<Real> {
    Param::new(start).step(1.0)
}

pub const fn fixed(value: Real) -> Param<Real> {
    Param::new(value).bounds(value, value)
}

/// The padding is fixed at 1, where it adds nothing to the [`bowl`](super::bowl).
pub fn padded<const P: usize>(params: &[Param<Real>]) -> Config<Real, P> {
    assert!(params.len() <= P);
    Config::new(from_fn(|i| params.get(i).copied().unwrap_or(fixed(1.0))))
}

/// A point without its padding.
pub fn head<const K: usize>(point: &[Real]) -> [Real; K] {
    from_fn(|i| point[i])
}

pub fn config(params: &[Param<Real>]) -> Config<Real, N> {
    padded(params)
}

/// Unbounded parameters with a step of a half.
pub fn starting<const K: usize>(start: [Real; K]) -> Config<Real, N> {
    starting_in(&start)
}

pub fn starting_in<const P: usize>(start: &[Real]) -> Config<Real, P> {
    padded(&Vec::from_iter(start.iter().map(|&start| Param::new(start).step(0.5))))
}

pub fn stepping<const K: usize>(step: Real, start: [Real; K]) -> Config<Real, N> {
    config(&start.map(|start| Param::new(start).step(step)))
}

/// Parameters with a step of a half, all in the same range.
pub fn boxed<const K: usize>(lower: Real, upper: Real, start: [Real; K]) -> Config<Real, N> {
    boxed_in(lower, upper, &start)
}

pub fn boxed_in<const P: usize>(lower: Real, upper: Real, start: &[Real]) -> Config<Real, P> {
    let param = |&start| Param::new(start).step(0.5).bounds(lower, upper);
    padded(&Vec::from_iter(start.iter().map(param)))
}
