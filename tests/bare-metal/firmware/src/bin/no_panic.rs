//! Calls the whole library with arguments and state that the compiler cannot see. The panic handler
//! needs a symbol that does not exist, so this links only if no path leads to a panic.
#![no_std]
#![no_main]

use core::hint::black_box;

use vmrp::method::{Adaptive, FixedMetric, LearningMethod, Method, MetricMethod, VariableMetric};
use vmrp::{Config, Optimizer, Param, QueryId, Stall};
use workloads::{Number, Visitor};

const N: usize = board::parameters!();

unsafe extern "C" {
    safe fn a_path_to_a_panic_remains() -> !;
}

fn any<T: Number>() -> T {
    black_box(T::from(1.0))
}

/// Lets `call` work on an optimizer in any state, and keeps its result.
fn on_any<T: Number, M: Method, R>(call: impl FnOnce(&mut Optimizer<T, N, M>) -> R) {
    black_box(call(black_box(&mut Optimizer::empty())));
}

fn any_config<T: Number, M: Method>() -> Config<T, N, M> {
    let param = Param::new(any()).step(any()).bounds(any(), any()).log_scale();
    let config = Config::new([param.resolution(any()).max_move(any()); N]).method();
    let config = config.seed(black_box(0)).budget(black_box(0)).target(any()).noise(any());
    black_box(config.maximize().on_stall(black_box(Stall::Stop)))
}

struct CommonCalls;

impl Visitor for CommonCalls {
    fn visit<T: Number, M: Method>(&mut self) {
        black_box(Optimizer::<T, N, M>::new(any_config()).ok());
        on_any::<T, M, _>(|optimizer| optimizer.reset(&any_config()));
        on_any::<T, M, _>(|optimizer| optimizer.clone());
        on_any::<T, M, _>(|optimizer| optimizer.ask());
        on_any::<T, M, _>(|optimizer| optimizer.tell(any()));
        on_any::<T, M, _>(|optimizer| optimizer.tell_for(QueryId::from_bits(black_box(0)), any()));
        on_any::<T, M, _>(|optimizer| optimizer.run(|_| any()));
        on_any::<T, M, _>(|optimizer| optimizer.set_budget(black_box(0)));
        on_any::<T, M, _>(|optimizer| (optimizer.status(), optimizer.noise()));
        on_any::<T, M, _>(|optimizer| (optimizer.solution(), optimizer.best_sample()));
        on_any::<T, M, _>(|optimizer| (optimizer.evaluations(), optimizer.failures()));
        on_any::<T, M, _>(|optimizer| optimizer.restarts());
        on_any::<T, M, _>(|optimizer| optimizer.save(black_box(&mut [][..])));
        on_any::<T, M, _>(|optimizer| optimizer.restore(black_box(&[][..])));
    }
}

fn metric_calls<T: Number>() {
    fn give<T: Number, M: MetricMethod>() {
        on_any::<T, M, _>(|optimizer| optimizer.set_metric(black_box(&[[any(); N]; N])));
    }
    fn learn<T: Number, M: LearningMethod>() {
        give::<T, M>();
        on_any::<T, M, _>(|optimizer| (optimizer.metric(), optimizer.sensitivity()));
        on_any::<T, M, _>(|optimizer| optimizer.set_learning(black_box(true)));
    }
    give::<T, FixedMetric>();
    learn::<T, Adaptive>();
    learn::<T, VariableMetric>();
    on_any::<T, VariableMetric, _>(|optimizer| optimizer.hessian());
}

board::program!(
    {
        workloads::visit_all(&mut CommonCalls);
        metric_calls::<f32>();
        metric_calls::<f64>();
    },
    on_panic: a_path_to_a_panic_remains()
);
