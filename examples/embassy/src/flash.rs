//! A simulated NOR flash, whose reads can fail, and whose power can fail in the middle of a write.

use cortex_m::peripheral::SCB;
use embedded_storage_async::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

pub type FlashError = NorFlashErrorKind;

pub const WORD: usize = 4;
/// A snapshot must fit a page, and from 7 or 8 parameters on it outgrows 4 KiB. On a chip with
/// smaller sectors, wrap the driver so that its `ERASE_SIZE` is several of them.
pub const PAGE: usize = 8192;
const SIZE: usize = 4 << 20;
/// Only the last pages are simulated. The others hold the program, so to touch them is a fault.
const FREE: usize = 4 * PAGE;

/// A write this long is a snapshot, not the storage crate's bookkeeping.
const LONG_WRITE: usize = 64;

pub struct Flash {
    /// The bits that writes have turned from 1 to 0, so that zeroed memory is an erased flash.
    pub programmed: [u8; FREE],
    /// So many of the next reads fail.
    pub failing_reads: u32,
    /// The power fails in one of so many long writes, or never if this is 0.
    pub cut_every: u32,
    long_writes: u32,
}

fn place(offset: u32) -> usize {
    (offset as usize).checked_sub(SIZE - FREE).expect("this part of the flash holds the program")
}

impl ErrorType for Flash {
    type Error = FlashError;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), FlashError> {
        if self.failing_reads > 0 {
            self.failing_reads -= 1;
            return Err(FlashError::Other);
        }
        for (address, byte) in (place(offset)..).zip(bytes) {
            *byte = !self.programmed[address];
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        SIZE
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = PAGE;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), FlashError> {
        self.programmed[place(from)..place(to)].fill(0);
        Ok(())
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), FlashError> {
        if ![offset as usize, bytes.len(), bytes.as_ptr().addr()].iter().all(|n| n % WORD == 0) {
            return Err(FlashError::NotAligned);
        }
        let is_long = bytes.len() >= LONG_WRITE;
        self.long_writes += u32::from(is_long);
        let is_doomed = is_long && self.long_writes.is_multiple_of(self.cut_every);
        for (done, byte) in bytes.iter().enumerate() {
            if is_doomed && done == bytes.len() / 2 {
                defmt::warn!("Power cut, {} bytes into a write of {}", done, bytes.len());
                SCB::sys_reset();
            }
            self.programmed[place(offset) + done] |= !byte;
        }
        Ok(())
    }
}
