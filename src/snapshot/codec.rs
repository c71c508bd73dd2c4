//! Little-endian fields of fixed size.
//!
//! A snapshot is read twice: once to check it, and once to store it. So a refused snapshot changes
//! nothing, and no copy of the matrix passes through the stack.

use crate::api::error::SnapshotError;
use crate::math::float::Float;

/// A small value that is decoded whole.
pub(crate) trait Word: Copy {
    const SIZE: usize;
    fn encode(self, writer: &mut Writer<'_>);
    fn decode(reader: &mut Reader<'_>) -> Self;
}

/// State that is restored in place.
pub(crate) trait Stored {
    const STORED_SIZE: usize;
    fn write(&self, writer: &mut Writer<'_>);
    fn read(&mut self, reader: &mut Reader<'_>);
}

impl<W: Word> Stored for W {
    const STORED_SIZE: usize = W::SIZE;

    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(*self);
    }

    fn read(&mut self, reader: &mut Reader<'_>) {
        reader.field(self, |_, _| true);
    }
}

pub struct Writer<'a> {
    bytes: core::slice::IterMut<'a, u8>,
}

impl<'a> Writer<'a> {
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self { bytes: bytes.iter_mut() }
    }

    pub fn put<W: Word>(&mut self, word: W) {
        word.encode(self);
    }

    fn put_bytes(&mut self, bytes: &[u8]) {
        for (&byte, slot) in bytes.iter().zip(&mut self.bytes) {
            *slot = byte;
        }
    }

    /// Lets `write` use up to `size` bytes, and fills the rest with zeros.
    pub fn padded(&mut self, size: usize, write: impl FnOnce(&mut Self)) {
        let end = self.bytes.len().saturating_sub(size);
        write(self);
        debug_assert!(self.bytes.len() >= end);
        (end..self.bytes.len()).for_each(|_| self.put(0_u8));
    }

    pub fn is_full(&self) -> bool {
        self.bytes.len() == 0
    }
}

pub struct Reader<'a> {
    bytes: &'a [u8],
    dimension: usize,
    storing: bool,
    error: Option<SnapshotError>,
}

impl<'a> Reader<'a> {
    /// `dimension` is the number of free parameters. Unless `storing`, it only checks.
    pub fn new(bytes: &'a [u8], dimension: usize, storing: bool) -> Self {
        Self { bytes, dimension, storing, error: None }
    }

    pub fn dimension(&self) -> usize {
        self.dimension
    }

    pub fn take<W: Word>(&mut self) -> W {
        W::decode(self)
    }

    /// Reads a field that must satisfy `is_valid`, which is also given the dimension.
    pub fn field<W: Word>(&mut self, slot: &mut W, is_valid: impl Fn(&W, usize) -> bool) {
        let word = self.take();
        self.require(is_valid(&word, self.dimension));
        self.store(slot, word);
    }

    pub fn store<V>(&self, slot: &mut V, value: V) {
        if self.storing {
            *slot = value;
        }
    }

    pub fn require(&mut self, invariant: bool) {
        if !invariant {
            self.refuse(SnapshotError::InvalidState);
        }
    }

    /// The first cause is the one reported.
    pub fn refuse(&mut self, error: SnapshotError) {
        self.error.get_or_insert(error);
    }

    /// Lets `read` use up to `size` bytes, and skips the rest.
    pub fn padded<V>(&mut self, size: usize, read: impl FnOnce(&mut Self) -> V) -> V {
        let rest = self.bytes.get(size..);
        self.require(rest.is_some());
        let value = read(self);
        self.bytes = rest.unwrap_or_default();
        value
    }

    pub fn is_at_end(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn finish(self) -> Result<(), SnapshotError> {
        self.error.map_or(Ok(()), Err)
    }

    fn take_bytes<const K: usize>(&mut self) -> [u8; K] {
        let Some((bytes, rest)) = self.bytes.split_first_chunk() else {
            self.require(false);
            return [0; K];
        };
        self.bytes = rest;
        *bytes
    }
}

macro_rules! numbers {
    ($($number:ident)*) => {$(
        impl Word for $number {
            const SIZE: usize = size_of::<Self>();

            fn encode(self, writer: &mut Writer<'_>) {
                writer.put_bytes(&self.to_le_bytes());
            }

            fn decode(reader: &mut Reader<'_>) -> Self {
                Self::from_le_bytes(reader.take_bytes())
            }
        }
    )*};
}

numbers!(u8 u16 u32 u64);

macro_rules! floats {
    ($($float:ident $bits:ident)*) => {$(
        impl Word for $float {
            const SIZE: usize = size_of::<Self>();

            /// Targets differ in the bits of the NaN they produce; snapshots must not.
            fn encode(self, writer: &mut Writer<'_>) {
                writer.put(if self.is_nan() { $bits::MAX } else { self.to_bits() });
            }

            fn decode(reader: &mut Reader<'_>) -> Self {
                Self::from_bits(reader.take())
            }
        }
    )*};
}

floats!(f32 u32 f64 u64);

impl Word for bool {
    const SIZE: usize = 1;

    fn encode(self, writer: &mut Writer<'_>) {
        writer.put(u8::from(self));
    }

    fn decode(reader: &mut Reader<'_>) -> Self {
        let byte: u8 = reader.take();
        reader.require(byte < 2);
        byte == 1
    }
}

impl<T: Float> Word for Option<T> {
    const SIZE: usize = 1 + T::SIZE;

    fn encode(self, writer: &mut Writer<'_>) {
        writer.put(self.is_some());
        writer.put(self.unwrap_or(T::ZERO));
    }

    fn decode(reader: &mut Reader<'_>) -> Self {
        let (is_some, value): (bool, T) = (reader.take(), reader.take());
        is_some.then_some(value)
    }
}

impl<W: Word, const K: usize> Word for [W; K] {
    const SIZE: usize = K * W::SIZE;

    fn encode(self, writer: &mut Writer<'_>) {
        self.into_iter().for_each(|word| writer.put(word));
    }

    fn decode(reader: &mut Reader<'_>) -> Self {
        core::array::from_fn(|_| reader.take())
    }
}
