//! The `tune_pid` job on a bare Cortex-M4F, with no operating system and no allocator.

#![no_std]
#![no_main]

#[path = "../../tune_pid/job.rs"]
#[expect(dead_code, reason = "only the host checks GOOD_COST")]
mod job;
#[path = "../../tune_pid/motor.rs"]
mod motor;

use cortex_m_rt::entry;
use semihosting::{println, process};
use vmrp::Optimizer;

#[entry]
fn main() -> ! {
    // `entry` turns this into a safe `&'static mut`, and `reset` fills it with no copy on the stack.
    static mut OPTIMIZER: Optimizer<f32, 3> = Optimizer::empty();
    let optimizer = OPTIMIZER;
    optimizer.reset(&job::CONFIG).expect("the configuration is valid");
    println!("The optimizer takes {} bytes of RAM.", size_of_val(optimizer));

    let start_cost = job::measure(optimizer.ask().point());
    optimizer.tell(start_cost);
    while !optimizer.status().is_done() {
        let query = optimizer.ask();
        optimizer.tell(job::measure(query.point()));
    }

    let (trials, tripped) = (optimizer.evaluations(), optimizer.failures());
    println!("Stopped after {trials} trials, of which {tripped} tripped: {}.", optimizer.status());
    let solution = optimizer.solution();
    let [kp, ki, kd] = solution.point();
    println!("Kp {kp:.2}, Ki {ki:.1}, Kd {kd:.3}");

    let cost = job::measure(solution.point());
    let host_cost: f32 = env!("HOST_COST").parse().expect("build.rs gives a number");
    println!("The cost fell from {start_cost} to {cost}, and on the host to {host_cost}.");
    assert!(cost <= host_cost, "the cost should fall as far as on the host");
    process::exit(0)
}
