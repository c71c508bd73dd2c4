//! What other firmware writes to the same storage, and later looks for.

use crc::{CRC_32_ISO_HDLC, Crc};
use defmt::unwrap;
use vmrp::{Config, Optimizer, Param};

use super::fresh_run;
use crate::checkpoints::{Buffer, snapshot, storage};
use crate::flash::{Flash, PAGE};
use crate::job::Tuner;

/// The low byte of the format's version, in `docs/snapshot-format.md`.
const VERSION: usize = 4;

type OtherJob = Optimizer<f32, 1>;

pub async fn write(flash: &mut Flash, key: u8, snapshot: &[u8]) {
    let mut buffer = Buffer([0; PAGE]);
    defmt::assert!(storage(flash).store_item(&mut buffer.0, &key, &snapshot).await.is_ok());
}

pub async fn finds(flash: &mut Flash, key: u8, snapshot: &[u8]) -> bool {
    let mut buffer = Buffer([0; PAGE]);
    storage(flash).fetch_item(&mut buffer.0, &key).await == Ok(Some(snapshot))
}

pub fn newer_snapshot() -> [u8; Tuner::SNAPSHOT_SIZE] {
    let mut bytes = snapshot(&fresh_run());
    let (content, checksum) = unwrap!(bytes.split_last_chunk_mut());
    content[VERSION] += 1;
    *checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(content).to_le_bytes();
    bytes
}

pub fn snapshot_of_other_job() -> [u8; OtherJob::SNAPSHOT_SIZE] {
    let mut bytes = [0; OtherJob::SNAPSHOT_SIZE];
    unwrap!(unwrap!(OtherJob::new(Config::new([Param::new(1.0)]))).save(&mut bytes));
    bytes
}
