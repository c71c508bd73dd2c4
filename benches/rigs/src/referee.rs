//! Makes one run, and judges its answers by the true cost.

use crate::dice::Dice;
use crate::landscape::{Landscape, Shape};
use crate::sensor::Sensor;
use crate::tuner::Tuner;

/// Evaluations for each parameter at which the answer is judged.
pub const BUDGETS: [usize; 3] = [20, 50, 200];
pub const FAULTS: [&str; 4] = ["harmed", "lied", "quit", "strayed"];

/// A cost that a user would notice, where the start's is 1.
const NOTICEABLE: f64 = 0.25;
/// In spreads of one reading.
const LIE: f64 = 4.0;
/// In steps from the start. An optimum lies within 4.
const ASTRAY: f64 = 30.0;
/// Rounding a bound to `f32` can move it outward.
const ROUNDING: f64 = 1e-6;

pub struct Verdict {
    /// At each of [`BUDGETS`], from −1 to 4.
    pub digits: [f64; BUDGETS.len()],
    /// Whether the run showed each of [`FAULTS`].
    pub faults: [bool; FAULTS.len()],
}

/// # Panics
/// If the optimizer asks for a point outside the bounds.
pub fn judge(shape: Shape, sensor: Sensor, n: usize, seed: u64) -> Verdict {
    let dice = &mut Dice::new(seed * 1000 + n as u64);
    let land = Landscape::draw(shape, n, dice);
    let mut tuner = Tuner::new(&land, seed);
    let allowed = land.bounds.0 - ROUNDING..=land.bounds.1 + ROUNDING;
    let first = land.cost(&land.start);

    let [mut harmed, mut lied, mut quit, mut strayed] = [false; 4];
    let mut spent = 0;
    let digits = BUDGETS.map(|budget| {
        let mut stopped = false;
        while spent < budget * n {
            let Some(point) = tuner.ask() else {
                stopped = true;
                break;
            };
            assert!(point.iter().all(|x| allowed.contains(x)), "{point:?} is out of bounds");
            strayed |= is_astray(&land, &point);
            tuner.tell(sensor.read(land.cost(&point), spent as f64 / n as f64, dice).value);
            spent += 1;
        }
        let (point, claim) = tuner.answer();
        let cost = land.cost(&point);
        let truth = sensor.read(cost, 0.0, dice);
        harmed |= cost.is_nan() || cost > first + NOTICEABLE;
        lied |= claim.is_some_and(|value| (value - truth.typical).abs() > LIE * truth.spread);
        quit |= stopped && cost > NOTICEABLE;
        if cost.is_nan() { -1.0 } else { -cost.clamp(1e-4, 10.0).log10() }
    });
    Verdict { digits, faults: [harmed, lied, quit, strayed] }
}

fn is_astray(land: &Landscape, point: &[f64]) -> bool {
    point.iter().zip(&land.start).any(|(x, start)| (x - start).abs() > ASTRAY * land.step)
}
