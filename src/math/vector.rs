//! Operations on inline vectors. Loops run over all N entries, so that they unroll and vectorize;
//! entries past the number of free parameters hold zero.

use crate::math::float::Float;

/// Independent partial sums in a dot product. Fixed, so that every target adds in the same order.
const LANES: usize = 4;

pub fn dot<T: Float, const N: usize>(a: &[T; N], b: &[T; N]) -> T {
    // What the lanes would give, without their sums.
    if N == 1 { T::ZERO + a[0] * b[0] } else { dot_of(a, b) }
}

/// For slices of one length.
#[inline(always)]
pub fn dot_of<T: Float>(a: &[T], b: &[T]) -> T {
    let (a_chunks, a_rest) = a.as_chunks::<LANES>();
    let (b_chunks, b_rest) = b.as_chunks::<LANES>();
    let mut sums = [T::ZERO; LANES];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    // The rest keeps its lanes, so that padding changes no bit.
    for ((sum, &a), &b) in sums.iter_mut().zip(a_rest).zip(b_rest) {
        *sum += a * b;
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// `target += factor · source`
pub fn add_scaled<T: Float, const N: usize>(target: &mut [T; N], factor: T, source: &[T; N]) {
    for (target, &source) in target.iter_mut().zip(source) {
        *target += factor * source;
    }
}

#[inline(never)]
pub fn scale<T: Float, const N: usize>(vector: &mut [T; N], factor: T) {
    for entry in vector {
        *entry *= factor;
    }
}

/// Scales to length 1 and returns the old length, or `None` if it is zero or overflows.
pub fn normalize<T: Float, const N: usize>(vector: &mut [T; N]) -> Option<T> {
    let squared = dot(vector, vector);
    squared.is_positive_normal().then(|| {
        let length = squared.sqrt();
        scale(vector, T::ONE / length);
        length
    })
}

#[inline(never)]
pub fn length<T: Float, const N: usize>(vector: &[T; N]) -> T {
    dot(vector, vector).sqrt()
}

/// The length, for entries of any size.
pub fn safe_length<T: Float, const N: usize>(vector: &[T; N]) -> T {
    let size = largest(vector).at_least(T::TINY);
    length(&vector.map(|entry| entry / size)) * size
}

/// `a − b`
pub fn difference<T: Float, const N: usize>(a: &[T; N], b: &[T; N]) -> [T; N] {
    let mut difference = *a;
    add_scaled(&mut difference, -T::ONE, b);
    difference
}

/// `vector += (vector·along)·change`: one row of a rank-one update.
#[inline(never)]
pub fn shear<T: Float, const N: usize>(vector: &mut [T; N], along: &[T; N], change: &[T; N]) {
    add_scaled(vector, dot(vector, along), change);
}

#[inline(never)]
pub fn largest<T: Float, const N: usize>(vector: &[T; N]) -> T {
    largest_of(vector)
}

#[inline]
pub fn largest_of<T: Float>(entries: &[T]) -> T {
    entries.iter().fold(T::ZERO, |largest, entry| entry.abs().at_least(largest))
}
