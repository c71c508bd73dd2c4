//! A Markdown table of one figure, for each size and contender.

use std::thread;

use crate::contenders::{NAMES, Run, all};

/// An optimizer of 128 parameters may cross the stack on its way to the heap.
const STACK_SIZE: usize = 64 << 20;

pub fn print(title: &str, figure: fn(Run, usize) -> f64) {
    println!("\n### {title}\n\n| N | {} |\n|{}", NAMES.join(" | "), "--:|".repeat(1 + NAMES.len()));
    let rows = move || {
        for (parameters, runs) in
            [(8, all::<8>()), (16, all::<16>()), (32, all::<32>()), (128, all::<128>())]
        {
            let cells = runs.map(|run| rounded(figure(run, parameters)));
            println!("| {parameters} | {} |", cells.join(" | "));
        }
    };
    thread::Builder::new().stack_size(STACK_SIZE).spawn(rows).unwrap().join().unwrap();
}

fn rounded(figure: f64) -> String {
    let decimals = [10.0, 1.0].into_iter().filter(|&edge| figure < edge).count();
    format!("{figure:.decimals$}")
}
