//! `Converged` is not said part of the way along an edge.

use crate::in_f64::*;

#[test]
fn a_slanted_border_of_failures_is_followed() {
    assert_passes(95, |seed| {
        let plant = SkewedBowl::<4>::new(seed);
        let run = run(plant.config(2000), seed, PATIENCE, |x, _| {
            if plant.excess(x) > 0.0 { f64::NAN } else { plant.cost(x) }
        });
        near_best_if_converged(run.status(), plant.left(&answer(&run)), 0.001)
    });
}

#[test]
fn a_ridge_through_the_start_is_followed() {
    assert_passes(95, |seed| {
        let end = Chance::new(!seed).between(1.0, 2.0);
        // It falls to 0 along the line on which all four are equal.
        let cost = |x: &[f64]| {
            let across: f64 = x[..4].windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
            3.0 * across + (x[..4].iter().sum::<f64>() / 4.0 - end).abs()
        };
        let config = config(&[Param::new(0.0).bounds(-5.0, 5.0); 4]).budget(2000);
        let run = run(config, seed, PATIENCE, |x, _| cost(x));
        near_best_if_converged(run.status(), cost(&answer(&run)) / cost(&[0.0; 4]), 0.01)
    });
}

#[test]
fn the_curved_edge_of_a_penalty_is_followed() {
    assert_passes(95, |seed| {
        let plant = SkewedBowl::<4>::new(seed);
        // A ball that touches the plant's flat limit at the best point.
        let middle: [f64; 4] = std::array::from_fn(|i| plant.corner[i] - 3.0 * plant.normal[i]);
        let run = run(plant.config(5000), seed, PATIENCE, |x, _| {
            plant.cost(x) + 100.0 * (distance(&head(x), &middle) - 3.0).max(0.0)
        });
        near_best_if_converged(run.status(), plant.left(&answer(&run)), 0.01)
    });
}
