//! One word that stands for all that a run gave.

use vmrp::Query;

use crate::job::N;
use crate::kind::Number;

#[derive(Default)]
pub struct Digest(pub u64);

impl Digest {
    /// One-to-one in the digest and in the word, so that no single changed word goes unnoticed.
    pub fn word(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    pub fn numbers<T: Number>(&mut self, numbers: &[T]) {
        // Widening to f64 loses no bit.
        numbers.iter().for_each(|&number| self.word(number.into().to_bits()));
    }

    pub fn query<T: Number>(&mut self, query: &Query<T, N>) {
        self.word(query.id().to_bits());
        self.word(query.purpose() as u64);
        self.numbers(query.point());
    }
}
