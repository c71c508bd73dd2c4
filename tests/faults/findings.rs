//! Findings are true.

use kit::problems::rosenbrock;
use vmrp::method::{Adaptive, Lean, Method};
use vmrp::{Config, Finding, Optimizer, Param, Stall, Status};

use crate::support::{at_most, bowl, boxed, inside, rounded};

/// Its text, if the report has this `finding`.
fn reported<M: Method>(optimizer: &Optimizer<f64, 2, M>, finding: Finding) -> Option<String> {
    optimizer.report().findings().any(|found| found == finding).then(|| finding.to_string())
}

fn name_the_idle_parameter<M: Method>() {
    at_most(0, 20, |seed, dice| {
        let optimum = dice.within(-1.5, 1.5);
        let mut optimizer = Optimizer::new(boxed::<2>(seed).method::<M>()).unwrap();
        optimizer.run(|&[x, _unused]| 1.0 + (x - optimum).powi(2));
        let findings: Vec<_> = optimizer.report().findings().collect();
        (!matches!(findings[..], [Finding::NoEffect { index: 1, .. }]))
            .then(|| format!("{findings:?}"))
    });
}

#[test]
fn an_unused_last_parameter_is_not_reported_as_a_frozen_sensor() {
    name_the_idle_parameter::<Adaptive>();
}

#[test]
fn a_noisy_rounding_sensor_is_not_reported_to_lag() {
    at_most(2, 100, |seed, dice| {
        let optimum = inside::<2>(dice);
        let mut optimizer = Optimizer::new(boxed(seed).method::<Lean>()).unwrap();
        optimizer.run(|x| rounded(bowl(x, &optimum) + 0.005 * dice.normal(), 0.015));
        reported(&optimizer, Finding::Lag)
    });
}

#[test]
fn a_long_tracking_run_does_not_come_to_report_a_lag() {
    at_most(0, 8, |seed, dice| {
        let optimum = inside::<2>(dice);
        let config = boxed(seed).on_stall(Stall::Track).budget(30_000).method::<Lean>();
        let mut optimizer = Optimizer::new(config).unwrap();
        optimizer.run(|x| bowl(x, &optimum) + 0.01 * dice.normal());
        reported(&optimizer, Finding::Lag)
    });
}

/// A score in whole percent: every point near the optimum reads 0.
#[test]
fn an_exact_score_with_ties_is_not_reported_as_a_frozen_sensor() {
    at_most(0, 20, |seed, dice| {
        let optimum = inside::<2>(dice);
        let mut optimizer = Optimizer::new(boxed(seed).budget(40)).unwrap();
        optimizer.run(|x| rounded(bowl(x, &optimum), 0.01));
        reported(&optimizer, Finding::Frozen)
    });
}

#[test]
fn fixing_an_unused_parameter_does_not_pass_the_finding_to_the_next() {
    let mut optimizer = Optimizer::new(Config::new([Param::new(0.0_f32); 2])).unwrap();
    optimizer.run(|&[_unused, y]| (y - 1.0).powi(2));
    optimizer
        .reconfigure(&Config::new([Param::new(0.0).bounds(0.0, 0.0), Param::new(0.0)]))
        .unwrap();
    let findings: Vec<_> = optimizer.report().findings().collect();
    assert!(
        !findings.iter().any(|found| matches!(found, Finding::NoEffect { index: 1, .. })),
        "{findings:?}"
    );
}

#[test]
fn a_target_that_the_run_goes_on_to_reach_is_not_reported_out_of_reach() {
    at_most(1, 10, |seed, _| {
        let config = Config::new([-1.2, 1.0].map(Param::new)).target(1e-4).budget(2000);
        let (mut optimizer, mut reports) = (Optimizer::new(config.seed(seed)).unwrap(), 0);
        while !optimizer.tell(rosenbrock(optimizer.ask().point())).is_done() {
            reports += reported(&optimizer, Finding::TargetOutOfReach).iter().count();
        }
        (reports > 0 || optimizer.status() != Status::TargetReached)
            .then(|| format!("{}, after {reports} such reports", optimizer.status()))
    });
}
