//! What holds for any declaration and any values told.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};
use proptest::{array, collection, option};

use super::support::*;

with_every_method!(
    queries_obey_the_declaration_whatever_is_told,
    the_same_seed_gives_the_same_queries,
    scaling_the_cost_by_a_power_of_two_changes_no_query,
    maximizing_mirrors_minimizing,
    extreme_seeds_repeat_and_converge_when_interleaved,
);

fn check<S: Strategy>(inputs: S, test: impl Fn(S::Value)) {
    check_with(inputs, &test);
}

/// Compiled once for all methods.
fn check_with<S: Strategy>(inputs: S, test: &dyn Fn(S::Value)) {
    let config = ProptestConfig {
        cases: by_effort(32, 128),
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        test(input);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Any valid parameter, at any scale.
fn declarations() -> impl Strategy<Value = Declared> {
    let length = || option::of((-3.0..3.0 as Real).prop_map(|power| Real::powf(10.0, power)));
    let room = || prop_oneof![Just(0.0), 0.0..100.0 as Real, Just(Real::INFINITY)];
    let unit = select(&[1.0, 0.1, 1e-25, 1e25][..]);
    (unit, -50..50, length(), option::of((room(), room())), any::<[bool; 2]>(), length()).prop_map(
        |(unit, cells, step, room, [on_grid, log_scale], max_move)| {
            let start = cells as Real * unit;
            let bounds = room.map(|(below, above)| (start - below * unit, start + above * unit));
            Declared {
                start,
                step: step.map(|step| step * unit),
                bounds,
                resolution: on_grid.then_some(unit),
                max_move: max_move.map(|cap| unit * if on_grid { cap.max(1.0) } else { cap }),
                log_scale: log_scale && bounds.map_or(start, |(lower, _)| lower) > 0.0,
            }
        },
    )
}

/// Values of any kind, each told a few times running so that repeats can agree.
fn any_values() -> impl Strategy<Value = Vec<Real>> {
    const SPECIAL: &[Real] = &[0.0, Real::MAX, Real::MIN, Real::MIN_POSITIVE, Real::NAN];
    let value = prop_oneof![any::<Real>(), select(SPECIAL), -2.0..2.0 as Real];
    collection::vec((value, 1..4_usize), 0..150)
        .prop_map(|runs| runs.into_iter().flat_map(|(value, times)| vec![value; times]).collect())
}

fn policies() -> impl Strategy<Value = Stall> {
    select(&[Stall::Stop, Stall::Restart, Stall::Track][..])
}

fn replay<M: Method>(config: Config<Real, N, M>, seed: u64, values: &[Real]) -> Run<3, M> {
    let mut run = Run::new(config, seed);
    values.iter().for_each(|&value| run.advance(1, |_| value));
    run
}

fn queries_obey_the_declaration_whatever_is_told<M: Method>() {
    let inputs = (array::uniform3(declarations()), policies(), any::<u64>(), any_values());
    check(inputs, |(params, policy, seed, values)| {
        let config = config(&params.map(Declared::param)).on_stall(policy).method::<M>();
        let run = replay(config, seed, &values);
        run.assert_obeys(&params);
        assert!(run.asked.first().is_none_or(|&first| first == params.map(|param| param.start)));
        assert!(run.solution().value().is_none_or(Real::is_finite) && run.noise().is_finite());
    });
}

fn the_same_seed_gives_the_same_queries<M: Method>() {
    check((policies(), any::<u64>(), any_values()), |(policy, seed, values)| {
        let config = starting([1.0, 2.0, 3.0]).on_stall(policy).method::<M>();
        let first = replay(config, seed, &values);
        // An optimizer that is reset must remember nothing of its last run.
        let mut second = replay(config, !seed, &values);
        second.reset(&config.seed(seed)).unwrap();
        second.asked.clear();
        values.iter().for_each(|&value| second.advance(1, |_| value));
        assert_eq!(first.asked, second.asked);
    });
}

/// Rosenbrock with failures and perhaps noise, times `factor`.
fn rough_run<M: Method>(config: Config<Real, N, M>, seed: u64, factor: Real) -> Run<3, M> {
    let mut chance = Chance::new(seed);
    let deviation = if chance.strikes(0.5) { 0.01 } else { 0.0 };
    Run::finished(config.budget(300), seed, |point| {
        let value = rosenbrock(point) + deviation * chance.normal();
        if chance.strikes(0.02) { Real::NAN } else { factor * value }
    })
}

#[track_caller]
fn assert_same_queries<M: Method>(a: &Run<3, M>, b: &Run<3, M>) {
    let parting = a.asked.iter().zip(&b.asked).position(|(a, b)| a != b);
    assert_eq!((parting, a.asked.len(), a.point()), (None, b.asked.len(), b.point()));
}

fn scaling_the_cost_by_a_power_of_two_changes_no_query<M: Method>() {
    check((policies(), any::<u64>(), -30..30), |(policy, seed, power)| {
        let config = starting([0.0; 3]).on_stall(policy).method::<M>();
        let scaled = rough_run(config, seed, Real::powi(2.0, power));
        assert_same_queries(&rough_run(config, seed, 1.0), &scaled);
    });
}

fn maximizing_mirrors_minimizing<M: Method>() {
    check((policies(), any::<u64>()), |(policy, seed)| {
        let config = starting([0.0; 3]).on_stall(policy).method::<M>();
        let low = rough_run(config.target(0.5), seed, 1.0);
        let high = rough_run(config.maximize().target(-0.5), seed, -1.0);
        assert_same_queries(&low, &high);
        assert_eq!((low.value(), low.noise()), (-high.value(), high.noise()));
        assert_eq!(low.best_sample().value(), high.best_sample().value().map(|value| -value));
    });
}

fn extreme_seeds_repeat_and_converge_when_interleaved<M: Method>() {
    let config = starting([3.0, -2.0, 0.0]).method::<M>();
    let cost = |&[x, y, z]: &[Real; 3]| bowl_at([1.0; 3])(&[x, y, z]) + (x - y).powi(4);
    let seeds = [0, 1, u64::MAX];
    let alone = seeds.map(|seed| Run::finished(config, seed, cost));
    let mut together = seeds.map(|seed| Run::new(config, seed));
    for _ in 0..alone.iter().map(|run| run.evaluations()).max().unwrap() {
        together.iter_mut().for_each(|run| run.advance(1, cost));
    }
    for (index, run) in together.iter().enumerate() {
        run.assert_converged_at([1.0; 3]);
        assert_same_queries(run, &alone[index]);
        assert!(run.asked != alone[(index + 1) % 3].asked, "two seeds give one run");
    }
}
