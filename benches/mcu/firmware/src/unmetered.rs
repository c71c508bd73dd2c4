//! The harness for measuring flash. It does no arithmetic, so that a contender pays for every
//! floating-point routine that it needs.

use core::hint::black_box;

use crate::problem::{Problem, Readings};
use crate::{Contender, N};

pub struct Objective;

impl Objective {
    pub fn at<T: Copy>(&mut self, point: &[T; N]) -> T {
        black_box(point)[0]
    }

    pub fn read<P: Problem<R, L>, const R: usize, const L: usize>(
        &mut self,
        point: &[f32; N],
        readings: &mut Readings<R, L>,
    ) {
        black_box((point, readings));
    }
}

pub fn compete(contender: &mut impl Contender) {
    black_box(contender).minimize(&mut Objective);
}
