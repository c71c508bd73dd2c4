//! What a boot may find, and what it may erase. Each check begins with an erased flash.

use defmt::{assert, assert_eq, info};

use super::{boot, fresh_run, other_firmware};
use crate::checkpoints::{LONGEST_ITEM, READ_ATTEMPTS, snapshot};
use crate::flash::Flash;
use crate::job::Tuner;

pub async fn survive_all(flash: &mut Flash, run: &Tuner) {
    read_errors(flash, run).await;
    flash.programmed.fill(0);
    every_key_taken(flash, run).await;
    flash.programmed.fill(0);
    longer_snapshots(flash, run).await;
    flash.programmed.fill(0);
    damaged_snapshot(flash, run).await;
    flash.programmed.fill(0);
    corrupted_storage(flash, run).await;
    flash.programmed.fill(0);
}

async fn read_errors(flash: &mut Flash, run: &Tuner) {
    other_firmware::write(flash, 0, &snapshot(run)).await;

    flash.failing_reads = READ_ATTEMPTS;
    boots_afresh_and_stores_nothing(flash, run).await;

    flash.failing_reads = READ_ATTEMPTS - 1;
    let (_, resumed) = boot(flash).await;
    assert_eq!(resumed.evaluations(), run.evaluations(), "a read error lost the run");
    info!("Read errors erase nothing");
}

async fn every_key_taken(flash: &mut Flash, run: &Tuner) {
    let (newer, other) =
        (other_firmware::newer_snapshot(), other_firmware::snapshot_of_other_job());
    other_firmware::write(flash, 0, &newer).await;
    other_firmware::write(flash, 1, &other).await;
    boots_afresh_and_stores_nothing(flash, run).await;
    assert!(other_firmware::finds(flash, 0, &newer).await, "a newer snapshot is lost");
    assert!(other_firmware::finds(flash, 1, &other).await, "another job's snapshot is lost");
    info!("Other firmware's snapshots are kept");
}

async fn longer_snapshots(flash: &mut Flash, run: &Tuner) {
    let longer = [b'?'; LONGEST_ITEM];
    // With its key, the second is too long for the buffer.
    for (key, length) in [(0, LONGEST_ITEM - 1), (1, LONGEST_ITEM)] {
        other_firmware::write(flash, key, &longer[..length]).await;
        assert_eq!(boots_afresh_and_tries_to_store(flash, run).await, length < LONGEST_ITEM);
        assert!(other_firmware::finds(flash, key, &longer[..length]).await, "a long item is lost");
    }
    info!("Longer snapshots are kept");
}

async fn damaged_snapshot(flash: &mut Flash, run: &Tuner) {
    let mut damaged = snapshot(run);
    damaged[Tuner::SNAPSHOT_SIZE / 2] ^= 1;
    other_firmware::write(flash, 0, &damaged).await;
    boots_afresh_and_stores(flash, run).await;
    info!("A damaged snapshot is replaced");
}

async fn corrupted_storage(flash: &mut Flash, run: &Tuner) {
    flash.programmed.fill(0xff);
    boots_afresh_and_stores(flash, run).await;
    info!("Corrupted storage works again");
}

async fn boots_afresh_and_stores(flash: &mut Flash, run: &Tuner) {
    assert!(boots_afresh_and_tries_to_store(flash, run).await, "the damage stops checkpoints");
    assert!(other_firmware::finds(flash, 0, &snapshot(run)).await, "the damage is still there");
}

async fn boots_afresh_and_stores_nothing(flash: &mut Flash, run: &Tuner) {
    assert!(!boots_afresh_and_tries_to_store(flash, run).await, "an unopened run is replaced");
}

async fn boots_afresh_and_tries_to_store(flash: &mut Flash, run: &Tuner) -> bool {
    let (mut checkpoints, tuner) = boot(flash).await;
    assert!(snapshot(&tuner) == snapshot(&fresh_run()), "a refused snapshot changed the run");
    checkpoints.store(run).await
}
