//! Between plain data and the library's generic types.

use std::array::from_fn;

use vmrp::{Config, Float, Param, Solution};

use super::{Matrix, Point};
use crate::setup::{Declared, Setup};

pub trait Number: Float + Into<f64> {
    fn narrow(number: f64) -> Self;
}

impl Number for f32 {
    fn narrow(number: f64) -> Self {
        number as f32
    }
}

impl Number for f64 {
    fn narrow(number: f64) -> Self {
        number
    }
}

pub fn point<T: Number>(point: &[T]) -> Point {
    from_fn(|i| point.get(i).map_or(0.0, |&entry| entry.into()))
}

pub fn matrix<T: Number, const N: usize>(matrix: [[T; N]; N]) -> Matrix {
    from_fn(|i| point(matrix.get(i).map_or(&[], |row| row.as_slice())))
}

pub fn narrow_matrix<T: Number, const N: usize>(matrix: &Matrix) -> [[T; N]; N] {
    from_fn(|i| from_fn(|j| T::narrow(matrix[i][j])))
}

pub fn solution<T: Number, const N: usize>(solution: Solution<T, N>) -> (Point, Option<f64>) {
    (point(solution.point()), solution.value().map(T::into))
}

pub fn config<T: Number, const N: usize>(setup: &Setup) -> Config<T, N> {
    let config = Config::new(from_fn(|i| param(&setup.params[i])));
    let config = config.seed(setup.seed).on_stall(setup.stall);
    let config = setup.budget.into_iter().fold(config, Config::budget);
    let config = setup.target.map(T::narrow).into_iter().fold(config, Config::target);
    let config = setup.noise.map(T::narrow).into_iter().fold(config, Config::noise);
    if setup.maximize { config.maximize() } else { config }
}

fn param<T: Number>(declared: &Declared) -> Param<T> {
    let param = Param::new(T::narrow(declared.start));
    let param = declared.step.map(T::narrow).into_iter().fold(param, Param::step);
    let param = declared.resolution.map(T::narrow).into_iter().fold(param, Param::resolution);
    let param = declared.max_move.map(T::narrow).into_iter().fold(param, Param::max_move);
    let bounded = |(lower, upper)| param.bounds(T::narrow(lower), T::narrow(upper));
    let param = declared.bounds.map_or(param, bounded);
    if declared.log_scale { param.log_scale() } else { param }
}
