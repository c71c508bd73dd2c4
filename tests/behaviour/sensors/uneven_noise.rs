//! Error bars and targets when the noise of one number varies slowly, or the scale is logarithmic.

use crate::in_f64::*;

/// Its noise forgets in some ten readings.
fn wandering(seed: u64, config: fn(Config<f64, N>) -> Config<f64, N>) -> (SkewedBowl<4>, Tuner) {
    let (plant, mut wander) = (SkewedBowl::new(seed), slow_noise(0.05, 0.9));
    let run = run(config(plant.config(400)), seed, PATIENCE, |x, e| plant.cost(x) + wander(e));
    (plant, run)
}

#[test]
fn slow_noise_leaves_the_value_within_three_errors() {
    assert_passes(90, |seed| {
        let (plant, run) = wandering(seed, |config| config);
        let (solution, truth) = (run.solution(), plant.cost(&answer(&run)));
        let claim = solution.value().zip(solution.std_error());
        require!(
            claim.is_some_and(|(value, bar)| (value - truth).abs() <= 3.0 * bar),
            claim,
            truth
        );
        Ok(())
    });
}

#[test]
fn slow_noise_does_not_reach_a_target_one_deviation_below_the_minimum() {
    assert_passes(85, |seed| {
        let (_, run) = wandering(seed, |config| config.target(-0.05));
        require!(run.status() != Status::TargetReached, run.evaluations());
        Ok(())
    });
}

#[test]
fn the_bars_cover_under_slow_noise() {
    assert_covers_up_to(0.998, |seed| {
        let (plant, run) = wandering(seed, |config| config);
        parameter_claims(&run, &plant.centre)
    });
}

#[test]
fn the_bars_cover_on_log_scales() {
    const OPTIMUM: [f64; 2] = [30.0, 0.02];
    let config = config(&[Param::new(1.0).log_scale().bounds(1e-3, 1e3); 2]);
    assert_covers_up_to(1.0, |seed| {
        let run = run(config, seed, 200, |&[x, y, ..], e| {
            squares(&[(x / OPTIMUM[0]).ln(), (y / OPTIMUM[1]).ln()]) + 0.05 * e.normal()
        });
        parameter_claims(&run, &OPTIMUM)
    });
}

#[test]
fn a_noisy_run_reaches_its_optimum_and_has_bars_there() {
    for (noise, offset, budget) in [(0.01, 0.0, 200), (0.1, -50.0, 400), (1e-4, 1.0, 3000)] {
        assert_passes(95, |seed| {
            let plant = SkewedBowl::<4>::new(seed);
            let run = run(plant.config(budget), seed, PATIENCE, |x, e| {
                plant.cost(x) + offset + noise * e.normal()
            });
            let regret = plant.cost(&answer(&run));
            require!(regret <= noise && run.uncertainty().is_some(), noise, regret, run.status());
            Ok(())
        });
    }
}
