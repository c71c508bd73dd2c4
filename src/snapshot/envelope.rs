//! The header and the checksum around a snapshot's body.

use crate::{SnapshotError::*, prelude::*};

const MAGIC: u32 = u32::from_le_bytes(*b"VMRP");
/// The format version and the work revision. The first is raised, with a migration from every earlier
/// one, when the lasting fields change their layout or meaning. The second is raised when the work does.
const FORMAT: [u16; 2] = [4, 1];
const HEADER_SIZE: usize = 16;

type Saved = Result<usize, SnapshotError>;

/// What a snapshot is of.
#[derive(Clone, Copy)]
pub struct Envelope {
    pub float_size: u8,
    pub method: u8,
    pub parameters: u16,
}

/// A snapshot whose checksum is right.
pub struct Opened<'a> {
    pub envelope: Envelope,
    pub version: u16,
    /// It has today's format, and also today's work.
    pub is_current: bool,
    pub has_work: bool,
    pub body: &'a [u8],
}

impl Envelope {
    pub const SIZE: usize = HEADER_SIZE + u32::SIZE;

    pub fn of<T: Float, const N: usize>(method: u8) -> Self {
        Self { float_size: T::SIZE as u8, method, parameters: N as u16 }
    }

    /// Writes a snapshot of this `size` around its `body`.
    pub fn seal(self, to: &mut [u8], size: usize, body: impl FnOnce(&mut Writer)) -> Saved {
        let bytes = to.get_mut(..size).ok_or(BufferTooSmall)?;
        let (content, checksum) = bytes.split_last_chunk_mut().ok_or(BufferTooSmall)?;
        let mut writer = Writer::new(content);
        let kind = u16::from_le_bytes([self.float_size, self.method]);
        let join = |[low, high]: [u16; 2]| u32::from(low) | u32::from(high) << 16;
        [MAGIC, join(FORMAT), size as u32, join([kind, self.parameters])].write(&mut writer);
        body(&mut writer);
        (0..writer.left()).for_each(|_| 0_u8.write(&mut writer));
        *checksum = crc32(content).to_le_bytes();
        Ok(size)
    }
}

impl<'a> Opened<'a> {
    /// The snapshot that `bytes` begin with.
    pub fn new(bytes: &'a [u8]) -> Result<Self, SnapshotError> {
        let &header = bytes.as_chunks().0.first_chunk().ok_or(Truncated)?;
        let words @ [magic, format, length, kind] = header.map(u32::from_le_bytes);
        require(!matches!(magic, 0 | u32::MAX) || words.iter().any(|&own| own != magic), Erased)?;
        require(magic == MAGIC, NotASnapshot)?;
        let (version, revision) = (format as u16, (format >> 16) as u16);
        let snapshot = bytes.get(..length as usize).ok_or(Truncated)?;
        let (content, checksum) = snapshot.split_last_chunk().ok_or(Damaged)?;
        require(crc32(content) == u32::from_le_bytes(*checksum), Damaged)?;
        // Only now can the header be believed: a torn write has a version of 0xFFFF.
        require(version <= FORMAT[0], NewerVersion)?;
        require(version > 0, NotASnapshot)?;
        let [float_size, method, ..] = kind.to_le_bytes();
        let envelope = Envelope { float_size, method, parameters: (kind >> 16) as u16 };
        let (is_current, has_work) = (version == FORMAT[0], [version, revision] == FORMAT);
        let body = content.get(HEADER_SIZE..).ok_or(InvalidState)?;
        Ok(Self { envelope, version, is_current, has_work, body })
    }

    pub fn parameters(&self) -> usize {
        self.envelope.parameters.into()
    }
}

/// Which optimizer a snapshot is of, for a program that chooses the type at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SnapshotInfo {
    length: usize,
    version: u16,
    method: u8,
    is_duel: bool,
    is_f64: bool,
    parameters: usize,
    readings: [usize; 2],
}

impl SnapshotInfo {
    /// Of the snapshot that `bytes` begin with, in any format. Fails if it is damaged, or too new.
    pub fn of(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let Opened { envelope, version, body, .. } = Opened::new(bytes)?;
        let counts: [u32; 4] = if version > 1 { Reader::new(body).take() } else { [0; 4] };
        let readings = if version == 3 { [counts[2], counts[3]] } else { [counts[0], counts[1]] };
        Ok(Self {
            length: Envelope::SIZE + body.len(),
            version,
            method: envelope.method,
            is_duel: envelope.method == Lean::ID + 1,
            is_f64: usize::from(envelope.float_size) == f64::SIZE,
            parameters: envelope.parameters.into(),
            readings: readings.map(|count| count as usize),
        })
    }

    getters! {
        /// Its bytes, after which anything may follow.
        length: usize,
        /// Its format, from 1.
        version: u16,
        /// Whether a [`Duel`](crate::Duel) saved it.
        is_duel: bool,
        /// Whether its floats are `f64`, and not `f32`.
        is_f64: bool,
        /// The N of the optimizer that saved it, with any padding.
        parameters: usize,
        /// The residuals and the limits that it has measured.
        readings: [usize; 2]
    }

    /// Whether this method saved it.
    pub const fn is_of<M: Method>(&self) -> bool {
        self.method == M::ID
    }
}

/// CRC-32 as in zlib, bit by bit: a table would cost a kilobyte of flash.
fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}
