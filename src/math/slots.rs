//! An array of 16 + K·N items, which stable Rust cannot name as one.

use crate::math::float::Float;
use crate::math::vector::dot_of;

/// The items that do not depend on N.
pub const HEAD: usize = 16;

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
    /// The first `count` items, in two parts.
    #[inline(always)]
    pub fn parts(&self, count: usize) -> [&[P]; 2] {
        let tail = self.tail.as_flattened();
        [&self.head[..count.min(HEAD)], &tail[..count.saturating_sub(HEAD).min(tail.len())]]
    }

    #[inline(always)]
    pub fn parts_mut(&mut self, count: usize) -> [&mut [P]; 2] {
        let tail = self.tail.as_flattened_mut();
        let rest = count.saturating_sub(HEAD).min(tail.len());
        [&mut self.head[..count.min(HEAD)], &mut tail[..rest]]
    }

    #[inline(always)]
    pub fn first(&self, count: usize) -> impl Iterator<Item = &P> + Clone {
        let [head, tail] = self.parts(count);
        head.iter().chain(tail)
    }

    #[inline(always)]
    pub fn first_mut(&mut self, count: usize) -> impl Iterator<Item = &mut P> {
        let [head, tail] = self.parts_mut(count);
        head.iter_mut().chain(tail)
    }

    /// Visits the first `count` items beside those of `other`, in loops that vectorize.
    #[inline(always)]
    pub fn each_with<Q>(
        &mut self,
        other: &Slots<Q, N, K>,
        count: usize,
        mut visit: impl FnMut(&mut P, &Q),
    ) {
        for (own, others) in self.parts_mut(count).into_iter().zip(other.parts(count)) {
            own.iter_mut().zip(others).for_each(|(own, other)| visit(own, other));
        }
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
        let ([head, tail], [other_head, other_tail]) = (self.parts(count), other.parts(count));
        if count <= HEAD {
            dot_of(head, other_head)
        } else {
            dot_of(&self.head, &other.head) + dot_of(tail, other_tail)
        }
    }

    /// Adds `factor` times the first `count` items of `other`.
    #[inline]
    pub fn add_scaled(&mut self, factor: T, other: &Self, count: usize) {
        self.each_with(other, count, |own, &other| *own += factor * other);
    }
}
