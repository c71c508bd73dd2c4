//! Vectors. Each sum is taken in order, so zeros at the end change no bit.
//!
//! These are called from so many places that a chip keeps one copy of each.

use super::*;

#[cfg_attr(target_os = "none", inline(never))]
pub fn dot<T: Float, const N: usize>(a: &[T; N], b: &[T; N]) -> T {
    let mut sum = T::ZERO;
    unrolled(N, |i| sum += a[i] * b[i]);
    sum
}

#[cfg_attr(target_os = "none", inline(never))]
pub fn add_scaled<T: Float, const N: usize>(sum: &mut [T; N], factor: T, vector: &[T; N]) {
    unrolled(N, |i| sum[i] += factor * vector[i]);
}

/// A loop over `0..count` that is unrolled by eight, in a build for size too.
#[inline(always)]
pub fn unrolled(count: usize, mut body: impl FnMut(usize)) {
    macro_rules! each {
        ($from:expr; $($offset:literal)*) => {{ $(body($from + $offset);)* }};
    }
    for eight in 0..count / 8 {
        each!(8 * eight; 0 1 2 3 4 5 6 7);
    }
    (count / 8 * 8..count).for_each(body);
}

/// On a chip, this and [`clear`] take the place of `memclr`, which is ten times their size.
#[cfg_attr(target_os = "none", inline(never))]
pub fn filled<T: Float, const N: usize>(entry: T) -> [T; N] {
    [if cfg!(target_os = "none") { core::hint::black_box(entry) } else { entry }; N]
}

#[cfg_attr(target_os = "none", inline(never))]
pub fn clear<T: Float, const N: usize>(vector: &mut [T; N]) {
    *vector = filled(T::ZERO);
}

#[inline(never)]
pub fn length<T: Float, const N: usize>(vector: &[T; N]) -> T {
    dot(vector, vector).sqrt()
}

#[inline(never)]
pub fn scale<T: Float>(vector: &mut [T], factor: T) {
    vector.iter_mut().for_each(|entry| *entry *= factor);
}

#[inline(never)]
pub fn normalize<T: Float, const N: usize>(vector: &mut [T; N]) {
    let size = length(vector);
    scale(vector, size.inverse());
}

#[inline(never)]
pub fn weighted<T: Float, const N: usize>(vector: &[T; N], factors: &[T; N]) -> [T; N] {
    let mut product = *vector;
    product.iter_mut().zip(factors).for_each(|(entry, &factor)| *entry *= factor);
    product
}

#[inline(never)]
pub fn same<T: Float, const N: usize>(a: &[T; N], b: &[T; N]) -> bool {
    a == b
}

#[inline(never)]
pub fn copy<P: Copy>(to: &mut P, from: &P) {
    *to = *from;
}
