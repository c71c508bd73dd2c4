//! The same runs in Rust, with no padding, to compare with those in C.

mod demos;
mod exchange;
mod jobs;
mod transcript;

#[path = "../../../../../examples/tune_pid/job.rs"]
mod job;
#[path = "../../../../../examples/tune_pid/motor.rs"]
mod motor;
#[path = "../../../../../examples/tune_pid/sensor.rs"]
mod sensor;

use std::env;
use std::error::Error;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["demos"] => Ok(demos::print_queries()?),
        ["exchange", method, residuals, limits, ref command @ ..] if !command.is_empty() => {
            exchange::check(method, residuals.parse()?, limits.parse()?, command)
        }
        _ => Err("usage: peer demos | peer exchange METHOD RESIDUALS LIMITS COMMAND...".into()),
    }
}
