//! Bounds hold exactly, and an optimum on or near them is found like any other.

use super::support::*;

with_every_method!(
    rounding_never_crosses_a_bound,
    never_probes_past_a_bound,
    finds_an_optimum_in_a_corner,
    leaves_a_start_in_a_corner,
    fixed_parameters_cost_nothing,
    all_fixed_is_done_at_once,
    searches_one_dimension_with_an_oversized_step,
);

fn rounding_never_crosses_a_bound<M: Method>() {
    for (log_scale, sign) in [(false, 1.0), (true, 1.0), (false, -1.0), (true, -1.0)] {
        let declare = |start: [Real; 2]| {
            let shared = Declared { step: Some(0.5), log_scale, ..Declared::default() };
            [
                Declared { start: start[0], bounds: Some((0.003, 0.7)), ..shared },
                Declared { start: start[1], bounds: Some((0.1, 1.3)), ..shared },
            ]
        };
        let config_from = |start| config(&declare(start).map(Declared::param)).method::<M>();
        for run in runs(config_from([0.5, 0.5]), |[x, y]| sign * (x + y)) {
            run.assert_obeys(&declare([0.5, 0.5]));
            run.assert_converged_at(if sign > 0.0 { [0.003, 0.1] } else { [0.7, 1.3] });
            assert_eq!(
                head(Optimizer::new(config_from(run.point())).unwrap().ask().point()),
                run.point()
            );
        }
    }
}

fn never_probes_past_a_bound<M: Method>() {
    let params = [0.01, 3.0].map(|start| Param::new(start).step(1.0).bounds(0.0, 4.0));
    for run in runs(config(&params).method::<M>(), |[x, y]| x.sqrt() + (y - 1.0).powi(2)) {
        assert_eq!(run.failures(), 0, "{run}");
        assert!(run.asked.iter().flatten().all(|x| (0.0..=4.0).contains(x)), "{run}");
    }
}

#[test]
fn finds_an_optimum_where_the_slope_at_the_bound_is_infinite() {
    let params = [0.01, 3.0].map(|start| Param::new(start).step(1.0).bounds(0.0, 4.0));
    // The search meets a kink there, along which few seeds crawl.
    for seed in seeds(300) {
        let run = Run::finished(config(&params), seed, |[x, y]| x.sqrt() + (y - 1.0).powi(2));
        run.assert_within(CLOSE.max(1e-4), [0.0, 1.0]);
        run.assert_status(vmrp::Status::Converged);
    }
}

fn finds_an_optimum_in_a_corner<M: Method>() {
    let config = boxed(-1.0, 2.0, [2.0, 2.0, -1.0]).method::<M>();
    for run in runs(config, |[a, b, c]| 2.0 * a - b + 3.0 * c) {
        run.assert_converged_at([-1.0, 2.0, -1.0]);
    }
}

fn leaves_a_start_in_a_corner<M: Method>() {
    let corner: [Real; 10] = std::array::from_fn(|i| (i % 2) as Real);
    for run in runs(boxed_in::<HUGE>(0.0, 1.0, &corner).method::<M>(), bowl_at([0.3; 10])) {
        run.assert_converged_at([0.3; 10]);
    }
}

#[test]
fn finds_an_optimum_on_a_face_or_just_inside_it() {
    for centre in [[3.0, 0.5, -3.0], [1.0, 0.5, 0.0], [0.99, 0.5, 0.01]] {
        let nearest = centre.map(|x: Real| x.clamp(0.0, 1.0));
        let least = bowl_at(centre)(&nearest);
        for run in runs(boxed(0.0, 1.0, [0.0, 1.0, 1.0]), bowl_at(centre)) {
            run.assert_within(CLOSE * (1.0 + least).sqrt(), nearest);
            run.assert_status(Status::Converged);
        }
    }
}

#[test]
fn follows_a_valley_into_a_bound() {
    let params = [Param::new(-1.0).step(0.5).bounds(-2.0, 0.5), Param::new(2.0).step(0.5)];
    for run in runs(config(&params), rosenbrock) {
        run.assert_converged_at([0.5, 0.25]);
    }
}

#[test]
fn a_bound_may_be_infinite_or_huge() {
    for far in [Real::INFINITY, Real::MAX, 1e30] {
        let params = [Param::new(5.0).bounds(1.0, far), Param::new(5.0).bounds(-far, far)];
        for run in runs(config(&params), bowl_at([0.0, -2.0])) {
            run.assert_converged_at([1.0, -2.0]);
        }
    }
}

fn fixed_parameters_cost_nothing<M: Method>() {
    let cost =
        |x: Real, y: Real, z: Real| (x - 1.0).powi(2) + (y - 5.0).powi(2) + (z + 1.0).powi(2);
    let free = Param::new(0.0).step(0.5);
    let without = runs(config(&[free; 2]).method::<M>(), |&[x, z]| cost(x, 2.0, z));
    for upper in [2.0, Real::next_up(2.0)] {
        let config = config(&[free, Param::new(2.0).step(0.5).bounds(2.0, upper), free]);
        let with = runs(config.method::<M>(), |&[x, y, z]| cost(x, y, z));
        for run in &with {
            // The cost is 9 there, which hides three times as much.
            run.assert_within(3.0 * CLOSE, [1.0, 2.0, -1.0]);
            assert!(run.asked.iter().all(|point| (2.0..=upper).contains(&point[1])), "{run}");
        }
        let with = median(with.iter().map(|run| run.evaluations()));
        let without = median(without.iter().map(|run| run.evaluations()));
        assert!(with * 10 <= without * 11, "{with} evaluations against {without}");
    }
}

fn all_fixed_is_done_at_once<M: Method>() {
    for policy in [Stall::Stop, Stall::Restart, Stall::Track] {
        let config = boxed(2.0, 2.0, [2.0; 3]).on_stall(policy).method::<M>();
        for run in runs(config, bowl_at([1.0, 5.0, -1.0])) {
            assert_eq!((run.evaluations(), run.point(), run.value()), (1, [2.0; 3], 19.0));
            run.assert_status(Status::Converged);
        }
    }
}

fn searches_one_dimension_with_an_oversized_step<M: Method>() {
    let config = config(&[Param::new(50.0).step(5.0).bounds(49.5, 50.5)]).method::<M>();
    for run in runs(config, bowl_at([50.2])) {
        run.assert_converged_at([50.2]);
    }
}
