//! Keeps the last whole snapshot in flash. It gives up only what is proven damaged, and no content
//! of the flash can stop the firmware here.

use defmt::{Debug2Format, unwrap, warn};
use embassy_time::{Duration, Timer};
use sequential_storage::Error;
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::map::{MapConfig, MapStorage};
use vmrp::SnapshotError;

use crate::board;
use crate::flash::{Flash, FlashError, PAGE, WORD};
use crate::job::Tuner;

pub type Storage<'a> = MapStorage<u8, &'a mut Flash, Cache<Uncached, Uncached, Uncached, u8>>;

/// A run takes the first key that holds no other firmware's snapshot. So after a rollback, the
/// newer firmware's run is still there when it returns.
const KEYS: u8 = 2;
/// A snapshot for each key and one being written may each fill a page, and one page stays erased.
const PAGES: usize = KEYS as usize + 2;

pub const READ_ATTEMPTS: u32 = 3;
const READ_PAUSE: Duration = Duration::from_millis(10);

/// The storage crate needs room for the key too, in whole flash words.
const ITEM_SIZE: usize = (size_of::<u8>() + Tuner::SNAPSHOT_SIZE).next_multiple_of(WORD);
/// An item cannot span pages, and two words of each page mark its state.
const PAGE_ROOM: usize = PAGE - 2 * WORD - Storage::item_overhead_size() as usize;
const _: () = assert!(ITEM_SIZE <= PAGE_ROOM, "a snapshot does not fit a flash page");
const _: () = assert!(ITEM_SIZE <= u16::MAX as usize, "the storage crate takes no item this long");

/// The storage crate reads every item that it passes, and other firmware may have left a longer
/// snapshot. With one beyond this, the storage stays as it is, and the run has no checkpoints.
pub const LONGEST_ITEM: usize = 2 * ITEM_SIZE;

// For the linker to check `memory.x` against.
core::arch::global_asm!(
    ".global __page_size, __pages_needed",
    ".set __page_size, {page}",
    ".set __pages_needed, {pages}",
    page = const PAGE,
    pages = const PAGES,
);

/// The storage crate hands it straight to the flash driver, which may read it by words or by DMA.
#[repr(align(4))]
pub struct Buffer<const SIZE: usize>(pub [u8; SIZE]);

pub struct Checkpoints<'a> {
    storage: Storage<'a>,
    buffer: Buffer<LONGEST_ITEM>,
    /// `None` unless a key is known to hold nothing that a write must spare.
    key: Option<u8>,
}

impl<'a> Checkpoints<'a> {
    pub fn new(flash: &'a mut Flash) -> Self {
        Self { storage: storage(flash), buffer: Buffer([0; LONGEST_ITEM]), key: None }
    }

    /// Goes on with the stored run, under `tuner`'s configuration. If there is none that fits,
    /// `tuner` stays as it is.
    pub async fn resume(&mut self, tuner: &mut Tuner) {
        let mut is_corrupted = true;
        for _ in 0..READ_ATTEMPTS {
            let Err(error) = self.find_run(tuner).await else { return };
            warn!("The storage is unreadable: {}", Debug2Format(&error));
            // The crate has tried a repair before it says this. Any other error may pass.
            is_corrupted &= matches!(error, Error::Corrupted { .. });
            Timer::after(READ_PAUSE).await;
        }
        if is_corrupted && self.storage.erase_all().await.is_ok() {
            warn!("Erased the storage, since it is corrupted beyond repair");
            self.key = Some(0);
        }
    }

    async fn find_run(&mut self, tuner: &mut Tuner) -> Result<(), Error<FlashError>> {
        for key in 0..KEYS {
            let stored = self.storage.fetch_item::<&[u8]>(&mut self.buffer.0, &key).await?;
            // `restore` would refuse it after any update that changes a bound or a step.
            match stored.map(|snapshot| tuner.carry_over(snapshot)) {
                None | Some(Ok(())) => {}
                Some(Err(error @ (SnapshotError::Damaged | SnapshotError::Truncated))) => {
                    warn!("Starting afresh, since {}", defmt::Display2Format(&error));
                }
                Some(Err(error)) => {
                    warn!("Keeping key {} for other firmware: {}", key, error);
                    continue;
                }
            }
            self.key = Some(key);
            break;
        }
        Ok(())
    }

    /// Whether the run is now in flash.
    pub async fn store(&mut self, tuner: &Tuner) -> bool {
        let Some(key) = self.key else {
            warn!("No checkpoint: it might replace a run that could not be opened");
            return false;
        };
        let snapshot = snapshot(tuner);
        let stored = self.storage.store_item(&mut self.buffer.0, &key, &&snapshot[..]).await;
        stored.inspect_err(|error| warn!("No checkpoint: {}", Debug2Format(error))).is_ok()
    }
}

pub fn storage(flash: &mut Flash) -> Storage<'_> {
    Storage::new(flash, MapConfig::new(board::storage_range()), Cache::new_uncached())
}

pub fn snapshot(tuner: &Tuner) -> [u8; Tuner::SNAPSHOT_SIZE] {
    let mut bytes = [0; Tuner::SNAPSHOT_SIZE];
    unwrap!(tuner.save(&mut bytes));
    bytes
}
