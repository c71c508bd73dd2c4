//! An arm of three joints follows a circle. Every query is applied, so the queries are judged.

use std::f32::consts::TAU;

use crate::in_f32::*;

const LAP: usize = 3000;
const RANGE: f32 = 2.5;

/// Keeps the miss of each experiment, and so the time.
#[derive(Default)]
struct Arm {
    misses: Vec<f32>,
}

impl Arm {
    fn squared_miss(&mut self, joints: &[f32]) -> f32 {
        let phase = TAU * self.misses.len() as f32 / LAP as f32;
        let (mut x, mut y, mut angle) = (0.35 + 0.12 * phase.cos(), 0.3 + 0.12 * phase.sin(), 0.0);
        for (link, joint) in [0.3, 0.25, 0.15].into_iter().zip(joints) {
            angle += joint;
            (x, y) = (x - link * f32::cos(angle), y - link * f32::sin(angle));
        }
        self.misses.push(x.hypot(y));
        x * x + y * y
    }

    fn mean_miss(&self) -> f32 {
        self.misses[..LAP].iter().sum::<f32>() / LAP as f32
    }
}

/// Measures the centre again before each sweep, or its value would go stale.
fn compass_search(step: f32) -> f32 {
    let (mut arm, mut centre) = (Arm::default(), [0.5_f32; 3]);
    while arm.misses.len() < LAP {
        let mut value = arm.squared_miss(&centre);
        for joint in 0..3 {
            for change in [step, -step] {
                let mut trial = centre;
                trial[joint] = (trial[joint] + change).clamp(-RANGE, RANGE);
                let tried = arm.squared_miss(&trial);
                if tried < value {
                    (centre, value) = (trial, tried);
                    break;
                }
            }
        }
    }
    arm.mean_miss()
}

fn track(seed: u64) -> f32 {
    let config = config(&[Param::new(0.5).step(0.1).bounds(-RANGE, RANGE); 3]);
    let mut arm = Arm::default();
    run(config.on_stall(Stall::Track), seed, LAP, |joints, _| arm.squared_miss(joints));
    arm.mean_miss()
}

#[test]
fn misses_by_less_than_compass_search_with_its_best_step() {
    let steps = (0..24).map(|i| 0.001 * 1.25_f32.powi(i));
    let theirs = steps.map(compass_search).fold(f32::INFINITY, f32::min);
    let ours = seeds(20).map(track).sum::<f32>() / fewer(20) as f32;
    println!("an arm: a mean miss of {ours:.5}, and {theirs:.5} by compass search");
    assert!(ours < theirs, "{ours} against {theirs}");
}
