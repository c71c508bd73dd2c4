//! Fields to bytes and back.
//!
//! A snapshot's body has two sections. The lasting one grows from its front and the work from its
//! back, so one pass over the fields fills both. Neither side can fail: past the end nothing is
//! written, and zeros are read.

use {crate::prelude::*, core::iter::successors};

/// A value that is all zeros, so that a `static` that holds it takes no flash.
pub trait Empty {
    const EMPTY: Self;
}

pub trait Stored: Empty + Sized {
    /// The most bytes that it takes.
    const SIZE: usize;
    /// The same for a scalar, which gives its `bits`. Any other type has 0, and its own `write`.
    const SCALAR_SIZE: usize = 0;

    fn bits(&self) -> u64 {
        0
    }

    fn set_bits(&mut self, _bits: u64) {}

    fn write(&self, writer: &mut Writer<'_>) {
        writer.batch(&mut const { Batch::of(&[Self::SIZE]) }, self);
    }

    fn read(&mut self, reader: &mut Reader<'_>) {
        reader.batch(&mut const { Batch::of(&[Self::SIZE]) }, self);
    }
}

/// The scalars at the front of a group go through the cursor's words in one call, which takes far
/// less flash than a call for each. All of this is known when compiling.
pub struct Batch {
    /// Two bits for each word: 1 or 2 for as many bytes, and 3 for four.
    shape: u32,
    words: usize,
    next: usize,
}

impl Batch {
    pub const fn of(mut sizes: &[usize]) -> Self {
        let (mut shape, mut words) = (0, 0);
        while let ([size @ 1..=8, rest @ ..], ..15) = (sizes, words) {
            shape |= [1, 2, 0b11, 0b1111][size.ilog2() as usize] << (2 * words);
            (sizes, words) = (rest, words + size.div_ceil(4));
        }
        Self { shape, words, next: 0 }
    }

    fn sizes(shape: u32) -> impl Iterator<Item = usize> {
        successors(Some(shape), |&rest| (rest > 3).then_some(rest >> 2)).map(|s| 1 << (s & 3) >> 1)
    }
}

/// The arrays whose padding is not stored, by the constant that is their capacity.
#[derive(Clone, Copy)]
pub enum Extent {
    N,
    R,
    L,
}

/// A place in a snapshot's body.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Cursor<B> {
    words: [u32; 16],
    is_in_work: bool,
    /// The bytes that have been passed at the front, and at the back.
    passed: [usize; 2],
    /// The free parameters, and the residuals and limits in use.
    extents: [usize; 3],
    bytes: B,
}

pub type Writer<'a> = Cursor<&'a mut [u8]>;
pub type Reader<'a> = Cursor<&'a [u8]>;

impl<B: AsRef<[u8]> + Default> Cursor<B> {
    pub fn new(bytes: B) -> Self {
        Self { bytes, ..Self::default() }
    }

    pub fn left(&self) -> usize {
        self.bytes.as_ref().len().saturating_sub(self.passed[0].saturating_add(self.passed[1]))
    }

    /// Passes over bytes of the present section, and returns where the first of them is.
    #[inline(never)]
    pub fn skip(&mut self, count: usize) -> usize {
        let passed = &mut self.passed[usize::from(self.is_in_work)];
        let at = core::mem::replace(passed, passed.saturating_add(count));
        if self.is_in_work { self.bytes.as_ref().len().wrapping_add(!at) } else { at }
    }

    pub fn set_extents(&mut self, extents: [usize; 3]) {
        self.extents = extents;
    }

    pub fn extent(&self, extent: Extent) -> usize {
        self.extents[extent as usize]
    }

    pub fn enter(&mut self, is_in_work: bool) {
        self.is_in_work = is_in_work;
    }
}

impl Writer<'_> {
    /// False if the `field` is past the end of the `batch`.
    #[inline(always)]
    pub fn batch<P: Stored>(&mut self, batch: &mut Batch, field: &P) -> bool {
        let words = [field.bits() as u32, (field.bits() >> 32) as u32];
        match (self.words.get_mut(batch.next..batch.words), P::SIZE) {
            (Some([low, high, ..]), 8) => [*low, *high] = words,
            (Some([low, ..]), _) => *low = words[0],
            _ => return false,
        }
        batch.next += P::SIZE.div_ceil(4);
        if batch.next == batch.words {
            self.put(batch.shape);
        }
        true
    }

    fn put(&mut self, shape: u32) {
        for (word, size) in (0..self.words.len()).zip(Batch::sizes(shape)) {
            for byte in 0..size {
                let (at, byte) = (self.skip(1), (self.words[word] >> (8 * byte)) as u8);
                self.bytes.get_mut(at).into_iter().for_each(|slot| *slot = byte);
            }
        }
    }

    #[inline(never)]
    pub fn items<P: Stored, const K: usize>(&mut self, extent: Extent, items: &[P; K]) {
        items.iter().take(self.extent(extent)).for_each(|item| item.write(self));
    }

    pub fn matrix<P: Stored, const N: usize>(&mut self, matrix: &[[P; N]]) {
        matrix.iter().take(self.extent(Extent::N)).for_each(|own| self.items(Extent::N, own));
    }
}

