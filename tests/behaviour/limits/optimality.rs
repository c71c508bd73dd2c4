//! What is said of an answer within limits is true of it.

use std::array::from_fn;

use crate::in_f64::*;

#[test]
fn an_exact_fit_within_a_ball_converges_only_at_the_best_point() {
    assert_fails_at_most(2, 500, &mut |seed| {
        let mut chance = Chance::new(!seed);
        let rows: [[f64; 2]; 6] = from_fn(|_| from_fn(|_| chance.normal()));
        let data: [f64; 6] = from_fn(|_| 2.0 * chance.normal());
        let residuals = |x: &[f64]| minus(&rows.map(|row| dot(&row, x)), &data);
        // The ball is put where it makes `best` the best point. Most starts are outside it.
        let best: [f64; 2] = from_fn(|_| chance.between(-2.0, 2.0));
        let uphill: [f64; 2] = from_fn(|j| dot(&rows.map(|row| row[j]), &residuals(&best)));
        let middle: [f64; 2] = from_fn(|j| best[j] + 0.5 * uphill[j] / squares(&uphill).sqrt());
        let config = config(&[Param::new(0.0); 2]).budget(2000);
        let config = config.residuals::<FEW_RESIDUALS>().limits::<FEW_LIMITS>();
        let run = run_readings(config, seed, PATIENCE, |x, _| {
            reply(0.0, &residuals(x), &[squares(&minus(x, &middle)) - 0.25])
        });
        let left = squares(&residuals(&answer(&run))) / squares(&residuals(&best)) - 1.0;
        near_best_if_converged(run.status(), left, 0.01)
    });
}

#[test]
fn whole_numbers_converge_only_where_none_of_the_26_cells_around_is_better() {
    assert_passes(95, |seed| {
        let plant = SkewedBowl::<3>::new(seed);
        let cost = |x: &Point| plant.cost(&x.map(|x| x / 10.0));
        let excess = |x: &Point| plant.excess(&x.map(|x| x / 10.0));
        let config = config(&[Param::new(0.0).bounds(-50.0, 50.0).resolution(1.0); 3]);
        let run = run_readings(config.budget(2000).limits::<LIMITS>(), seed, PATIENCE, |x, _| {
            reply(cost(x), &[], &[excess(x)])
        });
        let x = answer(&run);
        let around =
            (0..27).map(|m| from_fn(|i| x[i] + f64::from(m / 3_i32.pow(i as u32) % 3 - 1)));
        let best = around.filter(|y| excess(y) <= 0.0).map(|y| cost(&y)).fold(f64::MAX, f64::min);
        near_best_if_converged(run.status(), 1.0 - best / cost(&x), 0.01)
    });
}

#[test]
fn the_unit_of_a_limit_does_not_move_the_least_excess() {
    assert_passes(95, |seed| {
        let plant = SkewedBowl::<2>::new(seed);
        let [plain, scaled] = [1.0, 1024.0].map(|unit| {
            let run = run_readings(plant.config(300).limits::<LIMITS>(), seed, PATIENCE, |x, _| {
                reply(plant.cost(x), &[], &[unit * plant.excess(x), 1.0 - plant.excess(x)])
            });
            plant.excess(&answer(&run))
        });
        require!((plain - scaled).abs() <= 0.1, plain, scaled);
        Ok(())
    });
}

#[test]
fn the_prices_under_restart_belong_to_the_solution() {
    // Only the better of two wells is held by the limit, at a price of 2.
    let wells = |x: f64| (x - 3.0).powi(2).min((x + 2.0).powi(2) + 2.0);
    let config = config(&[Param::new(0.0).bounds(-5.0, 5.0); 2]).on_stall(Stall::Restart);
    assert_passes(98, |seed| {
        let mut run = Optimizer::new(config.budget(1000).seed(seed).limits::<LIMITS>()).unwrap();
        // There are none while a restart searches elsewhere, so these are the last that were given.
        let (mut prices, mut right) = (None, 0.0);
        while !run.status().is_done() {
            drive_readings(&mut run, 1, |&[x, y, ..]| {
                reply(wells(x) + (y - 1.0).powi(2), &[], &[x - 2.0])
            });
            if run.prices().is_some() {
                (prices, right) = (run.prices(), if answer(&run)[0] > 0.0 { 2.0 } else { 0.0 });
            }
        }
        require!(prices.is_some_and(|prices| (prices[0] - right).abs() <= 0.5), prices, right);
        Ok(())
    });
}
