//! A cap on each move holds for every pair of queries, and the run still converges.

use super::support::*;

with_every_method!(
    a_capped_run_converges,
    the_cap_holds_through_restarts_and_restores,
    the_cap_holds_while_backing_away_from_failures,
    a_finished_run_ramps_to_its_solution,
    a_run_that_goes_on_in_mid_ramp_keeps_to_the_cap,
);

fn capped<const N: usize>(max_move: Real, start: [Real; N]) -> [Declared; N] {
    let shared = Declared { step: Some(0.5), max_move: Some(max_move), ..Declared::default() };
    start.map(|start| Declared { start, ..shared })
}

fn a_capped_run_converges<M: Method>() {
    for max_move in [0.02, 0.3, 10.0] {
        let params = capped(max_move, [3.0, -2.0]);
        for run in runs(config(&params.map(Declared::param)).method::<M>(), bowl_at([1.0; 2])) {
            run.assert_obeys(&params);
            run.assert_converged_at([1.0; 2]);
        }
    }
}

#[test]
fn a_capped_run_follows_a_curved_valley() {
    let params = capped(0.05, [-1.0, 2.0]);
    for run in runs(config(&params.map(Declared::param)), rosenbrock) {
        run.assert_obeys(&params);
        run.assert_converged_at([1.0; 2]);
    }
}

#[test]
fn a_long_way_costs_a_few_times_the_shortest_walk() {
    let params = capped(0.1, [0.0; 2]);
    let config = config(&params.map(Declared::param)).target(1e-4);
    let runs = runs(config, bowl_at([20.0, -10.0]));
    runs.iter().for_each(|run| run.assert_status(Status::TargetReached));
    let evaluations = median(runs.iter().map(|run| run.evaluations()));
    report(&format!("a way of 200 move caps: median {evaluations} evaluations"));
    assert!(evaluations <= 1000, "{evaluations} evaluations");
}

fn the_cap_holds_through_restarts_and_restores<M: Method>() {
    let params = capped(0.2, [3.0, -2.0]);
    let config = config(&params.map(Declared::param)).on_stall(Stall::Restart).method::<M>();
    for seed in seeds(20) {
        let mut run = Run::new(config.budget(20_000), seed);
        while run.restarts() < 3 {
            run.assert_status(Status::Running);
            run.advance(37, |point| 1.0 + bowl_at([1.0; 2])(point));
            let bytes = save(&run);
            *run = Optimizer::new(config).unwrap();
            run.restore(&bytes).unwrap();
        }
        run.assert_obeys(&params);
    }
}

fn the_cap_holds_while_backing_away_from_failures<M: Method>() {
    let params = capped(0.1, [-0.3, 0.0]);
    let cost =
        |point: &[Real; 2]| if point[0] < 0.0 { Real::NAN } else { bowl_at([0.2; 2])(point) };
    let config = config(&params.map(Declared::param)).method::<M>();
    // Few seeds send a trip through the failing region.
    for seed in 0..150 {
        let run = Run::finished(config, seed, cost);
        run.assert_obeys(&params);
        run.assert_converged_at([0.2; 2]);
    }
}

#[test]
fn the_cap_holds_when_the_budget_is_raised() {
    let params = capped(0.05, [3.0, -2.0]);
    for seed in seeds(20) {
        let mut run = Run::new(config(&params.map(Declared::param)), seed);
        for budget in (7..400).step_by(7) {
            run.set_budget(budget);
            run.finish(rosenbrock);
        }
        run.assert_obeys(&params);
    }
}

#[test]
fn a_cap_of_one_cell_walks_the_grid() {
    let params = capped(1.0, [40.0, -7.0]).map(|param| Declared { resolution: Some(1.0), ..param });
    for run in runs(config(&params.map(Declared::param)), bowl_at([3.2, 11.9])) {
        run.assert_obeys(&params);
        run.assert_converged_at([3.0, 12.0]);
    }
}

fn a_finished_run_ramps_to_its_solution<M: Method>() {
    let params = capped(0.1, [0.0; 4]).map(|param| Declared { step: Some(2.0), ..param });
    let mut ramps = 0;
    assert_passes(100, |seed| {
        // A run that starts at the optimum can only end away from it.
        let (cost, mut chance) = (bowl_at([(seed % 2) as Real; 4]), Chance::new(seed));
        let config = config(&params.map(Declared::param)).budget(5 + 3 * seed).method::<M>();
        let mut run = Run::finished(config, seed, |x| cost(x) + 0.01 * chance.normal());
        let (status, solution, evaluations) = (run.status(), run.solution(), run.evaluations());
        let mut place = *run.asked.last().unwrap();
        let stops = (gap(&place, solution.point()) / 0.099).ceil() as usize;
        ramps += usize::from(stops > 1);
        for _ in 0..stops + 2 {
            let next = run.ask();
            require!(gap(next.point(), &place) <= 0.1, next, place);
            // A power cut on the way loses nothing.
            let bytes = save(&run);
            *run = Optimizer::new(config).unwrap();
            run.restore(&bytes).unwrap();
            require!(run.ask() == next, run.ask(), next);
            require!(run.tell(-1e6) == status);
            place = head(next.point());
        }
        require!(place == run.point(), place, run.point());
        require!((run.solution(), run.evaluations()) == (solution, evaluations), run.solution());
        Ok(())
    });
    assert!(ramps > 0, "no run ended far from its solution");
}

fn a_run_that_goes_on_in_mid_ramp_keeps_to_the_cap<M: Method>() {
    let params = capped(0.05, [3.0, -2.0]);
    for seed in seeds(20) {
        let mut run = Run::new(config(&params.map(Declared::param)).method::<M>(), seed);
        for budget in (7..400).step_by(7) {
            run.set_budget(budget);
            run.finish(rosenbrock);
            let stop = head(run.ask().point());
            run.asked.push(stop);
            run.tell(0.0);
        }
        run.assert_obeys(&params);
    }
}
