//! Plays the firmware that came before this one, and checks the outcome. A copy needs none of it.

mod mishaps;
mod other_firmware;

use defmt::{assert, assert_eq, info, unwrap};
use embassy_futures::join::join_array;
use embassy_time::Timer;
use vmrp::Param;

use crate::board::Witness;
use crate::checkpoints::{Checkpoints, snapshot};
use crate::flash::Flash;
use crate::job::{self, Tuner};
use crate::{motor, sensor, verdict};

/// Before the update, Ki was held to half of what the motor needs.
const OLD_KI: Param<f32> = job::PARAMS[1].bounds(0.0, 50.0);
const OLD_BUDGET: u64 = 30;
const CUT_EVERY: u32 = 4;

/// Leaves a snapshot of newer firmware in the flash, and one from before an update.
pub async fn before_boot(witness: &mut Witness, flash: &mut Flash) {
    if witness.boots > 0 {
        return;
    }
    // As tasks of an application would. It panics if the clock has too few slots.
    join_array([1, 2, 3, 4, 5, 6, 7, 8].map(Timer::after_millis)).await;

    let old = old_run();
    mishaps::survive_all(flash, &old).await;

    other_firmware::write(flash, 0, &other_firmware::newer_snapshot()).await;
    let (mut checkpoints, _) = boot(flash).await;
    assert!(checkpoints.store(&old).await);
    info!("Before the update: {}", old);
    witness.trials_saved = old.evaluations();
    flash.cut_every = CUT_EVERY;
}

pub fn after_boot(witness: &mut Witness, tuner: &Tuner) {
    witness.boots += 1;
    assert_eq!(tuner.evaluations(), witness.trials_saved, "this is not the last whole snapshot");
}

pub async fn at_end(witness: &Witness, flash: &mut Flash, tuner: &Tuner) {
    verdict::check(&tuner.solution());
    assert!(witness.boots > 1, "the power was never cut");

    let mut unbroken = old_run();
    unwrap!(unbroken.reconfigure(&job::CONFIG));
    finish(&mut unbroken);
    assert!(snapshot(tuner) == snapshot(&unbroken), "an unbroken run ends elsewhere");
    info!("After {} power cuts, it ends as an unbroken run does, bit for bit", witness.boots - 1);

    let is_kept = other_firmware::finds(flash, 0, &other_firmware::newer_snapshot()).await;
    assert!(is_kept, "the newer firmware's snapshot is lost");
    info!("The newer firmware's snapshot is still whole");
}

async fn boot(flash: &mut Flash) -> (Checkpoints<'_>, Tuner) {
    let (mut checkpoints, mut tuner) = (Checkpoints::new(flash), fresh_run());
    checkpoints.resume(&mut tuner).await;
    (checkpoints, tuner)
}

fn fresh_run() -> Tuner {
    unwrap!(Tuner::new(job::CONFIG))
}

fn old_run() -> Tuner {
    let [kp, _, kd] = job::PARAMS;
    let mut tuner = unwrap!(Tuner::new(job::config([kp, OLD_KI, kd]).limits().budget(OLD_BUDGET)));
    finish(&mut tuner);
    tuner
}

fn finish(tuner: &mut Tuner) {
    while !tuner.status().is_done() {
        let measured = sensor::read(motor::run(*tuner.ask().point()), tuner.evaluations());
        tuner.tell_readings(measured.lag_ms, &[], &job::limits(&measured));
    }
}
