//! Edits, outside points, open queries and further units.

use std::array::from_fn;

use kit::problems::rosenbrock;
use vmrp::{Config, Optimizer, Param, Purpose};

use crate::support::{at_most, bowl, boxed, inside};

/// Refusing the snapshot would do.
#[test]
fn a_limit_added_by_carry_over_is_measured_before_it_counts_as_met() {
    let config = boxed::<2>(0).budget(2000);
    let mut old = Optimizer::new(config).unwrap();
    old.run(|x| bowl(x, &[1.0, 1.0]));
    let mut bytes = vec![0; Optimizer::<f64, 2>::SNAPSHOT_SIZE];
    let length = old.save(&mut bytes).unwrap();

    let mut new = Optimizer::new(config.limits::<1>()).unwrap();
    let _ = new.carry_over(&bytes[..length]);
    while !new.status().is_done() {
        let point = *new.ask().point();
        new.tell_readings(bowl(&point, &[1.0, 1.0]), &[], &[point[0] - 0.5]);
    }
    let point = *new.solution().point();
    assert!(point[0] <= 0.5, "{} at {point:?}, with limits of {:?}", new.status(), new.limits());
}

/// The log's 20 points lie around the start, are all worse than it, and fix the bowl.
#[test]
fn a_log_told_before_the_first_experiment_saves_experiments() {
    at_most(8, 20, |seed, dice| {
        let optimum = inside::<3>(dice);
        let cost = |x: &[f64; 3]| bowl(x, &optimum);
        let points = std::iter::repeat_with(|| from_fn(|_| dice.within(-0.8, 0.8)));
        let log: Vec<[f64; 3]> = points.filter(|x| cost(x) > cost(&[0.0; 3])).take(20).collect();
        let asked_after = |log: &[[f64; 3]]| {
            let mut optimizer = Optimizer::new(boxed(seed).target(1e-4).budget(2000)).unwrap();
            for point in log {
                optimizer.tell_at(point, cost(point)).unwrap();
            }
            optimizer.run(cost);
            optimizer.evaluations() - log.len() as u64
        };
        let (with, without) = (asked_after(&log), asked_after(&[]));
        (with >= without).then(|| format!("{with} experiments with the log, and {without} without"))
    });
}

#[test]
fn a_point_told_three_times_to_fail_is_not_asked_for_next() {
    at_most(0, 10, |seed, _| {
        let mut optimizer = Optimizer::new(boxed::<2>(seed)).unwrap();
        // A copy runs one experiment ahead, to find a new point that the search is about to want.
        let mut ahead = optimizer.clone();
        ahead.tell(rosenbrock(ahead.ask().point()));
        while !ahead.status().is_done()
            && (ahead.evaluations() < 15 + seed || ahead.ask().purpose() == Purpose::Repeat)
        {
            optimizer.tell(rosenbrock(optimizer.ask().point()));
            ahead.tell(rosenbrock(ahead.ask().point()));
        }
        let failing = *ahead.ask().point();
        for _ in 0..3 {
            optimizer.tell_at(&failing, f64::NAN).unwrap();
        }
        optimizer.tell(rosenbrock(optimizer.ask().point()));
        (*optimizer.ask().point() == failing).then(|| format!("it asks for {failing:.3?}"))
    });
}

#[test]
fn a_withdrawn_probe_is_not_replaced_by_a_copy_of_an_open_one() {
    let mut optimizer = Optimizer::new(boxed::<3>(0).residuals::<3>().budget(100)).unwrap();
    while optimizer.ask().purpose() == Purpose::Repeat && !optimizer.status().is_done() {
        let [x, y, z] = *optimizer.ask().point();
        optimizer.tell_readings(0.0, &[x - 1.0, 100.0 * (y - 1.5), z + 1.0], &[]);
    }
    let (first, second) = (optimizer.ask(), optimizer.ask_another().unwrap());
    optimizer.withdraw(first.id()).unwrap();
    assert_ne!(optimizer.ask_another().unwrap().point(), second.point());
}

/// Twenty units end at 3 and the last at 5, which makes a mean of 3.1.
#[test]
fn a_dead_unit_does_not_erase_the_mean_of_earlier_units() {
    let next_start = |has_a_dead_unit: bool| {
        let config = Config::new([Param::new(0.0_f32).step(0.5); 2]).target(1e-4).budget(500);
        let mut optimizer = Optimizer::new(config).unwrap();
        let dead = has_a_dead_unit.then_some(f32::NAN);
        for best in [3.0; 20].into_iter().chain(dead).chain([5.0]) {
            optimizer.run(|&[x, y]| (x - best).powi(2) + (y - 2.0).powi(2));
            optimizer.next_unit();
        }
        optimizer.ask().point()[0]
    };
    let (with, without) = (next_start(true), next_start(false));
    assert!(
        (with - without).abs() < 0.1,
        "the next unit starts at {with}, and at {without} if none was dead"
    );
}

#[test]
fn a_dead_first_unit_does_not_erase_the_declared_noise() {
    let mut optimizer = Optimizer::new(boxed::<2>(0).noise(0.1).budget(500)).unwrap();
    let declared = optimizer.noise();
    optimizer.run(|_| f64::NAN);
    optimizer.next_unit();
    assert_eq!(optimizer.noise(), declared);
}
