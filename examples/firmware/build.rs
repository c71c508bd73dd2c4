//! Runs the job on the host, so that the firmware can compare its own result with it.

#[path = "../tune_pid/job.rs"]
mod job;
#[path = "../tune_pid/motor.rs"]
mod motor;
#[path = "../tune_pid/sensor.rs"]
mod sensor;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut tuner = job::Tuner::new(job::CONFIG)?;
    while !tuner.status().is_done() {
        let measured = sensor::read(motor::run(*tuner.ask().point()), tuner.evaluations());
        tuner.tell_readings(measured.lag_ms, &[], &job::limits(&measured));
    }
    let lag = tuner.solution().value().ok_or("the job fails on the host")?;
    println!("cargo::rustc-env=HOST_LAG_BITS={}", lag.to_bits());
    Ok(())
}
