//! Restarts look further, and never lose the best solution.

use super::support::*;

with_every_method!(a_restart_never_loses_the_best_solution);

/// A local minimum near each whole point, and the global one, 0, at the origin.
fn rastrigin(point: &[Real; 2]) -> Real {
    let turn = 2.0 * Real::acos(-1.0);
    point.iter().map(|x| x * x + 10.0 * (1.0 - (turn * x).cos())).sum()
}

fn restarting() -> Config<Real, N> {
    config(&[Param::new(3.0).bounds(-5.0, 5.0); 2]).on_stall(Stall::Restart)
}

fn a_restart_never_loses_the_best_solution<M: Method>() {
    for seed in seeds(20) {
        let mut run = Run::new(restarting().method::<M>(), seed);
        let mut lowest = Real::INFINITY;
        while run.restarts() < 3 {
            assert!(run.status() == Status::Running && run.evaluations() < 50_000, "{run}");
            run.advance(1, rastrigin);
            lowest = lowest.min(*run.told.last().unwrap());
            assert_eq!((run.value(), rastrigin(&run.point())), (lowest, lowest), "{run}");
        }
    }
}

#[test]
fn restarts_find_the_global_minimum() {
    assert_mostly("Rastrigin after 5,000 evaluations with restarts", 1e-3, |seed| {
        Run::finished(restarting().budget(5000).target(1e-3), seed, rastrigin).value()
    });
}

/// Restarts, in six dimensions, on a rotated ellipsoid that `distort` has made rough.
fn assert_finds_the_trend(what: &str, limit: Real, failures: f64, distort: impl Fn(Real) -> Real) {
    assert_mostly(what, limit, |seed| {
        let mut chance = Chance::new(seed);
        let ellipsoid = Ellipsoid::new(30.0, &mut chance);
        let config = starting_in::<LARGE>(&[-0.3; 6])
            .on_stall(Stall::Restart)
            .budget(15_000)
            .target(limit / 2.0);
        let cost = |point: &[Real; 6]| {
            let value = ellipsoid.cost_around(&[0.0; 6], &point.map(|x| distort(x - 1.0)));
            if chance.strikes(failures) { Real::NAN } else { value }
        };
        Run::finished(config, seed, cost).value()
    });
}

/// Ripples as steep at every scale, so that small minima lie all the way to the optimum.
fn rippled(x: Real) -> Real {
    x * (1.0 + 0.5 * (30.0 * (x.abs() + 1e-9).ln()).sin())
}

#[test]
#[ignore = "fails: restarts jump, and do not survey the trend"]
fn restarts_find_the_trend_beneath_ripples() {
    assert_finds_the_trend("ripples at every scale", 1e-4, 0.0, rippled);
}

#[test]
#[ignore = "fails: restarts jump, and do not survey the trend"]
fn restarts_find_the_trend_when_experiments_fail() {
    assert_finds_the_trend("ripples, with 5% failures", 1e-4, 0.05, rippled);
}

#[test]
fn restarts_find_a_deeper_basin_that_no_trend_leads_to() {
    let cost =
        |point: &[Real; 3]| (1.0 + bowl_at([0.0; 3])(point)).min(8.0 * bowl_at([0.9; 3])(point));
    assert_mostly("a second basin", 1e-3, |seed| {
        let config = starting([-0.2; 3]).on_stall(Stall::Restart).budget(15_000).target(1e-4);
        Run::finished(config, seed, cost).value()
    });
}

#[test]
fn the_default_policy_is_to_stop() {
    for run in runs(starting([3.0; 2]), rastrigin) {
        run.assert_status(Status::Converged);
        assert_eq!(run.restarts(), 0);
    }
}

/// After the first restart the true cost of the solution stays below `limit`.
fn assert_keeps_the_solution(limit: Real, measure: impl Fn(Real, &mut Chance) -> Real) {
    for seed in seeds(20) {
        let mut chance = Chance::new(seed);
        let mut run = Run::new(starting([2.0; 2]).on_stall(Stall::Restart), seed);
        while run.restarts() < 4 {
            assert!(run.evaluations() < 50_000, "{run}");
            run.advance(1, |point| measure(bowl_at([0.0; 2])(point), &mut chance));
            assert!(run.restarts() == 0 || bowl_at([0.0; 2])(&run.point()) < limit, "{run}");
        }
    }
}

#[test]
fn a_restart_keeps_the_solution_under_noise() {
    assert_keeps_the_solution(0.05, |value, chance| value + 0.1 * chance.normal());
}

#[test]
fn a_restart_keeps_the_solution_when_experiments_fail() {
    assert_keeps_the_solution(
        CLOSE,
        |value, chance| if chance.strikes(0.2) { Real::NAN } else { value },
    );
}

#[test]
fn a_false_low_after_a_restart_does_not_stay_the_solution() {
    for seed in seeds(20) {
        let cost = |point: &[Real; 2]| 1.0 + bowl_at([0.0; 2])(point);
        let mut run = Run::new(starting([2.0; 2]).on_stall(Stall::Restart).budget(3000), seed);
        while run.restarts() == 0 {
            run.assert_status(Status::Running);
            run.advance(1, cost);
        }
        run.advance(seed, cost);
        run.advance(1, |_| if seed % 2 == 0 { -100.0 } else { 0.5 });
        run.finish(cost);
        run.assert_within(CLOSE, [0.0; 2]);
        assert!(run.value() >= 1.0, "{run}");
    }
}
