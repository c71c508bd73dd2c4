//! Between plain data and the library's generic types.

use std::array::from_fn;

use vmrp::{Config, Float, Param, Solution};

use super::{Answer, Matrix};
use crate::number::Width;
use crate::setup::{Declared, Setup};

pub trait Number: Float + Into<f64> {
    const WIDTH: Width;

    fn narrow(number: f64) -> Self;
}

impl Number for f32 {
    const WIDTH: Width = Width::F32;

    fn narrow(number: f64) -> Self {
        number as f32
    }
}

impl Number for f64 {
    const WIDTH: Width = Width::F64;

    fn narrow(number: f64) -> Self {
        number
    }
}

pub fn padded<T: Number, const K: usize>(numbers: &[T]) -> [f64; K] {
    from_fn(|i| numbers.get(i).map_or(0.0, |&entry| entry.into()))
}

pub fn narrow<T: Number, const K: usize>(numbers: &[f64]) -> [T; K] {
    from_fn(|i| T::narrow(numbers[i]))
}

pub fn matrix<T: Number, const N: usize>(matrix: [[T; N]; N]) -> Matrix {
    from_fn(|i| padded(matrix.get(i).map_or(&[], |row| row.as_slice())))
}

pub fn narrow_matrix<T: Number, const N: usize>(matrix: &Matrix) -> [[T; N]; N] {
    from_fn(|i| narrow(&matrix[i]))
}

pub fn answer<T: Number, const N: usize>(of: Solution<T, N>) -> Answer {
    let (value, std_error) = (of.value().map(T::into), of.std_error().map(T::into));
    Answer { point: padded(of.point()), value, std_error }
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
