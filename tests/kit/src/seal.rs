//! Gives any bytes the length and the checksum of a snapshot.

use std::ops::Range;

use crc::{CRC_32_ISO_HDLC, Crc};

pub const LENGTH: Range<usize> = 8..12;
pub const CHECKSUM_SIZE: usize = 4;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

pub fn seal(bytes: &mut [u8]) {
    let length = bytes.len() as u32;
    if let Some(field) = bytes.get_mut(LENGTH) {
        field.copy_from_slice(&length.to_le_bytes());
    }
    if let Some((content, checksum)) = bytes.split_last_chunk_mut::<CHECKSUM_SIZE>() {
        *checksum = CRC.checksum(content).to_le_bytes();
    }
}
