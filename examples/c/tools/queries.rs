//! Prints the queries that the demo must ask: those of `tune_pid` in Rust, at the same capacity.

#[path = "../../tune_pid/job.rs"]
#[expect(dead_code, reason = "the parameters are padded here, and the demo checks the cost")]
mod job;
#[path = "../../tune_pid/motor.rs"]
mod motor;
#[path = "../src/tuner.rs"]
#[expect(dead_code, reason = "only the optimizer's type is needed")]
mod tuner;

use vmrp::{ConfigError, Param};

fn main() -> Result<(), ConfigError> {
    let fixed = Param::new(0.0).bounds(0.0, 0.0);
    let params = std::array::from_fn(|i| job::PARAMS.get(i).copied().unwrap_or(fixed));
    tuner::Optimizer::new(job::config(params))?.run(|&[kp, ki, kd, ..]| {
        println!("query {:08x} {:08x} {:08x}", kp.to_bits(), ki.to_bits(), kd.to_bits());
        job::measure(&[kp, ki, kd])
    });
    Ok(())
}
