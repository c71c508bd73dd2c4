//! Tunes a motor from an Embassy task, with checkpoints in flash that outlast power cuts and
//! firmware updates.

#![no_std]
#![no_main]

mod board;
mod checkpoints;
mod checks;
mod flash;
#[path = "../../tune_pid/job.rs"]
mod job;
#[path = "../../tune_pid/motor.rs"]
mod motor;
#[path = "../../tune_pid/sensor.rs"]
mod sensor;
#[path = "../../tune_pid/verdict.rs"]
mod verdict;

use checkpoints::Checkpoints;
use defmt::{info, unwrap};
use embassy_executor::Spawner;
use embassy_time::{Duration, Ticker};
use job::Tuner;
use static_cell::ConstStaticCell;

/// A power cut loses at most this many trials. Fewer would wear the flash sooner.
const CHECKPOINT_EVERY: u64 = 10;

/// `Tuner::new` would put several copies on the stack.
static TUNER: ConstStaticCell<Tuner> = ConstStaticCell::new(Tuner::empty());

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let (flash, witness) = board::start();
    checks::before_boot(witness, flash).await;

    let mut checkpoints = Checkpoints::new(flash);
    let tuner = TUNER.take();
    unwrap!(tuner.reset(&job::CONFIG));
    checkpoints.resume(tuner).await;
    info!("Power on, with {} trials done", tuner.evaluations());
    checks::after_boot(witness, tuner);

    while !tuner.status().is_done() {
        let measured = sensor::read(experiment(*tuner.ask().point()).await, tuner.evaluations());
        // This blocks the executor, so run tasks with deadlines on an `InterruptExecutor`.
        let status = tuner.tell_readings(measured.lag_ms, &[], &job::limits(&measured));

        let is_due = status.is_done() || tuner.evaluations().is_multiple_of(CHECKPOINT_EVERY);
        if is_due && checkpoints.store(tuner).await {
            info!("Saved trial {}, lag {} ms", tuner.evaluations(), tuner.solution().value());
            witness.trials_saved = tuner.evaluations();
        }
    }
    info!("{}", tuner);

    checks::at_end(witness, flash, tuner).await;
    semihosting::process::exit(0)
}

/// Other tasks run between the control periods.
async fn experiment(gains: [f32; 3]) -> motor::Figures {
    let mut ticker = Ticker::every(Duration::from_micros((1e3 * motor::MS_PER_TICK) as u64));
    let mut trial = motor::Trial::new(gains);
    loop {
        ticker.next().await;
        if let Some(figures) = trial.tick() {
            return figures;
        }
    }
}
