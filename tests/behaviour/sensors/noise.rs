//! Noise is noticed, and the solution is an honest estimate.

use super::support::*;

with_every_method!(noise_is_noticed_without_a_hint, an_exact_cost_shows_no_noise);

const DEVIATION: Real = 0.1;

fn true_cost(point: &[Real; 2]) -> Real {
    bowl_at([0.0; 2])(point)
}

/// Always twenty, since their medians are judged.
fn noisy_runs<M: Method>(config: Config<Real, N, M>) -> Vec<Run<2, M>> {
    this_many_runs(20, config)
}

fn this_many_runs<M: Method>(count: u64, config: Config<Real, N, M>) -> Vec<Run<2, M>> {
    let mut chance = Chance::new(0);
    let mut noisy = |point: &[Real; 2]| true_cost(point) + DEVIATION * chance.normal();
    (0..count).map(|seed| Run::finished(config, seed, &mut noisy)).collect()
}

#[track_caller]
fn assert_noise_is_measured<M: Method>(runs: &[Run<2, M>]) {
    let ratio = median(runs.iter().map(|run| run.noise())) / DEVIATION;
    assert!((0.5..2.0).contains(&ratio), "the estimate is {ratio} times the noise");
}

fn noise_is_noticed_without_a_hint<M: Method>() {
    let runs = noisy_runs(starting([2.0; 2]).budget(500).method::<M>());
    assert_noise_is_measured(&runs);
    runs.iter().for_each(|run| assert!(true_cost(&run.point()) < 2.0 * DEVIATION, "{run}"));
}

fn an_exact_cost_shows_no_noise<M: Method>() {
    for run in runs(starting([-1.0, 2.0]).budget(2000).method::<M>(), rosenbrock::<2>) {
        assert_eq!((run.noise(), run.solution()), (0.0, run.best_sample()), "{run}");
    }
}

#[test]
fn a_hint_is_taken_and_a_wrong_one_is_corrected() {
    assert_eq!(Optimizer::new(starting([2.0; 2]).noise(DEVIATION)).unwrap().noise(), DEVIATION);
    for hint in [DEVIATION, DEVIATION / 100.0, DEVIATION * 100.0] {
        let runs = noisy_runs(starting([2.0; 2]).noise(hint).budget(1000));
        assert_noise_is_measured(&runs);
        runs.iter().for_each(|run| assert!(true_cost(&run.point()) < DEVIATION / 2.0, "{run}"));
    }
}

#[test]
fn a_hint_for_an_exact_cost_does_no_lasting_harm() {
    for run in runs(starting([-1.0, 2.0]).noise(1.0), rosenbrock) {
        run.assert_converged_at([1.0; 2]);
        assert_eq!(run.noise(), 0.0);
    }
}

#[test]
fn the_solution_is_not_the_luckiest_sample() {
    // The median of twenty would be off by nearly as much as the bias may be.
    let runs = this_many_runs(80, starting([2.0; 2]).budget(1000));
    for run in &runs {
        let lowest = run.told.iter().copied().fold(Real::INFINITY, Real::min);
        assert_eq!(run.best_sample().value(), Some(lowest));
    }
    let bias = median(runs.iter().map(|run| run.value() - true_cost(&run.point())));
    let solution = median(runs.iter().map(|run| true_cost(&run.point())));
    let luck = |run: &Run<2>| {
        true_cost(&head(run.best_sample().point())) - run.best_sample().value().unwrap()
    };
    let luck = median(runs.iter().map(luck));
    let figure = format!(
        "noise {DEVIATION}: true cost {solution:.1e}, bias {bias:.1e} (best sample's {luck:.1e})"
    );
    report(&figure);
    assert!(
        bias.abs() < DEVIATION / 10.0 && solution < DEVIATION / 100.0 && luck > 2.0 * DEVIATION,
        "{figure}"
    );
}

#[test]
fn a_noisy_run_stops_by_itself() {
    for run in noisy_runs(starting([2.0; 2])) {
        run.assert_status(Status::Converged);
        assert!(true_cost(&run.point()) < DEVIATION / 4.0, "{run}");
    }
}

#[test]
fn luck_does_not_reach_a_target() {
    // One sample in forty at the optimum is this low.
    let runs = noisy_runs(starting([2.0; 2]).target(-2.0 * DEVIATION).budget(1000));
    let fooled = runs.iter().filter(|run| run.status() == Status::TargetReached).count();
    assert!(fooled <= 1, "{fooled} runs claim a value below the minimum");
}

#[test]
fn noise_that_shrinks_with_the_cost_allows_many_digits() {
    assert_mostly("cost left under 5% proportional noise", 1e-6, |seed| {
        let mut chance = Chance::new(seed);
        let ellipsoid = Ellipsoid::<4>::new(100.0, &mut chance);
        let run = Run::finished(starting([0.0; 4]).budget(1000), seed, |point| {
            ellipsoid.cost(point) * (1.0 + 0.05 * chance.normal())
        });
        ellipsoid.cost(&run.point())
    });
}

#[test]
fn noise_that_begins_late_is_noticed() {
    let late_runs = seeds(20).map(|seed| {
        let mut chance = Chance::new(seed);
        let mut run = Run::new(starting([-1.0, 2.0]).budget(1000), seed);
        run.advance(40, rosenbrock);
        run.finish(|point| rosenbrock(point) + DEVIATION * chance.normal());
        run
    });
    assert_noise_is_measured(&late_runs.collect::<Vec<_>>());
}

#[test]
fn copes_with_a_sensor_that_rounds_its_noise() {
    assert_mostly("cost left with a noisy sensor of resolution 0.1", DEVIATION, |seed| {
        let mut chance = Chance::new(seed);
        let run = Run::finished(starting([2.0; 2]).budget(1000), seed, |point| {
            (true_cost(point) / DEVIATION + 0.5 * chance.normal()).round() * DEVIATION
        });
        true_cost(&run.point())
    });
}

#[test]
fn a_step_that_drowns_in_noise_grows() {
    assert_mostly("cost left from a step a hundred times too short", DEVIATION, |seed| {
        let mut chance = Chance::new(seed);
        let run = Run::finished(stepping(0.005, [2.0; 2]).budget(1000), seed, |point| {
            true_cost(point) + DEVIATION * chance.normal()
        });
        true_cost(&run.point())
    });
}

#[test]
fn finds_a_bound_under_noise() {
    let params = [Param::new(2.0).bounds(1.0, 3.0), Param::new(2.0).bounds(-3.0, 3.0)];
    for run in noisy_runs(config(&params).budget(1000)) {
        assert!(true_cost(&run.point()) < 1.0 + DEVIATION, "{run}");
    }
}
