//! Seeded jobs, and how many of them may go wrong.

use std::array::from_fn;
use std::collections::VecDeque;

use kit::dice::Dice;
use vmrp::method::Adaptive;
use vmrp::{Config, Optimizer, Param};

/// Well inside the box, and about a step from the start along each axis.
pub fn inside<const N: usize>(dice: &mut Dice) -> [f64; N] {
    from_fn(|_| dice.within(0.4, 1.2) * if dice.chance(0.5) { 1.0 } else { -1.0 })
}

/// Starts at 0, within ±2. The default step is 0.8.
pub fn boxed<const N: usize>(seed: u64) -> Config<f64, N> {
    Config::new([Param::new(0.0).bounds(-2.0, 2.0); N]).seed(seed)
}

/// A mildly coupled bowl: 0 at its optimum, and about 1 at the start.
pub fn bowl<const N: usize>(x: &[f64; N], optimum: &[f64; N]) -> f64 {
    let off = |i: usize| x[i] - optimum[i];
    let term = |i: usize| (off(i) + if i > 0 { 0.5 * off(i - 1) } else { 0.0 }).powi(2);
    (0..N).map(term).sum::<f64>() / N as f64
}

pub fn rounded(value: f64, step: f64) -> f64 {
    (value / step).round() * step
}

/// Runs `job` for each seed. It describes what went wrong, if anything did.
#[track_caller]
pub fn at_most(allowed: usize, seeds: u64, job: impl Fn(u64, &mut Dice) -> Option<String>) {
    let faults: Vec<_> = (0..seeds)
        .filter_map(|seed| Some(format!("seed {seed}: {}", job(seed, &mut Dice::of_job(seed))?)))
        .collect();
    let first = &faults[..faults.len().min(3)];
    assert!(faults.len() <= allowed, "{} of {seeds} runs, such as {first:?}", faults.len());
}

/// Keeps a bench busy for each of the `offsets`, which it adds to the cost. Replies come in order.
pub fn run_on_benches<const N: usize>(
    optimizer: &mut Optimizer<f64, N>,
    offsets: &[f64],
    mut cost: impl FnMut(&[f64; N]) -> f64,
) {
    let (mut running, mut benches) = (VecDeque::new(), offsets.iter().cycle());
    while !optimizer.status().is_done() {
        if running.is_empty() {
            running.push_back(optimizer.ask());
        }
        while running.len() < offsets.len() {
            let Some(query) = optimizer.ask_another() else { break };
            running.push_back(query);
        }
        let query = running.pop_front().unwrap();
        optimizer.tell_for(query.id(), cost(query.point()) + benches.next().unwrap()).unwrap();
    }
}

pub fn fault_unless<const N: usize, const R: usize>(
    is_right: bool,
    optimizer: &Optimizer<f32, N, Adaptive, R>,
) -> Option<String> {
    let (status, count) = (optimizer.status(), optimizer.evaluations());
    let (point, bars) = (*optimizer.solution().point(), optimizer.uncertainty());
    (!is_right).then(|| format!("{status} after {count} at {point:?} +/- {bars:?}"))
}

/// Runs a fit to its end, or to 2,000 experiments.
pub fn fit<const N: usize, const R: usize>(
    config: Config<f32, N, Adaptive, R>,
    mut misses: impl FnMut([f32; N]) -> [f32; R],
) -> Optimizer<f32, N, Adaptive, R> {
    let mut optimizer = Optimizer::new(config).unwrap();
    while !optimizer.status().is_done() && optimizer.evaluations() < 2000 {
        let point = *optimizer.ask().point();
        optimizer.tell_readings(0.0, &misses(point), &[]);
    }
    optimizer
}

pub fn rms(values: &[f64]) -> f64 {
    (values.iter().map(|v| v * v).sum::<f64>() / values.len() as f64).sqrt()
}

/// The point is within a tenth of a bar of the best fit, and each bar within a factor of 1.5.
pub fn has_true_bars<const N: usize, const R: usize>(
    optimizer: &Optimizer<f32, N, Adaptive, R>,
    best: [f32; N],
    bars: [f32; N],
) -> bool {
    let point = *optimizer.solution().point();
    optimizer.uncertainty().is_some_and(|found| {
        (0..N).all(|i| {
            (point[i] - best[i]).abs() < 0.1 * bars[i]
                && (0.67..1.5).contains(&(found[i] / bars[i]))
        })
    })
}
