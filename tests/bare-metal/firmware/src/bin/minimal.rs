//! The default method on a bowl. It fails unless it reaches the bottom.
#![no_std]
#![no_main]

use vmrp::{Config, Optimizer, Param, Status};

fn tune() {
    let config = Config::new([Param::new(0.0_f32); 2]).target(1e-6).budget(500);
    let Ok(mut optimizer) = Optimizer::new(config) else { board::exit(1) };
    optimizer.run(|&[x, y]| (x - 1.0) * (x - 1.0) + 10.0 * (x + y) * (x + y));
    assert!(optimizer.status() == Status::TargetReached);
}

board::program!(tune());
