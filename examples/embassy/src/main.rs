//! Tunes a motor from an Embassy task, with checkpoints in flash that outlast power cuts.

#![no_std]
#![no_main]

mod board;
mod checkpoints;
mod flash;
#[path = "../../tune_pid/job.rs"]
mod job;
#[path = "../../tune_pid/motor.rs"]
mod motor;

use checkpoints::{Checkpoints, snapshot};
use defmt::{assert, assert_eq, info, unwrap};
use embassy_executor::Spawner;
use embassy_time::{Duration, Ticker};
use vmrp::{Config, Optimizer, Param};

type Tuner = Optimizer<f32, 3>;

/// A power cut loses at most this many trials. Fewer would wear the flash sooner.
const CHECKPOINT_EVERY: u64 = 10;

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let (flash, witness) = board::start();
    let mut checkpoints = Checkpoints::new(flash);
    if witness.boots == 0 {
        leave_outdated_snapshot(&mut checkpoints).await;
    }

    let mut tuner = unwrap!(Tuner::new(job::CONFIG));
    checkpoints.resume(&mut tuner).await;
    info!("Power on, with {} trials done", tuner.evaluations());
    witness.boots += 1;
    assert_eq!(tuner.evaluations(), witness.trials_saved, "this is not the last whole snapshot");

    while !tuner.status().is_done() {
        let cost = experiment(*tuner.ask().point()).await;
        let status = tuner.tell(cost);

        let is_due = status.is_done() || tuner.evaluations().is_multiple_of(CHECKPOINT_EVERY);
        if is_due && checkpoints.store(&snapshot(&tuner)).await {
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

/// Stands for the firmware before an update, which had other parameters. Only the checks use it.
async fn leave_outdated_snapshot(checkpoints: &mut Checkpoints) {
    let mut outdated = unwrap!(Tuner::new(Config::new([Param::new(1.0); 3])));
    outdated.tell(1.0);
    assert!(checkpoints.store(&snapshot(&outdated)).await);
}
