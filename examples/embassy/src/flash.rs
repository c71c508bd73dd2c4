//! A simulated NOR flash, whose power fails now and then in the middle of a write.

use core::convert::Infallible;

use cortex_m::peripheral::SCB;
use embedded_storage_async::nor_flash::{ErrorType, NorFlash, ReadNorFlash};

pub const WORD: usize = 4;
pub const PAGE: usize = 4096;
const SIZE: usize = 4 << 20;
/// Only the last pages are simulated. The others hold the program, so to touch them is a fault.
const FREE: usize = 3 * PAGE;

/// A write this long is a snapshot, not the storage crate's bookkeeping.
const LONG_WRITE: usize = 64;
const CUT_EVERY: u32 = 4;

pub struct Flash {
    /// The bits that writes have turned from 1 to 0, so that zeroed memory is an erased flash.
    programmed: [u8; FREE],
    long_writes: u32,
}

fn place(offset: u32) -> usize {
    (offset as usize).checked_sub(SIZE - FREE).expect("this part of the flash holds the program")
}

impl ErrorType for Flash {
    type Error = Infallible;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Infallible> {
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

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), Infallible> {
        self.programmed[place(from)..place(to)].fill(0);
        Ok(())
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Infallible> {
        let is_long = bytes.len() >= LONG_WRITE;
        self.long_writes += u32::from(is_long);
        let is_doomed = is_long && self.long_writes.is_multiple_of(CUT_EVERY);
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
