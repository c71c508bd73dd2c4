//! The header and the checksum around a snapshot's body.

use super::codec::{Reader, Stored, Writer};
use crate::SnapshotError;

const MAGIC: [u8; 4] = *b"VMRP";
/// The format version and the work revision. The first is raised, with a migration from every earlier
/// one, when the lasting fields change their layout or meaning. The second is raised when the work does.
const FORMAT: [u16; 2] = [4, 1];
const HEADER_SIZE: usize = 16;

/// What a snapshot is of.
#[derive(Clone, Copy)]
pub struct Envelope {
    pub float_size: u8,
    pub method: u8,
    pub parameters: u16,
}

/// A snapshot whose checksum is right.
#[derive(Clone, Copy)]
pub struct Opened<'a> {
    pub envelope: Envelope,
    pub version: u16,
    /// Its work can be read.
    pub has_work: bool,
    pub body: &'a [u8],
}

impl Envelope {
    pub const SIZE: usize = HEADER_SIZE + u32::SIZE;

    /// Fills all of `bytes`.
    pub fn seal(&self, bytes: &mut [u8], write_body: impl FnOnce(&mut Writer<'_>)) {
        let length = bytes.len() as u32;
        bytes.fill(0);
        if let Some((content, checksum)) = bytes.split_last_chunk_mut() {
            let mut writer = Writer::new(content);
            u32::from_le_bytes(MAGIC).write(&mut writer);
            FORMAT.write(&mut writer);
            length.write(&mut writer);
            [self.float_size, self.method].write(&mut writer);
            self.parameters.write(&mut writer);
            write_body(&mut writer);
            *checksum = crc32(content).to_le_bytes();
        }
    }
}

impl<'a> Opened<'a> {
    /// The snapshot that `bytes` begin with.
    pub fn new(bytes: &'a [u8]) -> Result<Self, SnapshotError> {
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        let header = bytes.first_chunk::<HEADER_SIZE>().ok_or(SnapshotError::Truncated)?;
        let is_erased =
            header.iter().all(|&byte| byte == header[0]) && matches!(header[0], 0 | 0xFF);
        require(!is_erased, SnapshotError::Erased)?;
        let mut header = Reader::new(&header[..]);
        require(header.take::<u32>() == u32::from_le_bytes(MAGIC), SnapshotError::NotASnapshot)?;
        let (version, revision): (u16, u16) = (header.take(), header.take());
        let snapshot =
            bytes.get(..header.take::<u32>() as usize).ok_or(SnapshotError::Truncated)?;
        let (content, checksum) = snapshot.split_last_chunk().ok_or(SnapshotError::Damaged)?;
        require(crc32(content) == u32::from_le_bytes(*checksum), SnapshotError::Damaged)?;
        // Only now can the header be believed: a torn write has a version of 0xFFFF.
        require(version <= FORMAT[0], SnapshotError::NewerVersion)?;
        require(version > 0, SnapshotError::NotASnapshot)?;
        let envelope = Envelope {
            float_size: header.take(),
            method: header.take(),
            parameters: header.take(),
        };
        let body = content.get(HEADER_SIZE..).ok_or(SnapshotError::InvalidState)?;
        Ok(Self { envelope, version, has_work: [version, revision] == FORMAT, body })
    }

    pub fn is_current(&self) -> bool {
        self.version == FORMAT[0]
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
    is_f64: bool,
    parameters: usize,
    readings: [usize; 2],
}

impl SnapshotInfo {
    /// Of the snapshot that `bytes` begin with, in any format.
    ///
    /// # Errors
    /// If it is damaged, or of a later release.
    pub fn of(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let opened @ Opened { envelope, version, body, .. } = Opened::new(bytes)?;
        let counts: [u32; 4] = if version > 1 { Reader::new(body).take() } else { [0; 4] };
        let readings = if version == 3 { [counts[2], counts[3]] } else { [counts[0], counts[1]] };
        Ok(Self {
            length: Envelope::SIZE + body.len(),
            version,
            method: envelope.method,
            is_f64: usize::from(envelope.float_size) == f64::SIZE,
            parameters: opened.parameters(),
            readings: readings.map(|count| count as usize),
        })
    }

    /// Its bytes, after which anything may follow.
    #[must_use]
    pub const fn length(&self) -> usize {
        self.length
    }

    /// Its format, from 1.
    #[must_use]
    pub const fn version(&self) -> u16 {
        self.version
    }

    /// Whether this method saved it.
    #[must_use]
    pub const fn is_of<M: crate::method::Method>(&self) -> bool {
        self.method == M::ID
    }

    /// Whether its floats are `f64`, and not `f32`.
    #[must_use]
    pub const fn is_f64(&self) -> bool {
        self.is_f64
    }

    /// The N of the optimizer that saved it, with any padding.
    #[must_use]
    pub const fn parameters(&self) -> usize {
        self.parameters
    }

    /// The residuals and the limits that it has measured.
    #[must_use]
    pub const fn readings(&self) -> [usize; 2] {
        self.readings
    }
}

/// CRC-32 as in zlib, bit by bit: a table would cost a kilobyte of flash.
#[inline(never)]
fn crc32(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xEDB8_8320 * (crc & 1));
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}
