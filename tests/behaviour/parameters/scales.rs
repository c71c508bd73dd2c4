//! The units of the parameters and of the cost do not matter.

use super::support::*;

with_every_method!(needs_no_step, the_units_of_the_cost_do_not_matter, a_log_scale_crosses_decades,);

fn needs_no_step<M: Method>() {
    let [tiny, zero] = [1e-12, 0.0].map(|x| {
        let config = config(&[x, 1.0].map(Param::new)).method::<M>();
        let runs =
            Vec::from_iter((0..20).map(|seed| Run::finished(config, seed, bowl_at([-2.0, 6.0]))));
        runs.iter().for_each(|run| run.assert_converged_at([-2.0, 6.0]));
        // The last digits, and so the stop, depend on how the first values happen to round.
        median(runs.iter().map(|run| run.told.iter().take_while(|&&value| value > 1e-4).count()))
    });
    assert!(tiny.abs_diff(zero) * 4 <= zero, "{tiny} evaluations against {zero}");
}

#[test]
fn stops_soon_after_landing_on_the_minimum() {
    for run in runs(starting([0.0; 2]), bowl_at([-2.0, 3.0])) {
        let way = run.told.iter().take_while(|&&value| value > run.value()).count();
        assert!(run.told.len() - way <= 80, "best after {way}: {run}");
    }
}

fn skewed(&[x, y]: &[Real; 2]) -> Real {
    (x - 1.0).powi(2) + 3.0 * (y + 2.0).powi(2) + (x - 1.0) * (y + 2.0)
}

fn the_units_of_the_cost_do_not_matter<M: Method>() {
    for unit in [1.0, 1e-20, 1e20, 1e-30, 1e30] {
        for run in runs(starting([0.0; 2]).method::<M>(), |point| unit * skewed(point)) {
            run.assert_converged_at([1.0, -2.0]);
        }
    }
}

#[test]
fn an_offset_costs_only_the_digits_that_it_hides() {
    for offset in [by_width(1e2, 1e6), by_width(-1e2, -1e6)] {
        for run in runs(starting([0.0; 2]), |point| skewed(point) + offset) {
            run.assert_within(10.0 * (Real::abs(offset) * Real::EPSILON).sqrt(), [1.0, -2.0]);
            run.assert_status(Status::Converged);
        }
    }
}

#[test]
fn the_units_of_the_parameters_do_not_matter() {
    for units in [[1e-12, 1e9], [1e-30, 1e-30], [1e30, 1e30]] {
        let config = config(&units.map(|unit| Param::new(0.0).step(unit)));
        for run in runs(config, |[x, y]| skewed(&[x / units[0], y / units[1]])) {
            let [x, y] = run.point();
            assert!(distance(&[x / units[0], y / units[1]], &[1.0, -2.0]) < CLOSE, "{run}");
            run.assert_status(Status::Converged);
        }
    }
}

#[test]
fn recovers_from_steps_that_are_far_off() {
    for steps in [[1e-4, 1e-4], [1e3, 1e3], [1e-3, 1e3], [1e-6, 1.0]] {
        for run in runs(config(&steps.map(|step| Param::new(0.0).step(step))), skewed) {
            run.assert_converged_at([1.0, -2.0]);
        }
    }
}

#[test]
fn a_step_lost_in_the_rounding_of_the_start_still_moves() {
    for run in runs(stepping(1e-20, [3.0, 3.0]), skewed) {
        run.assert_converged_at([1.0, -2.0]);
    }
}

#[test]
fn resolves_a_small_change_of_a_large_parameter() {
    let large = by_width(1e4, 1e12);
    for run in runs(starting([large; 2]), |[x, y]| skewed(&[x - large, y - large])) {
        run.assert_within(1e-2, [large + 1.0, large - 2.0]);
        run.assert_status(Status::Converged);
    }
}

fn a_log_scale_crosses_decades<M: Method>() {
    let gain = Param::new(1.0).log_scale();
    let decades_off = |[x, y]: &[Real; 2]| bowl_at([-6.0, 5.0])(&[x.log10(), y.log10()]);
    for params in [[gain; 2], [gain.bounds(1e-9, 1e9); 2], [gain.step(0.01); 2]] {
        for run in runs(config(&params).method::<M>(), decades_off) {
            assert!(run.value().sqrt() < CLOSE && run.failures() == 0, "{run}");
            run.assert_status(Status::Converged);
        }
    }
}

#[test]
fn a_step_is_in_the_users_units_on_a_log_scale_too() {
    let config = config(&[Param::new(1000.0).log_scale().step(100.0)]);
    for run in runs(config, bowl_at([2000.0])) {
        let [probe] = run.asked.iter().find(|&&point| point != [1000.0]).unwrap();
        assert!((50.0..200.0).contains(&(probe - 1000.0).abs()), "first probe at {probe}");
    }
}
