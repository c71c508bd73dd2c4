//! The most heap that each optimizer holds.

mod contenders;
mod table;
mod workload;

use contenders::Run;
use workload::{Cost, warm_up};

fn main() {
    table::print("State (KB)", kilobytes);
}

fn kilobytes(run: Run, parameters: usize) -> f64 {
    let cost = Cost::new(warm_up(parameters), &|_| ());
    allocation_counter::measure(|| run(&cost)).bytes_max as f64 / 1e3
}
