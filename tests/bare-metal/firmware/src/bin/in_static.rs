//! Keeps each method in a `static`, and reports the stack that each call needs.
#![no_std]
#![no_main]

use core::fmt::Write;
use core::hint::black_box;

use board::{Console, stack};
use static_cell::ConstStaticCell;
use vmrp::method::{self, Method};
use vmrp::{Config, Optimizer, Param, Stall};

const N: usize = board::parameters!();
const CONFIG: Config<f32, N> =
    Config::new([Param::new(0.0).step(0.5).bounds(-4.0, 4.0); N]).on_stall(Stall::Restart);
const EVALUATIONS: usize = 60 * N;
/// Enough to fill the default method's memory. Each takes millions of instructions.
const SLOW_EVALUATIONS: usize = 4 * N;

fn bowl(point: &[f32; N]) -> f32 {
    point.iter().zip(1_u8..).map(|(x, weight)| f32::from(weight) * (x - 1.0) * (x - 1.0)).sum()
}

fn measure<M: Method>(
    name: &str,
    evaluations: usize,
    optimizer: &mut Optimizer<f32, N, M>,
    config: &Config<f32, N, M>,
    snapshot: &mut [u8],
) {
    let gauge = |call: &str, work: &mut dyn FnMut()| {
        assert!(write!(Console, "{name}.").is_ok());
        board::report(call, stack::peak(work) as u64);
    };
    gauge("new", &mut || assert!(black_box(Optimizer::new(*black_box(config))).is_ok()));
    gauge("reset", &mut || assert!(optimizer.reset(black_box(config)).is_ok()));
    gauge("tell", &mut || {
        for _ in 0..evaluations {
            optimizer.tell(bowl(optimizer.ask().point()));
        }
    });
    gauge("save", &mut || assert!(optimizer.save(snapshot).is_ok()));
    let query = optimizer.ask();
    assert!(optimizer.reset(config).is_ok());
    gauge("restore", &mut || assert!(optimizer.restore(snapshot).is_ok()));
    assert!(optimizer.ask() == query);
    assert!(bowl(optimizer.solution().point()) < 0.1 * bowl(&[0.0; N]));
}

macro_rules! measure {
    ($evaluations:expr; $($method:ident),*) => {{$({
        type Tuner = Optimizer<f32, N, method::$method>;
        static TUNER: ConstStaticCell<Tuner> = ConstStaticCell::new(Tuner::empty());
        static SNAPSHOT: ConstStaticCell<[u8; Tuner::SNAPSHOT_SIZE]> =
            ConstStaticCell::new([0; Tuner::SNAPSHOT_SIZE]);
        measure(stringify!($method), $evaluations, TUNER.take(), &const { CONFIG.method() }, SNAPSHOT.take());
    })*}};
}

board::program!({
    measure!(SLOW_EVALUATIONS; Adaptive);
    measure!(EVALUATIONS; Lean, OnePlusOneEs, RandomPursuit, FixedMetric, VariableMetric);
});
