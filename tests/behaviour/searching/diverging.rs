//! `Diverging` is never said inside finite bounds.

use crate::in_f32::*;

#[test]
fn a_slope_ends_on_its_bound_however_far_that_is() {
    for bound in [1e3, 1e9, 1e20, 1e37] {
        for step in [1e-6, 1.0, 1e3] {
            let config = config(&[FREE.step(step).bounds(-bound, bound)]);
            let run = run(config, 0, 5000, |&[x, ..], _| -x);
            assert_eq!((run.status(), answer(&run)[0]), (Status::Converged, bound), "step {step}");
        }
    }
}

#[test]
fn a_cost_that_runs_off_inside_a_box_is_not_diverging() {
    let costs: [fn(&Point) -> f32; 5] = [
        |&[x, y, ..]| y - x,
        |&[x, y, ..]| -(x + y).exp(),
        |&[x, y, ..]| -1.0 / ((x - 0.3).powi(2) + (y - 0.7).powi(2)),
        |&[x, y, ..]| (x * y).ln(),
        |&[x, y, ..]| -1e34 * x * y,
    ];
    let params = [from(1.0).bounds(0.0, 100.0), from(1.0).log_scale().bounds(1e-30, 1e30)];
    for (index, cost) in costs.iter().enumerate() {
        for (param, noise) in params.iter().flat_map(|&param| [(param, 0.0), (param, 0.01)]) {
            for seed in 0..5 {
                let noisy = |point: &Point, e: &mut Chance| cost(point) + noise * e.normal();
                let status = run(config(&[param; 2]), seed, 2000, noisy).status();
                assert_ne!(status, Status::Diverging, "cost {index}, noise {noise}, {param:?}");
            }
        }
    }
}
