//! True readings that were not asked for do not slow a run.

use std::array::from_fn;

use super::support::*;

/// The queries that it takes to get 6-D Rosenbrock below 1e-3.
fn asks(seed: u64, tells_extra: bool) -> usize {
    let cost = |point: &[Real; LARGE]| rosenbrock::<6>(&head(point));
    let mut run = Optimizer::new(starting_in::<LARGE>(&[0.0; 6]).seed(seed)).unwrap();
    let mut chance = Chance::new(seed);
    let is_there = |_: &usize| {
        drive(&mut run, 1, cost);
        if tells_extra {
            let solution = answer(&run);
            let near = from_fn(|i| solution[i] + if i < 6 { 0.001 * chance.normal() } else { 0.0 });
            run.tell_at(&near, cost(&near)).unwrap();
        }
        cost(&answer(&run)) < 1e-3
    };
    (1..=3000).find(is_there).unwrap_or(usize::MAX)
}

#[test]
fn one_beside_the_solution_after_each_query_costs_at_most_a_fifth() {
    assert_passes(95, |seed| {
        let (without, with) = (asks(seed, false), asks(seed, true));
        require!(without <= 3000 && with <= without + without / 5, with, without);
        Ok(())
    });
}
