//! A plane between the points that are good and those that are bad, where that is all that readings
//! say: experiments that fail, and limits that are clipped, rounded or pass-or-fail.
//!
//! It is a linear support vector machine with a squared hinge, found by Newton's method. A step to
//! the plane is good or bad about equally often, so the steps bisect the true border.

use super::memory::Facts;
use super::model::{Model, Sources};
use crate::math::dense::{add_square, dual_rows, times};
use crate::math::factor::{Matrix, set_diagonal};
use crate::math::float::Float;
use crate::math::slots::Slots;
use crate::math::vector::{self, add_scaled, dot};
use crate::tuning::choice::*;

/// Allows the offsets d with normal·d ≤ room.
#[derive(Clone, Copy, Debug)]
pub struct Plane<T, const N: usize> {
    pub normal: [T; N],
    pub room: T,
}

impl<T: Float, const N: usize> Plane<T, N> {
    pub const NONE: Self = Self { normal: [T::ZERO; N], room: T::ZERO };
}

impl<T: Float, const N: usize, const K: usize, const R: usize, const L: usize>
    Model<T, N, K, R, L>
{
    /// The border of the `limit`-th limit, or else of failures. It marks the spots that hold it up.
    #[inline(never)]
    pub fn find_border(
        &self,
        limit: Option<usize>,
        sources: &Sources<'_, T, N, K, R, L>,
        (offsets, supports): (&mut Slots<[T; N], N, K>, &mut Slots<bool, N, K>),
        (hessian, inverse): (&mut Matrix<T, N>, &mut Matrix<T, N>),
    ) -> Plane<T, N> {
        let (memory, dimension) = (sources.memory, self.frame.dimension);
        // +1 if it is bad, −1 if it is good, and 0 if it says nothing.
        let label =
            |facts: &Facts<T, R, L>| match limit.and_then(|index| facts.mean.limits.get(index)) {
                _ if facts.plant != memory.tags.plant => T::ZERO,
                Some(_) if facts.has_failed => T::ZERO,
                Some(&reading) if reading > T::ZERO => T::ONE,
                None if facts.has_failed => {
                    let is_chance = sources.knowledge.is_flaky && facts.count < FLAKY_FAILURES;
                    if is_chance || memory.age(facts) > WALL_ROUNDS * (dimension + 1) {
                        T::ZERO
                    } else {
                        T::ONE
                    }
                }
                _ => -T::ONE,
            };
        if label(&memory.centre().facts) > T::ZERO
            || memory.iter().all(|spot| label(&spot.facts) <= T::ZERO)
        {
            return Plane::NONE;
        }
        offsets.each_with(&memory.spots, 0..memory.len(), |offset, spot| {
            *offset = self.offset(sources, &spot.point)
        });
        // Far points count for less, since the border may be curved.
        let weight = |index: usize| {
            let square = dot(&offsets[index], &offsets[index]);
            let weight =
                T::count(memory.spots[index].facts.count.into()) / (T::ONE + square).squared();
            if weight.is_positive_normal() { weight } else { T::ZERO }
        };
        let (mut normal, mut level) = ([T::ZERO; N], T::ZERO);
        let is_near = |i: usize, normal: &[T; N], level: T| {
            let label = label(&memory.spots[i].facts);
            label != T::ZERO
                && weight(i) > T::ZERO
                && label * (dot(normal, &offsets[i]) + level) < T::ONE
        };
        for pass in 0..BORDER_PASSES {
            let near = || (0..memory.len()).filter(|&i| is_near(i, &normal, level));
            let (mut sum, mut middle, mut mean) = (T::ZERO, [T::ZERO; N], T::ZERO);
            for i in near() {
                sum += weight(i);
                add_scaled(&mut middle, weight(i), &offsets[i]);
                mean += weight(i) * label(&memory.spots[i].facts);
            }
            vector::scale(&mut middle, T::ONE / sum);
            let (mean, mut pull) = (mean / sum, [T::ZERO; N]);
            set_diagonal(hessian, dimension, T::of(BORDER_RIDGE));
            for i in near() {
                let offset = vector::difference(&offsets[i], &middle);
                add_square(hessian, weight(i), &offset, dimension);
                add_scaled(&mut pull, weight(i) * (label(&memory.spots[i].facts) - mean), &offset);
            }
            if !mean.is_finite() || dual_rows(hessian, inverse, dimension).is_none() {
                break;
            }
            let next = times(inverse, &pull, dimension);
            let next_level = mean - dot(&next, &middle);
            let is_settled = (0..memory.len())
                .all(|i| is_near(i, &normal, level) == is_near(i, &next, next_level));
            // Later steps are halved, since whole ones can cycle.
            let share = if pass < BORDER_PASSES / 2 || is_settled { T::ONE } else { T::of(0.5) };
            normal = core::array::from_fn(|i| normal[i].toward(next[i], share));
            level = level.toward(next_level, share);
            if is_settled {
                break;
            }
        }
        (0..memory.len()).for_each(|i| supports[i] |= is_near(i, &normal, level));
        Plane {
            normal,
            room: (-level - T::of(BORDER_MARGIN))
                .at_least(-vector::length(&normal).times(BORDER_RETREAT)),
        }
    }
}
