//! Several benches get there in a share of the rounds that one takes.

use crate::in_f32::*;

type Cost = fn(&[f32; 6]) -> f32;

/// In a round, each bench makes one experiment. Infinite if the answer never gets to the `goal`.
fn rounds(benches: usize, seed: u64, cost: Cost, noise: f32, goal: f32) -> f32 {
    let mut chance = Chance::new(seed);
    let start = [(); 6].map(|()| 0.05 * chance.normal());
    let mut run = Optimizer::new(starting_in::<LARGE>(&start).seed(seed)).unwrap();
    let is_there = |_: &usize| {
        let mut open = vec![run.ask()];
        open.extend((1..benches).map_while(|_| run.ask_another()));
        for query in open {
            if !run.status().is_done() {
                let value = cost(&head(query.point())) + noise * chance.normal();
                run.tell_for(query.id(), value).unwrap();
            }
        }
        cost(&head(&answer(&run))) <= goal
    };
    (1..3000).find(is_there).map_or(f32::INFINITY, |rounds| rounds as f32)
}

#[track_caller]
fn assert_share(most: f32, benches: usize, cost: Cost, noise: f32, goal: f32) {
    let [one, several] = [1, benches].map(|benches| {
        median((0..by_effort(21, 101)).map(|seed| rounds(benches, seed, cost, noise, goal)))
    });
    let figure =
        format!("{several} rounds with {benches} benches, {one} with one: {:.2}", several / one);
    report(&figure);
    assert!(one.is_finite() && several <= most * one, "{figure}");
}

#[test]
fn four_benches_solve_rosenbrock_in_two_fifths_of_the_rounds() {
    assert_share(0.4, 4, rosenbrock, 0.0, 1e-6);
}

#[test]
fn eight_benches_tune_a_noisy_bowl_in_a_third_of_the_rounds() {
    let weighted = |x: &[f32; 6]| (0..6).map(|j| (j + 1) as f32 * (x[j] - 1.0).powi(2)).sum();
    assert_share(1.0 / 3.0, 8, weighted, 0.03, 0.003);
}

/// Benches that finish in any order, on a rotated bowl whose walls steepen or level off.
fn experiments<const K: usize>(benches: usize, seed: u64) -> f32 {
    let mut chance = Chance::new(!seed);
    let mut decades = |low: f32, high: f32| chance.between(low.ln(), high.ln()).exp();
    let (condition, size, power) = (decades(3.0, 1e3), decades(1e-3, 1e3), decades(0.5, 2.0));
    let bowl = Ellipsoid::<K>::new(condition, &mut chance);
    let first = bowl.cost(&[0.0; K]);
    let cost = |x: &[f32; LARGE]| {
        let rise = bowl.cost(&head(&x.map(|x| x / size))) / first;
        rise * (1.0 + 3.0 * rise).powf(power - 1.0)
    };
    let config = padded::<LARGE>(&[Param::new(0.0).step(0.5 * size); K]).seed(seed);
    let (mut run, mut open) = (Optimizer::new(config).unwrap(), Vec::new());
    while cost(&answer(&run)) > 1e-6 && !run.status().is_done() {
        if open.is_empty() {
            open.push(run.ask());
        }
        open.extend((open.len()..benches).map_while(|_| run.ask_another()));
        let query = open.remove(chance.between(0.0, open.len() as f32) as usize);
        run.tell_for(query.id(), cost(query.point())).unwrap();
    }
    if cost(&answer(&run)) > 1e-6 { f32::INFINITY } else { run.evaluations() as f32 }
}

#[test]
fn four_benches_in_any_order_take_under_half_of_the_rounds_on_smooth_costs() {
    for count in [experiments::<3>, experiments::<5>, experiments::<8>] {
        let share = median((0..41).map(|seed| count(4, seed) / 4.0 / count(1, seed)));
        report(&format!("{share:.2} of one bench's rounds"));
        assert!(share <= 0.45, "{share}");
    }
}
