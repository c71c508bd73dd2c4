//! Tunes a motor from an Embassy task, with checkpoints in flash that outlast power cuts.

#![no_std]
#![no_main]

mod board;
mod flash;
#[path = "../../tune_pid/job.rs"]
mod job;
#[path = "../../tune_pid/motor.rs"]
mod motor;

use defmt::{assert, assert_eq, info, unwrap};
use embassy_executor::Spawner;
use embassy_time::{Duration, Ticker};
use sequential_storage::cache::Cache;
use sequential_storage::map::{MapConfig, MapStorage};

type Tuner = vmrp::Optimizer<f32, 3>;

const SNAPSHOT_KEY: u8 = 0;
/// A power cut loses at most this many trials. Fewer would wear the flash sooner.
const CHECKPOINT_EVERY: u64 = 10;
/// The storage crate needs room for the key too, in whole flash words.
const ITEM_SIZE: usize = (1 + Tuner::SNAPSHOT_SIZE).next_multiple_of(flash::WORD);

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let (flash, witness) = board::start();
    let layout = const { MapConfig::new(0..flash::SIZE as u32) };
    let mut storage = MapStorage::<u8, _, _>::new(flash, layout, Cache::new_uncached());
    let mut item = [0; ITEM_SIZE];

    let mut tuner = unwrap!(Tuner::new(job::CONFIG));
    let stored = storage.fetch_item::<&[u8]>(&mut item, &SNAPSHOT_KEY).await;
    if let Some(snapshot) = stored.expect("the flash can be read") {
        unwrap!(tuner.restore(snapshot));
    }
    info!("Power on, with {} trials done", tuner.evaluations());
    witness.boots += 1;
    assert_eq!(tuner.evaluations(), witness.trials_saved, "this is not the last whole snapshot");

    while !tuner.status().is_done() {
        let cost = experiment(*tuner.ask().point()).await;
        let status = tuner.tell(cost);

        if status.is_done() || tuner.evaluations().is_multiple_of(CHECKPOINT_EVERY) {
            let saved = storage.store_item(&mut item, &SNAPSHOT_KEY, &&snapshot(&tuner)[..]).await;
            saved.expect("the flash can be written");
            info!("Saved trial {}, best cost {}", tuner.evaluations(), tuner.solution().value());
            witness.trials_saved = tuner.evaluations();
        }
    }
    info!("{}", tuner);

    let mut unbroken = unwrap!(Tuner::new(job::CONFIG));
    let cost = unwrap!(unbroken.run(job::measure).value());
    assert!(cost < job::GOOD_COST);
    assert!(witness.boots > 1, "the power was never cut");
    assert!(snapshot(&tuner) == snapshot(&unbroken), "an unbroken run ends elsewhere");
    info!("After {} power cuts, it ends as an unbroken run does, bit for bit", witness.boots - 1);
    semihosting::process::exit(0)
}

/// Other tasks run between the control periods.
async fn experiment(gains: [f32; 3]) -> f32 {
    let mut ticker = Ticker::every(Duration::from_micros((1e6 * motor::PERIOD) as u64));
    let mut trial = motor::Trial::new(gains);
    loop {
        ticker.next().await;
        if let Some(cost) = trial.tick() {
            return cost;
        }
    }
}

fn snapshot(tuner: &Tuner) -> [u8; Tuner::SNAPSHOT_SIZE] {
    let mut bytes = [0; Tuner::SNAPSHOT_SIZE];
    unwrap!(tuner.save(&mut bytes));
    bytes
}
