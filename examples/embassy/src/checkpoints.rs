//! Keeps the last whole snapshot in flash. No content of the flash can stop the firmware here.

use defmt::{Debug2Format, unwrap, warn};
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::map::{MapConfig, MapStorage};

use crate::board;
use crate::flash::{Flash, PAGE, WORD};
use crate::job::Tuner;

type Storage = MapStorage<u8, &'static mut Flash, Cache<Uncached, Uncached, Uncached, u8>>;

const KEY: u8 = 0;
/// The storage crate needs room for the key too, in whole flash words.
const ITEM_SIZE: usize = (size_of_val(&KEY) + Tuner::SNAPSHOT_SIZE).next_multiple_of(WORD);
/// An item cannot span pages, and two words of each page mark its state.
const ITEM_ROOM: usize = PAGE - 2 * WORD - Storage::item_overhead_size() as usize;
const _: () = assert!(ITEM_SIZE <= ITEM_ROOM, "a snapshot does not fit a flash page");

pub struct Checkpoints {
    storage: Storage,
    /// As large as any item, since other firmware may have left a longer snapshot.
    buffer: [u8; ITEM_ROOM],
}

impl Checkpoints {
    pub fn new(flash: &'static mut Flash) -> Self {
        let layout = MapConfig::new(board::storage_range());
        Self { storage: Storage::new(flash, layout, Cache::new_uncached()), buffer: [0; ITEM_ROOM] }
    }

    /// Goes on with the stored run, under `tuner`'s configuration. If there is none that fits,
    /// `tuner` stays as it is.
    pub async fn resume(&mut self, tuner: &mut Tuner) {
        match self.storage.fetch_item::<&[u8]>(&mut self.buffer, &KEY).await {
            Ok(None) => {}
            Ok(Some(snapshot)) => {
                // `restore` would refuse it after any update that changes a bound or a step.
                if let Err(error) = tuner.carry_over(snapshot) {
                    warn!("Starting afresh, since the snapshot is refused: {}", error);
                }
            }
            Err(error) => {
                warn!("Starting afresh, since the storage is unreadable: {}", Debug2Format(&error));
                // If this fails, `store` reports it.
                self.storage.erase_all().await.ok();
            }
        }
    }

    /// Whether the snapshot is now in flash.
    pub async fn store(&mut self, snapshot: &[u8]) -> bool {
        let stored = self.storage.store_item(&mut self.buffer, &KEY, &snapshot).await;
        stored.inspect_err(|error| warn!("No checkpoint: {}", Debug2Format(error))).is_ok()
    }
}

pub fn snapshot(tuner: &Tuner) -> [u8; Tuner::SNAPSHOT_SIZE] {
    let mut bytes = [0; Tuner::SNAPSHOT_SIZE];
    unwrap!(tuner.save(&mut bytes));
    bytes
}
