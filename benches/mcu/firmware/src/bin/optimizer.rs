//! `Optimizer` as firmware uses it: in a `static`, configured in place, driven by `ask` and `tell`.
#![no_std]
#![no_main]

use core::array::from_fn;
use core::hint::black_box;

use contenders::{BUDGET, Meter, N, STEP, TARGET};
use vmrp::{Config, Optimizer, Param, method};
use workloads::rosenbrock::{disc, term, total};

const R: usize = if cfg!(feature = "residuals") { 2 * (N - 1) } else { 0 };
const L: usize = if cfg!(feature = "limits") { N / 2 } else { 0 };
const PARAM: Param<f32> = Param::new(0.0).step(STEP);
const PLAIN: Config<f32, N> =
    Config::new([if cfg!(feature = "caps") { PARAM.max_move(1e3) } else { PARAM }; N])
        .budget(BUDGET);

macro_rules! choose {
    ($($feature:literal => $method:ident),*) => {
        $(#[cfg(feature = $feature)]
        type Method = method::$method;)*
        #[cfg(any($(feature = $feature),*))]
        static CONFIG: Config<f32, N, Method> = PLAIN.method();

        #[cfg(not(any($(feature = $feature),*)))]
        type Method = method::Adaptive;
        #[cfg(not(any($(feature = $feature),*)))]
        static CONFIG: Config<f32, N, Method, R, L> =
            PLAIN.budget(contenders::MODEL_BUDGET).residuals().limits();
    };
}

choose!(
    "Lean" => Lean,
    "OnePlusOneEs" => OnePlusOneEs,
    "RandomPursuit" => RandomPursuit,
    "FixedMetric" => FixedMetric,
    "VariableMetric" => VariableMetric
);

type Tuner = Optimizer<f32, N, Method, R, L>;

fn experiment(x: &[f32; N]) -> (f32, [f32; R], [f32; L]) {
    (if R == 0 { total(x) } else { 0.0 }, from_fn(|i| term(x, i)), from_fn(|i| disc(x, i)))
}

fn tune(tuner: &mut Tuner, meter: &mut Meter) -> usize {
    assert!(tuner.reset(black_box(&CONFIG)).is_ok());
    let mut point = *tuner.ask().point();
    while !tuner.status().is_done() && tuner.solution().value().is_none_or(|value| value > TARGET) {
        let (cost, residuals, limits) = black_box(experiment(&point));
        meter.start();
        tuner.tell_readings(cost, &residuals, &limits);
        point = black_box(*tuner.ask().point());
        meter.stop();
    }
    size_of::<Tuner>()
}

/// The configuration is opaque, so that the code for bounds and for every policy is counted.
fn make_each_call(tuner: &mut Tuner) {
    if tuner.reset(black_box(&CONFIG)).is_err() {
        return;
    }
    loop {
        black_box(tuner.ask());
        let (cost, residuals, limits) =
            (black_box(0.0), black_box(&[0.0; R]), black_box(&[0.0; L]));
        if tuner.tell_readings(cost, residuals, limits).is_done() {
            break;
        }
    }
    black_box(tuner.solution());
    if cfg!(feature = "snapshots") {
        static mut BYTES: [u8; Tuner::SNAPSHOT_SIZE] = [0; Tuner::SNAPSHOT_SIZE];
        let bytes = &raw mut BYTES;
        let restore =
            if cfg!(feature = "old-snapshots") { Tuner::restore } else { Tuner::restore_current };
        // SAFETY: this runs once, and each reference ends before the next is made.
        unsafe {
            black_box(tuner.save(black_box(&mut *bytes)).is_ok());
            black_box(restore(tuner, black_box(&*bytes)).is_ok());
        }
    }
}

board::program!({
    static mut TUNER: Tuner = Tuner::empty();
    let tuner = &raw mut TUNER;
    // SAFETY: this runs once, so it makes the only reference.
    let tuner = unsafe { &mut *tuner };
    if cfg!(feature = "meter") {
        Meter::report(|meter| tune(tuner, meter));
    } else {
        make_each_call(tuner);
    }
});
