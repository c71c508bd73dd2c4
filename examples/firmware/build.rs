//! Runs the job on the host, so that the firmware can compare its own result with it.

#[path = "../tune_pid/job.rs"]
mod job;
#[path = "../tune_pid/motor.rs"]
mod motor;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let solution = vmrp::Optimizer::new(job::CONFIG)?.run(job::measure);
    let cost = solution.value().filter(|&cost| cost < job::GOOD_COST);
    println!("cargo::rustc-env=HOST_COST={}", cost.ok_or("the job fails on the host")?);
    Ok(())
}
