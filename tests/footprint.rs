//! What an optimizer costs in memory: its size, and nothing on the heap.

use std::array::from_fn;
use std::hint::black_box;
use std::thread;

use vmrp::method::{
    Adaptive, FixedMetric, Lean, Method, OnePlusOneEs, RandomPursuit, VariableMetric,
};
use vmrp::{Config, Optimizer, Param, Stall};

#[test]
fn eight_parameters_fit_in_1536_bytes_with_lean() {
    let size = size_of::<Optimizer<f32, 8, Lean>>();
    println!("Optimizer<f32, 8, Lean>: {size} bytes");
    assert!(size <= 1536, "{size} bytes");
}

#[test]
fn eight_parameters_fit_in_17_kb_with_the_default() {
    let size = size_of::<Optimizer<f32, 8>>();
    println!("Optimizer<f32, 8>: {size} bytes");
    assert!(size <= 17 << 10, "{size} bytes");
}

/// For a size of a + bN + cN² floats, the second difference over N = 32, 64, 96 is 2c·32².
fn matrices<M: Method>() -> usize {
    let outer = size_of::<Optimizer<f32, 32, M>>() + size_of::<Optimizer<f32, 96, M>>();
    (outer - 2 * size_of::<Optimizer<f32, 64, M>>()).div_ceil(2 * size_of::<[[f32; 32]; 32]>())
}

#[test]
fn random_pursuit_and_the_es_hold_no_matrix() {
    assert_eq!([matrices::<RandomPursuit>(), matrices::<OnePlusOneEs>()], [0; 2]);
}

#[test]
fn lean_and_the_published_metrics_hold_one_matrix() {
    let counts = [matrices::<Lean>(), matrices::<FixedMetric>(), matrices::<VariableMetric>()];
    assert_eq!(counts, [1; 3]);
}

#[test]
fn the_default_holds_at_most_25_matrices() {
    let count = matrices::<Adaptive>();
    println!("the default method: {count} N² floats");
    assert!(count <= 25, "{count}");
}

/// A stack that is too small ends the whole process.
fn on_a_stack_of(bytes: usize, work: impl FnOnce() + Send) {
    thread::scope(|scope| {
        thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work).unwrap();
    });
}

/// An optimized `new` needs twice the size of its result, and an unoptimized one four times.
#[test]
fn a_large_default_is_built_on_a_2_mb_stack_and_told_on_a_small_one() {
    const N: usize = 64;
    println!("Optimizer<f64, {N}>: {} bytes", size_of::<Optimizer<f64, N>>());
    on_a_stack_of(2 << 20, || {
        // Few are free, or the model would take seconds.
        let params =
            from_fn(|i| if i < 3 { Param::new(0.0) } else { Param::new(0.0).bounds(0.0, 0.0) });
        let mut optimizer = Optimizer::<f64, N>::new(Config::new(params)).unwrap();
        // The first fit sets up the largest matrix of the model on the stack.
        on_a_stack_of(384 << 10, || {
            optimizer.run(|x| (x[0] - 1.0).powi(2) + (x[0] - x[1]).powi(4) + (x[2] + 2.0).powi(2));
        });
        assert!(optimizer.solution().value().is_some_and(|value| value < 1e-6));
    });
}

/// Meets every kind of parameter, failures, wild values, restarts and snapshots.
fn eventful_run<M: Method>() -> Optimizer<f32, 4, M> {
    let params = [
        Param::new(2.0).bounds(0.0, 4.0).max_move(0.5),
        Param::new(10.0).log_scale(),
        Param::new(5.0).resolution(1.0),
        Param::new(1.0).bounds(1.0, 1.0),
    ];
    let config = Config::new(params).method::<M>().budget(5000).on_stall(Stall::Restart);
    let mut optimizer = Optimizer::new(config).unwrap();
    let mut bytes = [0; 4096];
    while !optimizer.status().is_done() {
        let query = optimizer.ask();
        let value = match optimizer.evaluations() % 500 {
            17 => f32::NAN,
            33 => 1e9,
            _ => query.point().iter().map(|x: &f32| (x - 3.0).powi(2)).sum(),
        };
        optimizer.tell_for(query.id(), value).unwrap();
        if optimizer.evaluations() % 100 == 0 {
            optimizer.save(&mut bytes).unwrap();
            optimizer.restore(&bytes).unwrap();
        }
    }
    black_box((optimizer.solution(), optimizer.best_sample(), optimizer.noise()));
    assert!(optimizer.restarts() > 0 && optimizer.failures() > 0);
    optimizer
}

#[test]
fn nothing_is_allocated() {
    let allocations = allocation_counter::measure(|| {
        eventful_run::<OnePlusOneEs>();
        eventful_run::<RandomPursuit>();
        eventful_run::<Lean>();
        black_box(eventful_run::<VariableMetric>().hessian());
        // The run may end just after a restart, with no metric to read.
        let mut learner = eventful_run::<Adaptive>();
        learner.reset(&Config::new([Param::new(0.0); 4])).unwrap();
        learner.run(|point| point.iter().map(|x| (x - 3.0).powi(2)).sum());
        black_box((learner.sensitivity(), learner.uncertainty(), learner.remaining_gain()));
        black_box((learner.predict(&[3.0; 4]), learner.report().findings().count()));
        eventful_run::<FixedMetric>().set_metric(&learner.metric().unwrap()).unwrap();
        learner.next_unit();
        let second = learner.ask_another().unwrap();
        learner.withdraw(second.id()).unwrap();
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn the_counter_would_see_an_allocation() {
    let allocations = allocation_counter::measure(|| drop(black_box(Box::new(0_u8))));
    assert_eq!(allocations.count_total, 1);
}
