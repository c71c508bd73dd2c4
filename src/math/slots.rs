//! An array of 16 + K·N items, which stable Rust cannot name as one.

use core::ops::Range;

use crate::math::float::Float;
use crate::math::vector::{add_scaled, dot_of};

/// The items that do not depend on N.
pub const HEAD: usize = 16;
/// They are summed in blocks of this many, which fit the registers of a Cortex-M4F.
const BLOCK: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Slots<P, const N: usize, const K: usize> {
    head: [P; HEAD],
    tail: [[P; N]; K],
}

impl<P: Copy, const N: usize, const K: usize> Slots<P, N, K> {
    pub const fn filled(item: P) -> Self {
        Self { head: [item; HEAD], tail: [[item; N]; K] }
    }
}

impl<P, const N: usize, const K: usize> Slots<P, N, K> {
    /// Where the items in `range` are, in the head and in the tail.
    #[inline(always)]
    fn split(range: Range<usize>) -> [Range<usize>; 2] {
        let (head, tail) = (range.end.min(HEAD), range.end.saturating_sub(HEAD).min(K * N));
        [range.start.min(head)..head, range.start.saturating_sub(HEAD).min(tail)..tail]
    }

    #[inline(always)]
    pub fn parts(&self, range: Range<usize>) -> [&[P]; 2] {
        let [head, tail] = Self::split(range);
        [
            self.head.get(head).unwrap_or_default(),
            self.tail.as_flattened().get(tail).unwrap_or_default(),
        ]
    }

    #[inline(always)]
    pub fn parts_mut(&mut self, range: Range<usize>) -> [&mut [P]; 2] {
        let [head, tail] = Self::split(range);
        [
            self.head.get_mut(head).unwrap_or_default(),
            self.tail.as_flattened_mut().get_mut(tail).unwrap_or_default(),
        ]
    }

    #[inline(always)]
    pub fn first(&self, count: usize) -> impl Iterator<Item = &P> + Clone {
        let [head, tail] = self.parts(0..count);
        head.iter().chain(tail)
    }

    #[inline(always)]
    pub fn first_mut(&mut self, count: usize) -> impl Iterator<Item = &mut P> {
        let [head, tail] = self.parts_mut(0..count);
        head.iter_mut().chain(tail)
    }

    /// Visits the items in `range` beside those of `other`, in loops that vectorize.
    #[inline(always)]
    pub fn each_with<Q>(
        &mut self,
        other: &Slots<Q, N, K>,
        range: Range<usize>,
        mut visit: impl FnMut(&mut P, &Q),
    ) {
        for (own, others) in self.parts_mut(range.clone()).into_iter().zip(other.parts(range)) {
            own.iter_mut().zip(others).for_each(|(own, other)| visit(own, other));
        }
    }

    /// The sum of the `term`s of the items in `range`, each beside that of `other`.
    #[inline(always)]
    pub fn weighted_sum<T: Float, Q, const D: usize>(
        &self,
        other: &Slots<Q, N, K>,
        range: Range<usize>,
        term: impl for<'a> Fn(&'a P, &Q) -> (&'a [T; D], T),
    ) -> [T; D] {
        let mut sum = [T::ZERO; D];
        for (own, others) in self.parts(range.clone()).into_iter().zip(other.parts(range)) {
            for (vector, weight) in own.iter().zip(others).map(|(own, other)| term(own, other)) {
                add_scaled(&mut sum, weight, vector);
            }
        }
        sum
    }
}

/// An index that is out of range gives some item, and does not panic.
impl<P, const N: usize, const K: usize> core::ops::Index<usize> for Slots<P, N, K> {
    type Output = P;

    #[inline(always)]
    fn index(&self, index: usize) -> &P {
        self.tail.as_flattened().get(index.wrapping_sub(HEAD)).unwrap_or(&self.head[index % HEAD])
    }
}

impl<P, const N: usize, const K: usize> core::ops::IndexMut<usize> for Slots<P, N, K> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut P {
        self.tail
            .as_flattened_mut()
            .get_mut(index.wrapping_sub(HEAD))
            .unwrap_or(&mut self.head[index % HEAD])
    }
}

impl<T: Float, const N: usize, const K: usize> Slots<T, N, K> {
    pub const ZERO: Self = Self::filled(T::ZERO);

    /// Of the first `count` items.
    #[inline]
    pub fn dot(&self, other: &Self, count: usize) -> T {
        let ([head, tail], [other_head, other_tail]) =
            (self.parts(0..count), other.parts(0..count));
        if count <= HEAD {
            dot_of(head, other_head)
        } else {
            dot_of(&self.head, &other.head) + dot_of(tail, other_tail)
        }
    }

    /// Makes the first `count` items the sum of the `rows` in `range`, with these `weights`. The first
    /// `cleared` columns hold zero above the diagonal, which saves work and changes no bit.
    #[inline(never)]
    pub fn mix(
        &mut self,
        count: usize,
        (rows, cleared): (&Slots<Self, N, K>, usize),
        weights: &Self,
        range: Range<usize>,
    ) {
        let range_for = |start: usize, end: usize| {
            if end <= cleared { range.start.max(start)..range.end } else { range.clone() }
        };
        for (i, block) in self.head.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            if i * BLOCK < count {
                let range = range_for(i * BLOCK, (i + 1) * BLOCK);
                *block = rows.weighted_sum(weights, range, |row, &weight| {
                    (&row.head.as_chunks().0[i % (HEAD / BLOCK)], weight)
                });
            }
        }
        for (i, block) in self.tail.iter_mut().enumerate() {
            if HEAD + i * N < count {
                let range = range_for(HEAD + i * N, HEAD + (i + 1) * N);
                *block =
                    rows.weighted_sum(weights, range, |row, &weight| (&row.tail[i % K], weight));
            }
        }
    }
}
