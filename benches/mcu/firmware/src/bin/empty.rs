//! No optimizer: its flash and instructions are the harness's, and are taken off the others'.
#![no_std]
#![no_main]

use contenders::{BUDGET, Contender, N, Objective, compete};

struct Empty;

impl Contender for Empty {
    fn minimize(&mut self, objective: &mut Objective) {
        for _ in 0..BUDGET {
            objective.at(&[0.0_f32; N]);
        }
    }
}

board::program!(compete(&mut Empty));
