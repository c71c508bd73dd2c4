//! Fields to bytes and back.
//!
//! A snapshot's body has two sections. The lasting one grows from its front and the work from its
//! back, so one pass over the fields fills both. Neither side can fail: past the end nothing is
//! written, and zeros are read.

use crate::api::settings::Stall;
use crate::{Purpose, QueryId, Status};

/// A value that is all zeros, so that a `static` that holds it takes no flash.
pub trait Empty {
    const EMPTY: Self;
}

pub trait Stored: Empty {
    /// The most bytes that it takes.
    const SIZE: usize;

    fn write(&self, writer: &mut Writer<'_>);
    fn read(&mut self, reader: &mut Reader<'_>);
}

/// The arrays whose padding is not stored, by the constant that is their capacity.
#[derive(Clone, Copy)]
pub enum Extent {
    N,
    R,
    L,
}

/// A place in a snapshot's body.
#[derive(Clone)]
pub struct Cursor<B> {
    is_in_work: bool,
    /// Work is left out.
    skips_work: bool,
    /// The free parameters, and the residuals and limits in use.
    extents: [usize; 3],
    bytes: B,
}

pub type Writer<'a> = Cursor<&'a mut [u8]>;
pub type Reader<'a> = Cursor<&'a [u8]>;

impl<B> Cursor<B> {
    pub fn new(bytes: B) -> Self {
        Self { is_in_work: false, skips_work: false, extents: [0; 3], bytes }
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
    #[inline(never)]
    fn put(&mut self, mut word: u32, size: usize) {
        for _ in 0..size {
            let slot = match self.is_in_work {
                true => self.bytes.split_off_last_mut(),
                false => self.bytes.split_off_first_mut(),
            };
            slot.into_iter().for_each(|slot| *slot = word as u8);
            word >>= 8;
        }
    }

    #[inline(never)]
    pub fn items<P: Stored>(&mut self, extent: Extent, items: &[P]) {
        items.iter().take(self.extent(extent)).for_each(|item| item.write(self));
    }

    #[inline(never)]
    pub fn vector<P: Stored, const N: usize>(&mut self, vector: &[P; N]) {
        self.items(Extent::N, vector);
    }

    #[inline(never)]
    pub fn matrix<P: Stored, const N: usize>(&mut self, matrix: &[[P; N]; N]) {
        matrix.iter().take(self.extent(Extent::N)).for_each(|column| self.vector(column));
    }
}

impl Reader<'_> {
    pub fn skip_work(&mut self) {
        self.skips_work = true;
    }

    /// The bytes that are left.
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn skip(&mut self, count: usize) {
        self.bytes = self.bytes.get(count..).unwrap_or_default();
    }

    #[inline(never)]
    fn word(&mut self, size: usize) -> u32 {
        (0..size).fold(0, |word, i| {
            let byte = match (self.is_in_work, self.skips_work) {
                (true, true) => None,
                (true, false) => self.bytes.split_off_last(),
                (false, _) => self.bytes.split_off_first(),
            };
            word | u32::from(*byte.unwrap_or(&0)) << (8 * (i % 4))
        })
    }

    pub fn take<P: Stored>(&mut self) -> P {
        let mut value = P::EMPTY;
        value.read(self);
        value
    }

    /// Padding becomes zeros.
    #[inline(never)]
    pub fn items<P: Stored>(&mut self, extent: Extent, items: &mut [P]) {
        for (index, item) in items.iter_mut().enumerate() {
            *item = if index < self.extent(extent) { self.take() } else { P::EMPTY };
        }
    }

    #[inline(never)]
    pub fn vector<P: Stored, const N: usize>(&mut self, vector: &mut [P; N]) {
        self.items(Extent::N, vector);
    }

    #[inline(never)]
    pub fn matrix<P: Stored + Copy, const N: usize>(&mut self, matrix: &mut [[P; N]; N]) {
        for (index, column) in matrix.iter_mut().enumerate() {
            if index < self.extent(Extent::N) { self.vector(column) } else { column.fill(P::EMPTY) }
        }
    }
}

macro_rules! words {
    ($($type:ty = $empty:expr, $size:expr, $encode:expr, $decode:expr;)*) => {$(
        impl Empty for $type {
            const EMPTY: Self = $empty;
        }

        impl Stored for $type {
            const SIZE: usize = $size;

            #[inline(never)]
            fn write(&self, writer: &mut Writer<'_>) {
                writer.put($encode(*self), $size);
            }

            #[inline(never)]
            fn read(&mut self, reader: &mut Reader<'_>) {
                *self = $decode(reader.word($size));
            }
        }
    )*};
}

words! {
    bool = false, 1, u32::from, |word| word != 0;
    u8 = 0, 1, u32::from, |word| word as u8;
    u16 = 0, 2, u32::from, |word| word as u16;
    u32 = 0, 4, u32::from, u32::from;
    f32 = 0.0, 4, f32::to_bits, f32::from_bits;
}

macro_rules! double_words {
    ($($type:ty = $empty:expr, $encode:expr, $decode:expr;)*) => {$(
        impl Empty for $type {
            const EMPTY: Self = $empty;
        }

        impl Stored for $type {
            const SIZE: usize = size_of::<u64>();

            #[inline(never)]
            fn write(&self, writer: &mut Writer<'_>) {
                let bits: u64 = $encode(*self);
                writer.put(bits as u32, 4);
                writer.put((bits >> 32) as u32, 4);
            }

            #[inline(never)]
            fn read(&mut self, reader: &mut Reader<'_>) {
                *self = $decode(u64::from(reader.word(4)) | u64::from(reader.word(4)) << 32);
            }
        }
    )*};
}

double_words! {
    u64 = 0, u64::from, u64::from;
    f64 = 0.0, f64::to_bits, f64::from_bits;
    QueryId = QueryId::from_bits(0), QueryId::to_bits, QueryId::from_bits;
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
        for item in self {
            item.write(writer);
        }
    }

    fn read(&mut self, reader: &mut Reader<'_>) {
        self.clear();
        for _ in 0..reader.take::<u8>() {
            self.push(reader.take()).ok();
        }
    }
}

stored_enum!(Stall: Stop, Restart, Track);
stored_enum!(Purpose: Line, Step, Probe, Repeat, OnTheWay);
stored_enum!(Status: NotConfigured, Running, TargetReached, BudgetSpent, Converged, Flat, Diverging,
    NothingMeasured, LimitsNotMet);
