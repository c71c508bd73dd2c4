//! The peer for the heater.

use std::array::from_fn;

use crate::heater::{BOUNDS, Gains};

/// Searches the logarithms of the gains, within the bounds, and returns the gains that read lowest.
pub fn nelder_mead(
    start: Gains,
    step: f32,
    mut budget: u64,
    mut cost: impl FnMut(&Gains) -> f32,
) -> Gains {
    let mut best = (start, f32::INFINITY);
    let rounds = budget;
    let mut read = |point: [f32; 3]| {
        let point: [f32; 3] = from_fn(|i| point[i].clamp(BOUNDS[i].0.ln(), BOUNDS[i].1.ln()));
        if budget == 0 {
            return (point, f32::INFINITY);
        }
        budget -= 1;
        let gains = point.map(f32::exp);
        let value = cost(&gains);
        if value < best.1 {
            best = (gains, value);
        }
        (point, value)
    };
    let toward =
        |from: [f32; 3], to: [f32; 3], share: f32| from_fn(|i| from[i] + share * (to[i] - from[i]));
    let mut simplex: [_; 4] =
        from_fn(|k| read(from_fn(|i| start[i].ln() + if k == i + 1 { step } else { 0.0 })));
    for _ in 0..rounds {
        simplex.sort_by(|a, b| a.1.total_cmp(&b.1));
        let [lowest, _, second_worst, worst] = simplex;
        let centre = from_fn(|i| simplex[..3].iter().map(|corner| corner.0[i] / 3.0).sum());
        let reflected = read(toward(centre, worst.0, -1.0));
        if reflected.1 < lowest.1 {
            let expanded = read(toward(centre, worst.0, -2.0));
            simplex[3] = if expanded.1 < reflected.1 { expanded } else { reflected };
        } else if reflected.1 < second_worst.1 {
            simplex[3] = reflected;
        } else {
            let contracted =
                read(toward(centre, worst.0, if reflected.1 < worst.1 { -0.5 } else { 0.5 }));
            if contracted.1 < worst.1.min(reflected.1) {
                simplex[3] = contracted;
            } else {
                for corner in &mut simplex[1..] {
                    *corner = read(toward(lowest.0, corner.0, 0.5));
                }
            }
        }
    }
    best.0
}
