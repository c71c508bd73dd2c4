//! The published method keeps working while its estimate X is indefinite.

use super::*;

fn is_positive_definite(matrix: &Rows) -> bool {
    from_rows(matrix).cholesky().is_some()
}

#[test]
fn the_cost_falls_and_the_metric_stays_usable_while_the_estimate_is_indefinite() {
    for seed in 0..SEEDS {
        let cost = Spectrum::HalfSmall.rotated(1e6, seed);
        let mut optimizer = optimizer::<VariableMetric>(cost.corner(), seed);
        let best = |optimizer: &Optimizer<f64, N, _>| optimizer.solution().value().unwrap();
        let (mut indefinite, mut digits_gained) = (0, 0.0);
        advance(&mut optimizer, &cost, 10);
        while !optimizer.status().is_done() {
            let (estimate, before) = (optimizer.hessian().unwrap(), best(&optimizer));
            assert!(is_positive_definite(&optimizer.metric().unwrap()));
            advance(&mut optimizer, &cost, 1);
            if !is_positive_definite(&estimate) {
                indefinite += 1;
                digits_gained += (before / best(&optimizer)).log10();
            }
        }
        assert_eq!(optimizer.status(), Status::TargetReached);
        assert!(4 * indefinite > optimizer.evaluations(), "seed {seed}: {indefinite} indefinite");
        assert!(digits_gained > 2.0, "seed {seed}: {digits_gained} digits");
    }
}

/// Here the true Hessian starts out negative definite.
#[test]
fn a_start_on_a_hilltop_ends_in_a_well_in_f32() {
    for seed in 0..SEEDS {
        let config = Config::new([Param::new(0.0_f32).step(0.05); N]).method::<VariableMetric>();
        let mut optimizer = Optimizer::new(config.seed(seed).target(1e-6).budget(BUDGET)).unwrap();
        let mut was_concave = false;
        while !optimizer.status().is_done() {
            optimizer.tell(optimizer.ask().point().iter().map(|x| (x * x - 1.0).powi(2)).sum());
            was_concave |= optimizer.hessian().is_some_and(|x| (0..N).any(|i| x[i][i] < 0.0));
        }
        assert_eq!((optimizer.status(), was_concave), (Status::TargetReached, true), "seed {seed}");
    }
}
