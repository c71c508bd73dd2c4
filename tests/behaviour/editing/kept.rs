//! An edit keeps what is still true of the curvature, and drops what is not.

use vmrp::method::VariableMetric;

use crate::in_f64::*;

#[test]
fn a_far_longer_step_leaves_a_narrow_dip_as_a_new_run_does() {
    assert_passes(95, |seed| {
        let plant = SkewedBowl::<2>::new(seed);
        let cost = |x: &Point| plant.cost(x) - 0.5 * (-squares(&x[..2]) / 1e-4).exp();
        let declare = |start: [f64; 2], step| stepping(step, start).seed(seed).budget(2000);
        let mut edited = run(declare([0.0; 2], 0.001), seed, PATIENCE, |x, _| cost(x));
        let new = run(declare(head(&answer(&edited)), 1.0), seed, PATIENCE, |x, _| cost(x));
        edited.reconfigure(&declare([0.0; 2], 1.0)).unwrap();
        drive(&mut edited, PATIENCE, cost);
        let [ours, theirs] = [&edited, &new].map(|run| plant.cost(&answer(run)));
        require!(ours <= theirs + 0.01, ours, theirs, edited.status());
        Ok(())
    });
}

#[test]
fn plant_changed_keeps_the_sensitivity_of_a_fit_with_a_stiff_cost() {
    assert_passes(95, |seed| {
        let (plant, stiffness) = (SkewedBowl::<4>::new(seed), [10.0, 0.0, 0.0, 0.0]);
        let config = plant.config(2000).residuals::<RESIDUALS>();
        let mut run = run_readings(config, seed, PATIENCE, |x, _| {
            reply(stiffness[0] * x[0] * x[0], &plant.residuals(x), &[])
        });
        let rise = |i: usize| 4.0 * (squares(&plant.rows.map(|row| row[i])) + stiffness[i]);
        let is_right = |rises: Point| (0..4).all(|i| (0.5..2.0).contains(&(rises[i] / rise(i))));
        let before = run.sensitivity();
        run.plant_changed();
        let after = run.sensitivity();
        require!(after.is_some_and(is_right) || !before.is_some_and(is_right), before, after);
        Ok(())
    });
}

#[test]
fn variable_metric_forgets_its_hessian_when_the_goal_turns() {
    assert_passes(95, |seed| {
        let plant = SkewedBowl::<4>::new(seed);
        let config = plant.config(300).seed(seed).method::<VariableMetric>();
        let mut run = Run::finished(config, seed, |x: &[f64; 4]| plant.cost(x));
        run.reconfigure(&config.budget(600).maximize()).unwrap();
        require!(run.hessian().is_none_or(|hessian| hessian[0][0] <= 0.0), run.hessian());
        Ok(())
    });
}
