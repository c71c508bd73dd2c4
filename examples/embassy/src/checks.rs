//! Plays the firmware that came before this one, and checks the outcome. A copy needs none of it.

use defmt::{assert, assert_eq, info, unwrap};
use vmrp::{Config, Optimizer, Param};

use crate::board::Witness;
use crate::checkpoints::{Checkpoints, snapshot};
use crate::job::{self, Tuner};
use crate::{motor, sensor, verdict};

/// Before the update, Ki was held to half of what the motor needs.
const OLD_KI: Param<f32> = job::PARAMS[1].bounds(0.0, 50.0);
const OLD_BUDGET: u64 = 30;

pub async fn before_boot(witness: &mut Witness, checkpoints: &mut Checkpoints) {
    if witness.boots > 0 {
        return;
    }
    survive_foreign_snapshot(checkpoints).await;
    let old = old_run();
    info!("Before the update: {}", old);
    assert!(checkpoints.store(&snapshot(&old)).await);
    witness.trials_saved = old.evaluations();
}

pub fn after_boot(witness: &mut Witness, tuner: &Tuner) {
    witness.boots += 1;
    assert_eq!(tuner.evaluations(), witness.trials_saved, "this is not the last whole snapshot");
}

pub fn at_end(witness: &Witness, tuner: &Tuner) {
    verdict::check(&tuner.solution());
    assert!(witness.boots > 1, "the power was never cut");

    let mut unbroken = old_run();
    unwrap!(unbroken.reconfigure(&job::CONFIG));
    finish(&mut unbroken);
    assert!(snapshot(tuner) == snapshot(&unbroken), "an unbroken run ends elsewhere");
    info!("After {} power cuts, it ends as an unbroken run does, bit for bit", witness.boots - 1);
}

/// Nothing can be carried over from another number of parameters.
async fn survive_foreign_snapshot(checkpoints: &mut Checkpoints) {
    type Foreign = Optimizer<f32, 1>;
    let mut bytes = [0; Foreign::SNAPSHOT_SIZE];
    unwrap!(unwrap!(Foreign::new(Config::new([Param::new(1.0)]))).save(&mut bytes));
    assert!(checkpoints.store(&bytes).await);

    let mut tuner = unwrap!(Tuner::new(job::CONFIG));
    let fresh = snapshot(&tuner);
    checkpoints.resume(&mut tuner).await;
    assert!(snapshot(&tuner) == fresh, "a refused snapshot changed the run");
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
