//! Arithmetic, in an order that is the same on every target.

pub mod dense;
pub mod factor;
pub mod float;
pub mod random;
pub mod root;
pub mod slots;
pub mod vector;

/// A copy that the compiler knows not to overlap, so that it links no `memmove`, which takes 1.5 KB.
#[inline(never)]
pub fn assign<V: Copy>(to: &mut V, from: &V) {
    *to = *from;
}
