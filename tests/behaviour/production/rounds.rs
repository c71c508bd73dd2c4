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
fn eight_benches_tune_a_noisy_bowl_in_a_quarter_of_the_rounds() {
    let weighted = |x: &[f32; 6]| (0..6).map(|j| (j + 1) as f32 * (x[j] - 1.0).powi(2)).sum();
    assert_share(0.25, 8, weighted, 0.03, 0.003);
}
