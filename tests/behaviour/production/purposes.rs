//! Each query says why it is asked.

use vmrp::method::{Adaptive, Lean};
use vmrp::{Purpose, Query};

use crate::in_f32::*;

with_both_methods!(a_repeat_is_the_start_or_has_been_run);

/// With the true cost of each query, and the least before it.
fn queries<M: Method>(param: Param<f32>, noise: f32, seed: u64) -> Vec<(Query<f32, N>, f32, f32)> {
    let mut run = Run::<3, M>::new(config(&[param; 3]).method(), seed);
    let (mut chance, mut queries, mut least) = (Chance::new(seed), Vec::new(), f32::INFINITY);
    while queries.len() < 200 && !run.status().is_done() {
        let query = run.ask();
        let cost = rosenbrock::<3>(&head(query.point()));
        run.advance(1, |_| cost + noise * chance.normal());
        queries.push((query, cost, least));
        least = least.min(cost);
    }
    queries
}

fn count(queries: &[(Query<f32, N>, f32, f32)], purpose: Purpose) -> usize {
    queries.iter().filter(|(query, ..)| query.purpose() == purpose).count()
}

fn a_repeat_is_the_start_or_has_been_run<M: Method>() {
    for (seed, noise) in seeds(20).flat_map(|seed| [(seed, 0.0), (seed, 0.1)]) {
        let queries = queries::<M>(FREE, noise, seed);
        assert!(count(&queries, Purpose::Repeat) > 1 && count(&queries, Purpose::Line) > 1);
        for (i, (query, ..)) in queries.iter().enumerate().skip(1) {
            let was_run = queries[..i].iter().any(|(earlier, ..)| earlier.point() == query.point());
            assert!(was_run || query.purpose() != Purpose::Repeat, "seed {seed}: {query:?}");
        }
    }
}

#[test]
fn steps_gain_far_more_often_than_probes() {
    let runs = (0..10).flat_map(|seed| queries::<Adaptive>(FREE, 0.001, seed));
    let all: Vec<_> = runs.collect();
    let gains: Vec<_> = all.iter().copied().filter(|(_, cost, least)| cost < least).collect();
    let [steps, probes] = [Purpose::Step, Purpose::Probe]
        .map(|purpose| count(&gains, purpose) as f32 / count(&all, purpose) as f32);
    report(&format!("{steps:.2} of steps gain, and {probes:.2} of probes"));
    assert!(steps > 2.0 * probes, "{steps} against {probes}");
}

#[test]
fn only_a_move_cap_makes_stops_on_the_way() {
    let stops = |param| {
        [queries::<Adaptive>(param, 0.0, 0), queries::<Lean>(param, 0.0, 0)]
            .map(|queries| count(&queries, Purpose::OnTheWay) > 0)
    };
    assert_eq!([stops(FREE), stops(FREE.max_move(0.05))], [[false; 2], [true; 2]]);
}
