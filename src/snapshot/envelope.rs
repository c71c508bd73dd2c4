//! The header and the checksum around a snapshot's body.

use super::{Reader, Writer};
use crate::api::error::SnapshotError;

const MAGIC: u32 = u32::from_le_bytes(*b"VMRP");
/// The layout of the lasting section. A change needs a migration from every earlier version.
const FORMAT_VERSION: u16 = 3;
/// The layout and meaning of the work section. Raise it with any change to either.
const WORK_REVISION: u16 = 1;
const HEADER_SIZE: usize = 16;
const CHECKSUM_SIZE: usize = 4;

/// What follows the header.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Current,
    /// The current format, with a round in progress that this release cannot go on with.
    ForeignWork,
    Format2,
    Format1,
}

/// A snapshot whose checksum is right.
#[derive(Clone, Copy)]
pub struct Opened<'a> {
    pub body: &'a [u8],
    pub layout: Layout,
    pub method: u8,
    pub parameters: usize,
}

/// What a snapshot is of.
pub struct Envelope {
    pub float_size: u8,
    pub method: u8,
    pub parameters: u16,
}

impl Envelope {
    pub const SIZE: usize = HEADER_SIZE + CHECKSUM_SIZE;

    /// Fills all of `bytes`.
    pub fn seal(&self, bytes: &mut [u8], write_body: impl FnOnce(&mut Writer<'_>)) {
        let length = bytes.len() as u32;
        if let Some((content, checksum)) = bytes.split_last_chunk_mut::<CHECKSUM_SIZE>() {
            let mut writer = Writer::new(content);
            writer.put(MAGIC);
            writer.put(FORMAT_VERSION);
            writer.put(WORK_REVISION);
            writer.put(length);
            writer.put(self.float_size);
            writer.put(self.method);
            writer.put(self.parameters);
            write_body(&mut writer);
            debug_assert!(writer.is_full());
            *checksum = crc32(content).to_le_bytes();
        }
    }

    /// The snapshot that `bytes` begin with.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Opened<'a>, SnapshotError> {
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        let header = bytes.first_chunk::<HEADER_SIZE>().ok_or(SnapshotError::Truncated)?;
        require(
            ![[0x00; HEADER_SIZE], [0xFF; HEADER_SIZE]].contains(header),
            SnapshotError::Erased,
        )?;
        let mut header = Reader::new(header, false);
        require(header.take::<u32>() == MAGIC, SnapshotError::NotASnapshot)?;
        let (version, revision): (u16, u16) = (header.take(), header.take());

        let snapshot =
            bytes.get(..header.take::<u32>() as usize).ok_or(SnapshotError::Truncated)?;
        let (content, checksum) = snapshot.split_last_chunk().ok_or(SnapshotError::Damaged)?;
        require(crc32(content) == u32::from_le_bytes(*checksum), SnapshotError::Damaged)?;

        // Only now can the header be believed: a torn write has a version of 0xFFFF.
        require(version <= FORMAT_VERSION, SnapshotError::NewerVersion)?;
        require(version > 0, SnapshotError::NotASnapshot)?;
        require(header.take::<u8>() == self.float_size, SnapshotError::OtherFloat)?;
        let (method, parameters) = (header.take(), header.take::<u16>().into());
        let body = content.get(HEADER_SIZE..).ok_or(SnapshotError::InvalidState)?;
        let layout = match (version, revision) {
            (FORMAT_VERSION, WORK_REVISION) => Layout::Current,
            (FORMAT_VERSION, _) => Layout::ForeignWork,
            (2, _) => Layout::Format2,
            _ => Layout::Format1,
        };
        Ok(Opened { body, layout, method, parameters })
    }
}

/// CRC-32 as in zlib, bit by bit: a table would cost a kilobyte of flash.
#[inline(never)]
fn crc32(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let shift = |crc: u32, _| (crc >> 1) ^ (POLYNOMIAL * (crc & 1));
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}
