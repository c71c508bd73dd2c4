//! Runs end soon after they are solved.

use std::array::from_fn;

use kit::problems::rosenbrock;
use kit::summary::middle;
use vmrp::{Config, Optimizer, Param, Status};

use crate::support::{at_most, bowl, boxed, fault_unless, fit, inside, rms, run_on_benches};

fn end_despite_wild_values(benches: usize) {
    at_most(0, 3, |seed, dice| {
        let optimum = inside::<6>(dice);
        let mut optimizer = Optimizer::new(boxed(seed).budget(8000)).unwrap();
        run_on_benches(&mut optimizer, &vec![0.0; benches], |x| {
            let cost = bowl(x, &optimum) / (1.0 + bowl(x, &optimum)) + 0.001 * dice.normal();
            cost + if dice.chance(0.05) { dice.within(-10.0, 20.0) } else { 0.0 }
        });
        let cost = bowl(optimizer.solution().point(), &optimum);
        (optimizer.status() != Status::Converged).then(|| format!("still going, at {cost:.1e}"))
    });
}

#[test]
fn a_noisy_run_with_wild_values_ends_by_itself() {
    end_despite_wild_values(1);
}

/// Four trims act linearly on six readings. The total is below its target from experiment 12 on.
#[test]
fn a_noisy_fit_from_far_off_stops_soon_after_it_meets_its_target() {
    let errors = |trims: [f32; 4]| -> [f64; 6] {
        let best = [4.0, -3.0, 2.5, 5.0];
        from_fn(|i| {
            (0..4)
                .map(|j| {
                    (1.3 * ((i + 1) * (j + 1)) as f64 + 0.4).sin() * (f64::from(trims[j]) - best[j])
                })
                .sum()
        })
    };
    at_most(4, 40, |seed, dice| {
        let config =
            Config::new([Param::new(0.0).step(1.0); 4]).residuals::<6>().target(6.0 * 0.03 * 0.03);
        let optimizer = fit(config.seed(seed), |trims| {
            errors(trims).map(|e| (e + 0.01 * dice.normal()) as f32)
        });
        let is_true = rms(&errors(*optimizer.solution().point())) < 0.03;
        fault_unless(
            is_true && optimizer.status() == Status::TargetReached && optimizer.evaluations() <= 25,
            &optimizer,
        )
    });
}

/// The answer is within 1e-9 after about 18 experiments. COBYLA stops after 32.
#[test]
fn an_exact_bowl_with_one_limit_stops_soon_after_it_is_solved() {
    let cost = |&[x, y]: &[f64; 2]| (x - 1.0).powi(2) + (y - 1.0).powi(2);
    at_most(1, 10, |seed, _| {
        let config = Config::new([Param::new(0.0); 2]).limits::<1>().seed(seed);
        let mut optimizer = Optimizer::new(config).unwrap();
        while !optimizer.status().is_done() && optimizer.evaluations() < 2000 {
            let point = *optimizer.ask().point();
            optimizer.tell_readings(cost(&point), &[], &[point[0] - 0.5]);
        }
        let (count, left) = (optimizer.evaluations(), cost(optimizer.solution().point()) - 0.25);
        (count > 100 || left.abs() > 1e-6)
            .then(|| format!("stops after {count}, with {left:.0e} left"))
    });
}

#[test]
fn a_tolerance_does_not_lengthen_a_run() {
    let count = |tolerance: f64| {
        middle((0..20).map(|seed| {
            let config = Config::new([-1.2, 1.0].map(Param::new)).tolerance(tolerance).budget(5000);
            let mut optimizer = Optimizer::new(config.seed(seed)).unwrap();
            optimizer.run(|x| rosenbrock(x));
            optimizer.evaluations()
        }))
    };
    let (with, without) = (count(0.01), count(0.0));
    assert!(with <= without, "{with} experiments with a tolerance, and {without} without");
}

#[test]
fn a_run_stops_although_a_far_bound_changes_after_each_experiment() {
    let config =
        |upper: f32| Config::new([Param::new(0.0).step(0.5).bounds(-10.0, upper); 2]).budget(2000);
    let mut optimizer = Optimizer::new(config(10.0)).unwrap();
    while !optimizer.tell(rosenbrock(&optimizer.ask().point().map(f64::from)) as f32).is_done() {
        optimizer.reconfigure(&config(10.0 + (optimizer.evaluations() % 2) as f32)).unwrap();
    }
    assert_eq!(optimizer.status(), Status::Converged, "after {}", optimizer.evaluations());
}
