//! Faults that the fuzzer found, each with its siblings.

use std::array::from_fn;

use kit::problems::rosenbrock;
use kit::seal::seal;
use vmrp::method::*;
use vmrp::{Config, ConfigError, Optimizer, Param, ParamProblem, Stall, Status};

/// Makes a test for the default method and one for `Lean` out of each generic function.
macro_rules! with_both_methods {
    ($($name:ident),* $(,)?) => {
        mod adaptive {$(#[test] fn $name() { super::$name::<vmrp::method::Adaptive>() })*}
        mod lean {$(#[test] fn $name() { super::$name::<vmrp::method::Lean>() })*}
    };
}

with_both_methods!(
    the_grid_holds_up_to_overflow,
    the_largest_move_cap_is_still_a_cap,
    a_sensitivity_does_not_overflow,
    a_point_that_was_not_asked_for_is_not_the_solution_by_a_tie,
    the_move_cap_counts_from_an_experiment_that_new_declarations_do_not_admit,
    slopes_that_overflow_do_not_send_the_search_away,
    a_new_metric_does_not_end_a_run_that_had_been_tracking,
    the_move_cap_holds_for_a_parameter_that_becomes_too_narrow_to_search,
    the_first_move_cap_of_a_finished_run_counts_from_its_last_experiment,
    no_forged_step_puts_the_bounds_out_of_reach,
    a_run_whose_answer_dies_while_its_sensor_sticks_does_not_converge,
);

/// Each type of optimizer takes seconds to compile, so most problems are padded to this size.
const N: usize = 5;

fn padded<M: Method>(params: &[Param<f32>]) -> Config<f32, N, M> {
    let fixed = Param::new(0.0).bounds(0.0, 0.0);
    Config::new(from_fn(|i| params.get(i).copied().unwrap_or(fixed))).method()
}

fn diagonal(entry: f32) -> [[f32; N]; N] {
    from_fn(|i| from_fn(|j| if i == j { entry } else { 0.0 }))
}

/// The queries of a run that is drawn to each end of the range in turn.
fn queries<M: Method>(param: Param<f32>) -> Vec<f64> {
    let mut queries = Vec::new();
    let config = padded::<M>(&[param]).on_stall(Stall::Restart);
    let mut optimizer = Optimizer::new(config).unwrap();
    for slope in [1e-38, -1e-38, f32::NAN] {
        for _ in 0..200 {
            let [x, ..] = *optimizer.ask().point();
            queries.push(x.into());
            optimizer.tell(slope * x);
        }
    }
    queries
}

fn the_grid_holds_up_to_overflow<M: Method>() {
    // Powers of two, so that every multiple is exact. `MAX` is a multiple of none.
    for resolution in [120, 124, 126, 127].map(|exponent| 2.0_f32.powi(exponent)) {
        for bound in [f32::INFINITY, f32::MAX, 0.9 * f32::MAX, 0.55 * f32::MAX] {
            let param = Param::new(0.0).step(resolution).resolution(resolution);
            for x in queries::<M>(param.bounds(-bound, bound)) {
                let cells = x / f64::from(resolution);
                assert!((cells - cells.round()).abs() < 1e-4, "{x:e} with {resolution:e}");
            }
        }
    }
}

#[test]
fn a_huge_start_off_the_grid_is_refused() {
    let config = Config::new([Param::new(0.75 * f64::MAX).resolution(0.5 * f64::MAX)]);
    let error = Optimizer::new(config.method::<RandomPursuit>()).unwrap_err();
    assert!(matches!(error, ConfigError::Param { problem: ParamProblem::StartOffGrid, .. }));
}

fn the_largest_move_cap_is_still_a_cap<M: Method>() {
    let param = Param::new(0.0).step(f32::MAX);
    for cap in [f32::MAX, 0.9 * f32::MAX] {
        for param in [param, param.resolution(cap)] {
            for pair in queries::<M>(param.max_move(cap)).windows(2) {
                assert!((pair[1] - pair[0]).abs() <= cap.into(), "{pair:?} with {param:?}");
            }
        }
    }
}

#[test]
fn a_new_metric_does_not_let_a_false_value_meet_the_target() {
    fn check<M: MetricMethod>() {
        let bowl = |&[x, y, ..]: &[f32; N]| 1.0 + (x - 1.0).powi(4) + (y - x).powi(2);
        let mut optimizer = Optimizer::new(padded::<M>(&[Param::new(5.0); 2]).target(0.0)).unwrap();
        let mut doubted = 0;
        for _ in 0..20 {
            optimizer.tell(bowl(optimizer.ask().point()));
            let mut misled = optimizer.clone();
            if misled.tell(-1e12) == Status::Running {
                doubted += 1;
                misled.set_metric(&diagonal(1.0)).unwrap();
                assert_eq!(misled.status(), Status::Running);
                let value = misled.run(bowl).value().unwrap();
                assert!((1.0..1.01).contains(&value), "{value}: {}", misled.status());
            }
        }
        assert!(doubted > 10);
    }
    check::<Adaptive>();
    check::<Lean>();
    check::<FixedMetric>();
    check::<VariableMetric>();
}

#[test]
fn a_run_that_crosses_all_the_floats_is_restored_as_it_was() {
    let config = padded::<Adaptive>(&[Param::new(f32::MAX)]).on_stall(Stall::Track);
    let (mut optimizer, mut copy) = (Optimizer::new(config).unwrap(), Optimizer::empty());
    let mut snapshot = [0; Optimizer::<f32, N>::SNAPSHOT_SIZE];
    for _ in 0..100 {
        optimizer.tell(optimizer.ask().point()[0] * 1e-38);
        optimizer.save(&mut snapshot).unwrap();
        copy.reset(&config).unwrap();
        copy.restore(&snapshot).unwrap();
        assert_eq!(copy.sensitivity(), optimizer.sensitivity());
    }
}

fn a_run_whose_answer_dies_while_its_sensor_sticks_does_not_converge<M: Method>() {
    let mut optimizer = Optimizer::new(padded::<M>(&[Param::new(0.0); 2]).budget(5000)).unwrap();
    for count in 0..30_u16 {
        let [x, y, ..] = *optimizer.ask().point();
        let noise = if count == 1 { 1e-6 } else { f32::from(count * count).sin() };
        optimizer.tell(x * x + y * y + noise);
    }
    let dead = *optimizer.solution().point();
    (0..8).for_each(|_| _ = optimizer.tell(f32::NAN));
    let solution = optimizer.run(|point| if *point == dead { f32::NAN } else { 9.0 });
    let is_claimed = matches!(optimizer.status(), Status::Converged | Status::Flat);
    assert!(solution.value().is_some() || !is_claimed, "{}", optimizer.report());
}

/// Without an experiment in each descent, the restarts would go on within one call.
#[test]
fn restarts_among_points_that_are_all_known_still_ask() {
    let config = padded::<Adaptive>(&[Param::new(0.0).bounds(0.0, 1.0).resolution(1.0)]);
    let config = config.on_stall(Stall::Restart).noise(1.0).budget(300);
    for seed in 0..20 {
        let mut optimizer = Optimizer::new(config.seed(seed)).unwrap();
        optimizer.set_learning(false);
        let mut jumps = (0..).map(|count| if count < 20 { 0.0 } else { 1e10 });
        optimizer.run(|point| point[0] + jumps.next().unwrap());
        assert!(optimizer.restarts() <= optimizer.evaluations(), "{}", optimizer.report());
    }
}

#[test]
fn a_new_log_scale_leads_from_below_0_to_within_a_cap_of_it() {
    let mut optimizer = Optimizer::new(padded::<Adaptive>(&[Param::new(-5.0)])).unwrap();
    optimizer.tell(1.0);
    optimizer.reconfigure(&padded(&[Param::new(2.0).log_scale().max_move(0.5)])).unwrap();
    assert!((0.49..=0.5).contains(&optimizer.ask().point()[0]), "{:?}", optimizer.ask());
}

#[test]
fn no_forged_number_makes_the_hessian_overflow() {
    type Tuner = Optimizer<f32, 2, VariableMetric>;
    let step = |optimizer: &mut Tuner| {
        optimizer.tell(rosenbrock(optimizer.ask().point()));
        let mut bytes = [0; Tuner::SNAPSHOT_SIZE];
        optimizer.save(&mut bytes).unwrap();
        bytes
    };
    let params = [Param::new(-1.0), Param::new(0.0).bounds(-3.0, 3.0)];
    let mut optimizer = Tuner::new(Config::new(params).method()).unwrap();
    for _ in 0..12 {
        let snapshot = step(&mut optimizer);
        for offset in 0..snapshot.len() - size_of::<f32>() {
            let (mut forged, mut misled) = (snapshot, optimizer.clone());
            forged[offset..][..size_of::<f32>()].copy_from_slice(&9e14_f32.to_le_bytes());
            seal(&mut forged);
            if misled.restore(&forged).is_ok() {
                for _ in 0..4 {
                    let saved = step(&mut misled);
                    assert_eq!(misled.restore(&saved), Ok(()), "offset {offset}");
                }
            }
        }
    }
}

/// With a metric of 1e-4, it is truly 5,000 times the square of the `step`.
fn sensitivity<M: LearningMethod + MetricMethod>(step: f32) -> Option<f32> {
    let mut optimizer = Optimizer::new(padded::<M>(&[Param::new(0.0_f32).step(1.0)])).unwrap();
    optimizer.set_metric(&diagonal(1e-4)).unwrap();
    optimizer.reconfigure(&padded::<M>(&[Param::new(0.0).step(step)])).unwrap();
    let [free, padding @ ..] = optimizer.sensitivity()?;
    assert_eq!(padding, [0.0; 4]);
    Some(free)
}

fn a_sensitivity_does_not_overflow<M: LearningMethod + MetricMethod>() {
    let [plain, huge] = [1e3, 1e18].map(sensitivity::<M>);
    assert!(plain.is_some_and(|rise| (rise / 5e9 - 1.0).abs() < 1e-3), "{plain:?}");
    assert!(huge.is_none_or(f32::is_finite), "{huge:?}");
}

#[test]
fn a_sensitivity_beyond_the_floats_is_the_largest() {
    assert_eq!(sensitivity::<Lean>(1e18), Some(f32::MAX));
}

fn a_point_that_was_not_asked_for_is_not_the_solution_by_a_tie<M: Method>() {
    for claim in [1.0, 1.0 - f32::EPSILON] {
        let mut optimizer = Optimizer::new(padded::<M>(&[Param::new(0.0_f32)])).unwrap();
        optimizer.tell_at(&[7.0, 0.0, 0.0, 0.0, 0.0], claim).unwrap();
        while !optimizer.status().is_done() {
            let [x, ..] = *optimizer.ask().point();
            optimizer.tell(1.0 + x * x);
            assert_ne!(optimizer.solution().point()[0], 7.0, "{claim}");
        }
    }
}

fn the_move_cap_counts_from_an_experiment_that_new_declarations_do_not_admit<M: Method>() {
    let capped = |param: Param<f32>| padded::<M>(&[param.step(8.0).max_move(1.0)]);
    let on_grid = capped(Param::new(0.0).resolution(1.0));
    for last in [-0.4, -0.2, 0.2, 0.4] {
        for detour in
            [None, Some(on_grid.budget(99)), Some(capped(Param::new(9.0).bounds(8.0, 10.0)))]
        {
            let mut optimizer = Optimizer::new(capped(Param::new(last))).unwrap();
            optimizer.tell(f32::NAN);
            detour.inspect(|config| optimizer.reconfigure(config).unwrap());
            // With nothing measured, the run heads for each new start.
            for start in [5.0, -5.0, -6.0] {
                optimizer.reconfigure(&capped(Param::new(start).resolution(1.0))).unwrap();
                let [next, ..] = *optimizer.ask().point();
                assert!((next - last).abs() <= 1.0, "from {last} to {next}");
            }
        }
    }
}

#[test]
fn no_forged_number_makes_a_price_negative() {
    type Tuner = Optimizer<f32, 1, Adaptive, 0, 1>;
    let mut optimizer = Tuner::new(Config::new([Param::new(0.0)]).limits()).unwrap();
    optimizer.tell_readings(0.0, &[], &[-1.0]);
    let mut snapshot = [0; Tuner::SNAPSHOT_SIZE];
    optimizer.save(&mut snapshot).unwrap();
    for offset in 0..snapshot.len() - size_of::<f32>() {
        let mut forged = snapshot;
        forged[offset..][..size_of::<f32>()].copy_from_slice(&(-3.0_f32).to_le_bytes());
        seal(&mut forged);
        if optimizer.restore(&forged).is_ok() {
            assert!(optimizer.prices().is_none_or(|[price]| price >= 0.0), "offset {offset}");
        }
    }
}

fn slopes_that_overflow_do_not_send_the_search_away<M: Method>() {
    let free = Param::new(0.0_f32);
    let config = padded::<M>(&[Param::new(1.0), free, free, free]);
    let mut optimizer = Optimizer::new(config).unwrap();
    // A tiny curvature, by which the slopes of the valley are then divided.
    for value in [0.0, -1.389_848_4e-32, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0] {
        optimizer.tell(value);
    }
    let mut furthest = 1.0_f32;
    for _ in 0..86 {
        let point = *optimizer.ask().point();
        let size = point.iter().fold(furthest, |size, x| size.max(x.abs()));
        assert!(size < 1e3 * furthest, "{point:?}, after {furthest}");
        furthest = size;
        let [first, ..] = point.map(f64::from);
        let terms = point.map(f64::from).map(|x| (x - 1.0).powi(2) + 1e6 * (x - first).powi(2));
        optimizer.tell(-terms.iter().sum::<f64>() as f32);
    }
}

fn a_new_metric_does_not_end_a_run_that_had_been_tracking<M: LearningMethod + MetricMethod>() {
    let config = padded::<M>(&[Param::new(0.0_f32)]);
    let mut optimizer = Optimizer::new(config.on_stall(Stall::Track)).unwrap();
    for _ in 0..400 {
        optimizer.tell(optimizer.ask().point()[0].powi(2));
        let mut stopping = optimizer.clone();
        stopping.reconfigure(&config).unwrap();
        let query = stopping.ask();
        stopping.set_metric(&diagonal(3.0)).unwrap();
        assert_eq!(stopping.ask(), query);
    }
}

fn the_move_cap_holds_for_a_parameter_that_becomes_too_narrow_to_search<M: Method>() {
    let param = Param::new(1e6_f32).bounds(1e6 - 20.0, 1e6).step(10.0).max_move(2.0);
    let config = |param| padded::<M>(&[Param::new(0.0), param]).on_stall(Stall::Restart);
    let mut optimizer = Optimizer::new(config(param)).unwrap();
    for _ in 0..500 {
        let [x, mut last, ..] = *optimizer.ask().point();
        optimizer.tell(x * x + (last - 1e6));
        let mut narrowed = optimizer.clone();
        narrowed.reconfigure(&config(param.log_scale())).unwrap();
        for _ in 0..3 {
            let [_, next, ..] = *narrowed.ask().point();
            assert!((next - last).abs() <= 2.0, "from {last} to {next}");
            (last, _) = (next, narrowed.tell(0.0));
        }
    }
}

fn the_first_move_cap_of_a_finished_run_counts_from_its_last_experiment<M: Method>() {
    let (param, mut differed) = (Param::new(0.0_f32), 0);
    for budget in 1..30 {
        let mut optimizer = Optimizer::new(padded::<M>(&[param]).budget(budget)).unwrap();
        let mut last = 0.0;
        let solution = optimizer.run(|&[x, ..]| {
            last = x;
            (x - 1.0).powi(4)
        });
        differed += usize::from((solution.point()[0] - last).abs() > 0.01);
        optimizer.tell(0.0);
        optimizer.reconfigure(&padded::<M>(&[param.max_move(1e-3)])).unwrap();
        let [next, ..] = *optimizer.ask().point();
        assert!((next - last).abs() <= 1e-3, "from {last} to {next}");
    }
    assert!(differed > 0);
}

fn no_forged_step_puts_the_bounds_out_of_reach<M: Method>() {
    let mut optimizer =
        Optimizer::new(padded::<M>(&[Param::new(1e30).bounds(1e30, 2e30)])).unwrap();
    optimizer.tell(1.0);
    let mut snapshot = vec![0; Optimizer::<f32, N, M>::SNAPSHOT_SIZE];
    optimizer.save(&mut snapshot).unwrap();
    for offset in 0..snapshot.len() - size_of::<f32>() {
        let (mut forged, mut misled) = (snapshot.clone(), optimizer.clone());
        forged[offset..][..size_of::<f32>()].copy_from_slice(&2.0_f32.to_le_bytes());
        seal(&mut forged);
        if misled.restore(&forged).is_ok() {
            for value in [1.0, 1.0, 0.5, 0.2, 0.1, 0.1, f32::NAN, f32::NAN] {
                misled.tell(value);
                misled.save(&mut forged).unwrap();
                assert_eq!(misled.restore(&forged), Ok(()), "offset {offset}");
            }
        }
    }
}

#[test]
fn a_centre_that_new_bounds_shut_out_is_forgotten_as_in_a_snapshot() {
    type Fit = Optimizer<f32, N, Adaptive, 2, 0>;
    let config = |most| padded::<Adaptive>(&[Param::new(0.0).bounds(-5.0, most); 2]).residuals();
    let advance = |run: &mut Fit, count, goal: f32| {
        for _ in 0..count {
            let [x, y, ..] = *run.ask().point();
            run.tell_readings(0.0, &[x.exp() - goal, y - x], &[]);
        }
    };
    for length in 1..20 {
        let (mut run, mut restored) =
            (Fit::new(config(5.0)).unwrap(), Fit::new(config(1.0)).unwrap());
        advance(&mut run, length, 9.0);
        run.plant_changed();
        run.reconfigure(&config(1.0)).unwrap();
        let mut bytes = vec![0; Fit::SNAPSHOT_SIZE];
        run.save(&mut bytes).unwrap();
        restored.restore(&bytes).unwrap();
        for _ in 0..10 {
            advance(&mut run, 1, 2.0);
            advance(&mut restored, 1, 2.0);
            assert_eq!(run.ask(), restored.ask(), "after {length}");
        }
    }
}

#[test]
fn a_run_whose_parameters_are_all_fixed_by_an_edit_does_not_converge_without_a_value() {
    let free = Param::new(0.0_f32).bounds(-1.0, 1.0);
    let mut optimizer = Optimizer::new(padded::<Adaptive>(&[free])).unwrap();
    for _ in 0..3 {
        optimizer.tell((optimizer.ask().point()[0] - 1.0).powi(2));
    }
    // The model still holds the start's reading, and the answer has moved on from it.
    optimizer.reconfigure(&padded::<Adaptive>(&[free.bounds(0.0, 0.0)])).unwrap();
    while !optimizer.tell(f32::NAN).is_done() {}
    assert_eq!(optimizer.status(), Status::NothingMeasured);
}
