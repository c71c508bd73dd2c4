//! A run stops when it should, and says why.

use super::support::*;

with_every_method!(
    crosses_a_plateau,
    a_constant_cost_is_flat,
    a_cost_without_a_minimum_diverges,
    the_result_is_the_best_value_told,
    a_raised_budget_goes_on_as_if_never_stopped,
    stops_at_the_first_value_that_meets_the_target,
);

fn crosses_a_plateau<M: Method>() {
    for run in runs(stepping(0.001, [3.2; 2]).method::<M>(), |[x, y]| (x * x + y * y).floor()) {
        assert_eq!(run.value(), 0.0, "{run}");
    }
}

#[test]
fn descends_stairs_in_five_dimensions() {
    assert_mostly("stairs left", 0.0, |seed| {
        Run::finished(stepping(0.001, [3.2; 5]), seed, |point| bowl_at([0.0; 5])(point).floor())
            .value()
    });
}

#[test]
fn a_sensor_that_dies_is_called_flat() {
    for seed in seeds(20) {
        let mut run = Run::<2>::new(starting([-1.0, 2.0]), seed);
        run.advance(20 + seed, rosenbrock);
        run.finish(|_| 0.0);
        run.assert_status(Status::Flat);
    }
}

fn a_constant_cost_is_flat<M: Method>() {
    for config in [stepping(0.001, [3.2; 2]), starting([3.2; 2]), boxed(0.0, 4.0, [3.2; 2])] {
        for value in [7.0, 0.0, -7.0] {
            for run in runs(config.method::<M>(), |_| value) {
                run.assert_status(Status::Flat);
                assert_eq!((run.point(), run.value()), ([3.2; 2], value));
            }
        }
    }
}

#[test]
fn the_level_floor_of_a_bowl_is_not_called_flat() {
    for run in runs(starting([3.0; 2]), |point| bowl_at([0.0; 2])(point).max(1.0)) {
        run.assert_status(Status::Converged);
        assert_eq!(run.value(), 1.0);
    }
}

#[test]
fn a_parameter_without_effect_does_not_run_off() {
    for run in runs(starting([3.0; 3]), |&[x, _, y]| rosenbrock(&[x, y])) {
        run.assert_converged_at([1.0, run.point()[1], 1.0]);
    }
}

fn a_cost_without_a_minimum_diverges<M: Method>() {
    for run in runs(starting([0.0; 2]).method::<M>(), |[x, y]| -x - y) {
        run.assert_status(Status::Diverging);
    }
}

#[test]
fn a_valley_without_an_end_diverges() {
    for run in runs(starting([0.0, 1.0]), |[x, y]| -x + y * y) {
        run.assert_status(Status::Diverging);
    }
}

#[test]
fn every_way_of_running_off_diverges() {
    let costs: [fn(&[Real; 2]) -> Real; 3] =
        [|[x, y]| -x * x - y * y, |[x, y]| y * y - x.abs().sqrt(), |[x, y]| 1e30 * (x + y)];
    for (number, cost) in costs.into_iter().enumerate() {
        for run in runs(starting([0.0, 1.0]), cost) {
            assert!(run.status() == Status::Diverging, "cost {number}: {run}");
        }
    }
}

#[test]
fn an_exponential_fall_diverges() {
    for run in runs(starting([0.0, 1.0]), |[x, y]| y * y - x.exp()) {
        run.assert_status(Status::Diverging);
    }
}

#[test]
fn running_off_a_log_scale_diverges() {
    for sign in [1.0, -1.0] {
        for run in runs(config(&[Param::new(1.0).log_scale()]), |[x]| sign * x.ln()) {
            run.assert_status(Status::Diverging);
        }
    }
}

fn the_result_is_the_best_value_told<M: Method>() {
    let seeds = 0..by_effort(1, 20);
    for (seed, budget) in seeds.flat_map(|seed| (0..=200).map(move |budget| (seed, budget))) {
        let run =
            Run::finished(starting([-1.0, 2.0]).budget(budget).method::<M>(), seed, rosenbrock);
        assert!(run.evaluations() <= budget && run.evaluations() == run.told.len() as u64, "{run}");
        assert!(run.evaluations() < budget || run.status() != Status::NothingMeasured, "{run}");
        let best = run.asked.iter().zip(&run.told).min_by(|a, b| a.1.total_cmp(b.1));
        let expected = best.map_or(([-1.0, 2.0], None), |(&point, &value)| (point, Some(value)));
        assert_eq!((run.point(), run.solution().value()), expected, "{run}");
    }
}

fn a_raised_budget_goes_on_as_if_never_stopped<M: Method>() {
    let config = starting([-1.0, 2.0]).method::<M>();
    for seed in seeds(20) {
        let mut run = Run::<2, M>::new(config, seed);
        for budget in 0..=60 {
            run.set_budget(budget);
            run.finish(rosenbrock);
            run.assert_status(Status::BudgetSpent);
        }
        assert_eq!(run.asked, Run::finished(config.budget(60), seed, rosenbrock).asked);
    }
}

fn stops_at_the_first_value_that_meets_the_target<M: Method>() {
    let config = starting([3.0, -2.0]).maximize().target(9.99).method::<M>();
    for run in runs(config, |point| 10.0 - bowl_at([1.0; 2])(point)) {
        run.assert_status(Status::TargetReached);
        let first = run.told.iter().position(|&value| value >= 9.99).unwrap();
        // It is confirmed once, or three times after a sudden gain.
        assert!(run.told.len() <= first + 4 && (9.99..=10.0).contains(&run.value()), "{run}");
    }
}

#[test]
fn a_target_ends_a_run_under_any_policy() {
    for policy in [Stall::Stop, Stall::Restart, Stall::Track] {
        for target in [1e-3, 1e3] {
            for run in runs(starting([-1.0, 2.0]).target(target).on_stall(policy), rosenbrock::<2>)
            {
                run.assert_status(Status::TargetReached);
                assert!(rosenbrock(&run.point()) <= target, "{run}");
            }
        }
    }
}

#[test]
fn an_unreachable_target_does_not_keep_a_run_going() {
    for run in runs(starting([3.0, -2.0]).target(-1.0), bowl_at([1.0; 2])) {
        run.assert_converged_at([1.0; 2]);
    }
}
