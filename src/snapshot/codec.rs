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

    #[inline(never)]
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(*self);
    }

    #[inline(never)]
    fn read(&mut self, reader: &mut Reader<'_>) {
        let word = reader.take();
        reader.store(self, word);
    }
}

impl<S: Stored, const K: usize> Stored for [S; K] {
    const STORED_SIZE: usize = K * S::STORED_SIZE;

    fn write(&self, writer: &mut Writer<'_>) {
        if K > 0 {
            write_all(self, writer);
        }
    }

    fn read(&mut self, reader: &mut Reader<'_>) {
        if K > 0 {
            read_all(self, reader);
        }
    }
}

#[inline(never)]
fn write_all(items: &[impl Stored], writer: &mut Writer<'_>) {
    items.iter().for_each(|item| item.write(writer));
}

#[inline(never)]
fn read_all(items: &mut [impl Stored], reader: &mut Reader<'_>) {
    items.iter_mut().for_each(|item| item.read(reader));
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

    /// The low `size` bytes of `bits`, and zeros if there are more.
    #[inline(never)]
    fn put_bits(&mut self, mut bits: u32, size: usize) {
        for slot in self.bytes.by_ref().take(size) {
            *slot = bits as u8;
            bits >>= 8;
        }
    }

    /// Lets `write` use up to `size` bytes, and fills the rest with zeros.
    pub fn padded(&mut self, size: usize, write: impl FnOnce(&mut Self)) {
        let end = self.bytes.len().saturating_sub(size);
        write(self);
        debug_assert!(self.bytes.len() >= end);
        self.put_bits(0, self.bytes.len().saturating_sub(end));
    }

    pub fn is_full(&self) -> bool {
        self.bytes.len() == 0
    }
}

/// The sizes in which a snapshot may differ from the optimizer that opens it, by padding.
#[derive(Clone, Copy)]
pub enum Extent {
    N,
    R,
    L,
}

#[derive(Clone)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    /// The snapshot's N, R and L.
    pub counts: [usize; 3],
    /// It reads zeros, for padding that the snapshot does not have.
    is_blank: bool,
    storing: bool,
    error: Option<SnapshotError>,
}

impl<'a> Reader<'a> {
    /// Unless `storing`, it only checks.
    pub fn new(bytes: &'a [u8], storing: bool) -> Self {
        Self { bytes, counts: [0; 3], is_blank: false, storing, error: None }
    }

    pub fn count(&self, extent: Extent) -> usize {
        self.counts[extent as usize]
    }

    /// Reads `count` items of `size` bytes. Further `items` get zeros, and further bytes are skipped.
    pub fn each<V>(
        &mut self,
        count: usize,
        size: usize,
        items: &mut [V],
        read: impl Fn(&mut Self, &mut V),
    ) {
        let (was_blank, surplus) = (self.is_blank, count.saturating_sub(items.len()));
        for (index, item) in items.iter_mut().enumerate() {
            self.is_blank = was_blank || index >= count;
            read(self, item);
        }
        self.is_blank = was_blank;
        self.skip(surplus.saturating_mul(size));
    }

    #[inline(never)]
    pub fn array<S: Stored>(&mut self, extent: Extent, items: &mut [S]) {
        self.each(self.count(extent), S::STORED_SIZE, items, |reader, item| item.read(reader));
    }

    #[inline(never)]
    pub fn skip(&mut self, size: usize) {
        if !self.is_blank {
            self.padded(size, |_| ());
        }
    }

    pub fn is_storing(&self) -> bool {
        self.storing
    }

    pub fn take<W: Word>(&mut self) -> W {
        W::decode(self)
    }

    /// Reads over `blank`, on either pass.
    pub fn take_over<S: Stored>(&mut self, mut blank: S) -> S {
        let storing = core::mem::replace(&mut self.storing, true);
        blank.read(self);
        self.storing = storing;
        blank
    }

    /// Reads a field that must satisfy `is_valid`.
    #[inline(never)]
    pub fn checked<S: Stored + Copy>(&mut self, slot: &mut S, is_valid: impl Fn(&S) -> bool) {
        let value = self.take_over(*slot);
        self.require(is_valid(&value));
        self.store(slot, value);
    }

    pub fn store<V>(&self, slot: &mut V, value: V) {
        if self.storing {
            *slot = value;
        }
    }

    #[inline(never)]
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

    pub fn finish(&self) -> Result<(), SnapshotError> {
        self.error.map_or(Ok(()), Err)
    }

    #[inline(never)]
    fn take_bits(&mut self, size: usize) -> u32 {
        if self.is_blank {
            return 0;
        }
        let Some((bytes, rest)) = self.bytes.split_at_checked(size) else {
            self.require(false);
            return 0;
        };
        self.bytes = rest;
        bytes.iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte))
    }
}

macro_rules! numbers {
    ($($number:ident)*) => {$(
        impl Word for $number {
            const SIZE: usize = size_of::<Self>();

            fn encode(self, writer: &mut Writer<'_>) {
                writer.put_bits(self.into(), Self::SIZE);
            }

            fn decode(reader: &mut Reader<'_>) -> Self {
                reader.take_bits(Self::SIZE) as Self
            }
        }
    )*};
}

numbers!(u8 u16 u32);

impl Word for u64 {
    const SIZE: usize = size_of::<Self>();

    fn encode(self, writer: &mut Writer<'_>) {
        writer.put(self as u32);
        writer.put((self >> 32) as u32);
    }

    fn decode(reader: &mut Reader<'_>) -> Self {
        Self::from(reader.take::<u32>()) | Self::from(reader.take::<u32>()) << 32
    }
}

impl<T: Float> Word for T {
    const SIZE: usize = size_of::<Self>();

    /// Targets differ in the bits of the NaN they produce; snapshots must not.
    #[inline(never)]
    fn encode(self, writer: &mut Writer<'_>) {
        let bits = if self.is_nan() { u64::MAX } else { self.bits() };
        if Self::SIZE == u32::SIZE { writer.put(bits as u32) } else { writer.put(bits) }
    }

    #[inline(never)]
    fn decode(reader: &mut Reader<'_>) -> Self {
        T::of_bits(if Self::SIZE == u32::SIZE {
            reader.take::<u32>().into()
        } else {
            reader.take()
        })
    }
}

impl Word for bool {
    const SIZE: usize = 1;

    fn encode(self, writer: &mut Writer<'_>) {
        writer.put(u8::from(self));
    }

    #[inline(never)]
    fn decode(reader: &mut Reader<'_>) -> Self {
        let byte: u8 = reader.take();
        reader.require(byte < 2);
        byte == 1
    }
}

/// Always finite.
impl<T: Float> Word for Option<T> {
    const SIZE: usize = 1 + T::SIZE;

    #[inline(never)]
    fn encode(self, writer: &mut Writer<'_>) {
        writer.put(self.is_some());
        writer.put(self.unwrap_or(T::ZERO));
    }

    #[inline(never)]
    fn decode(reader: &mut Reader<'_>) -> Self {
        let (is_some, value): (bool, T) = (reader.take(), reader.take());
        reader.require(value.is_finite());
        is_some.then_some(value)
    }
}