impl Reader<'_> {
    /// The work then reads as zeros.
    pub fn skip_work(&mut self) {
        self.passed[1] = self.bytes.len();
    }

    #[inline(always)]
    pub fn batch<P: Stored>(&mut self, batch: &mut Batch, field: &mut P) -> bool {
        if batch.next == 0 && batch.words > 0 {
            self.get(batch.shape);
        }
        match (self.words.get(batch.next..batch.words), P::SIZE) {
            (Some(&[low, high, ..]), 8) => field.set_bits(u64::from(low) | u64::from(high) << 32),
            (Some(&[low, ..]), _) => field.set_bits(low.into()),
            _ => return false,
        }
        batch.next += P::SIZE.div_ceil(4);
        true
    }

    fn get(&mut self, shape: u32) {
        for (word, size) in (0..self.words.len()).zip(Batch::sizes(shape)) {
            self.words[word] = (0..size).fold(0, |bits, byte| {
                bits | u32::from(*self.bytes.get(self.skip(1)).unwrap_or(&0)) << (8 * byte)
            });
        }
    }

    pub fn take<P: Stored>(&mut self) -> P {
        let mut value = P::EMPTY;
        value.read(self);
        value
    }

    /// Padding becomes zeros.
    #[inline(never)]
    pub fn items<P: Stored, const K: usize>(&mut self, extent: Extent, items: &mut [P; K]) {
        for (index, item) in items.iter_mut().enumerate() {
            if index < self.extent(extent) { item.read(self) } else { *item = P::EMPTY }
        }
    }

    pub fn matrix<P: Stored + Copy, const N: usize>(&mut self, matrix: &mut [[P; N]]) {
        matrix.as_flattened_mut().fill(P::EMPTY);
        matrix.iter_mut().take(self.extent(Extent::N)).for_each(|own| self.items(Extent::N, own));
    }
}

scalars! {
    bool = false, u8::from, |bits: u8| bits & 1 == 1;
    u8 = 0, u8::from, |bits| bits;
    u16 = 0, u16::from, |bits| bits;
    u32 = 0, u32::from, |bits| bits;
    u64 = 0, u64::from, |bits| bits;
    f32 = 0.0, f32::to_bits, f32::from_bits;
    f64 = 0.0, f64::to_bits, f64::from_bits;
    QueryId = QueryId(0), QueryId::to_bits, QueryId;
}

impl<P: Empty, const N: usize> Empty for [P; N] {
    const EMPTY: Self = [P::EMPTY; N];
}

impl<P: Stored, const N: usize> Stored for [P; N] {
    const SIZE: usize = N * P::SIZE;

    fn write(&self, writer: &mut Writer<'_>) {
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(&mut self, reader: &mut Reader<'_>) {
        self.iter_mut().for_each(|item| item.read(reader));
    }
}

impl<P> Empty for Option<P> {
    const EMPTY: Self = None;
}

impl<P, const N: usize> Empty for heapless::Vec<P, N> {
    const EMPTY: Self = Self::new();
}

impl<P: Stored, const N: usize> Stored for heapless::Vec<P, N> {
    const SIZE: usize = u8::SIZE + N * P::SIZE;

    fn write(&self, writer: &mut Writer<'_>) {
        (self.len() as u8).write(writer);
        self.iter().for_each(|item| item.write(writer));
    }

    /// In place, which takes less flash. So the list must have been filled.
    fn read(&mut self, reader: &mut Reader<'_>) {
        self.truncate(reader.take::<u8>().into());
        self.iter_mut().for_each(|item| item.read(reader));
    }
}
stored_enum!(Stall: Stop, Restart, Track);
stored_enum!(Purpose: Line, Step, Probe, Repeat, OnTheWay);
stored_enum!(Status: NotConfigured, Running, TargetReached, BudgetSpent, Converged, Flat, Diverging,
    NothingMeasured, LimitsNotMet);
