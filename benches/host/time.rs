//! Each optimizer's time for one evaluation, on a cost that takes next to none.

mod contenders;
mod workload;

use std::cell::Cell;
use std::time::{Duration, Instant};

use contenders::{NAMES, Run, all};
use workload::{Cost, warm_up};

/// Too few for any contender to converge, so that all are timed at work.
const EVALUATIONS_PER_PARAMETER: usize = 40;
/// A contender that takes longer than `PATIENCE` over its short run is timed by that alone.
const SHORT_RUN: usize = 64;
const PATIENCE: Duration = Duration::from_millis(400);

fn main() {
    println!("| µs for one evaluation, N = | {} |", NAMES.join(" | "));
    println!("|{}", "--:|".repeat(1 + NAMES.len()));
    for (parameters, runs) in [(8, all::<8>()), (32, all::<32>())] {
        let cells = runs.map(|run| rounded(microseconds(run, parameters)));
        println!("| {parameters} | {} |", cells.join(" | "));
    }
}

fn rounded(figure: f64) -> String {
    let decimals = [10.0, 1.0].into_iter().filter(|&edge| figure < edge).count();
    format!("{figure:.decimals$}")
}

fn microseconds(run: Run, parameters: usize) -> f64 {
    let (first, began) = (warm_up(parameters), Instant::now());
    let short = mean_time(run, first, first + SHORT_RUN);
    if began.elapsed() > PATIENCE {
        return short;
    }
    let mut fastest = f64::INFINITY;
    while fastest.is_infinite() || began.elapsed() < 2 * PATIENCE {
        fastest = fastest.min(mean_time(run, first, EVALUATIONS_PER_PARAMETER * parameters));
    }
    fastest
}

/// In microseconds, between the evaluations of these two numbers.
fn mean_time(run: Run, first: usize, last: usize) -> f64 {
    let (start, span) = (Cell::new(Instant::now()), Cell::new(Duration::ZERO));
    run(&Cost::new(last, &|number| {
        if number == first {
            start.set(Instant::now());
        } else if number == last {
            span.set(start.get().elapsed());
        }
    }));
    1e6 * span.get().as_secs_f64() / (last - first) as f64
}
