//! The `tune_pid` job on a bare Cortex-M4F, with no operating system and no allocator.

#![no_std]
#![no_main]

#[path = "../../tune_pid/job.rs"]
mod job;
#[path = "../../tune_pid/motor.rs"]
mod motor;
#[path = "../../tune_pid/sensor.rs"]
mod sensor;
#[path = "../../tune_pid/verdict.rs"]
mod verdict;

use cortex_m_rt::entry;
use job::Tuner;
use semihosting::{println, process};

#[entry]
fn main() -> ! {
    // `entry` turns this into a safe `&'static mut`, and `reset` fills it with no copy on the stack.
    static mut TUNER: Tuner = Tuner::empty();
    let tuner = TUNER;
    tuner.reset(&job::CONFIG).expect("the configuration is valid");
    println!("The optimizer takes {} bytes of RAM.", size_of_val(tuner));

    while !tuner.status().is_done() {
        let measured = sensor::read(motor::run(*tuner.ask().point()), tuner.evaluations());
        tuner.tell_readings(measured.lag_ms, &[], &job::limits(&measured));
    }

    let (trials, tripped) = (tuner.evaluations(), tuner.failures());
    println!("Stopped after {trials} trials, of which {tripped} tripped: {}.", tuner.status());
    let solution = tuner.solution();
    let [kp, ki, kd] = solution.point();
    println!("Kp {kp:.2}, Ki {ki:.1}, Kd {kd:.3}");

    let claimed = solution.value().expect("some trial succeeded");
    let truth = motor::run(*solution.point());
    println!("Lag claimed: {claimed:.2} ms. True: {:.2} ms.", truth.lag_ms);
    println!("Overshoot {:.2} %, current {:.2} A.", truth.overshoot_percent, truth.peak_amps);

    verdict::check(&solution);
    assert_eq!(Ok(claimed.to_bits()), env!("HOST_LAG_BITS").parse(), "the host ends elsewhere");
    process::exit(0)
}
