//! Calls the whole library with arguments and state that the compiler cannot see. The panic handler
//! needs a symbol that does not exist, so this links only if no path leads to a panic.
#![no_std]
#![no_main]

use core::hint::black_box;

use vmrp::method::{
    Adaptive, FixedMetric, Lean, LearningMethod, Method, MetricMethod, OnePlusOneEs, RandomPursuit,
    VariableMetric,
};
use vmrp::{Config, Duel, Optimizer, Param, QueryId, SnapshotInfo, Stall, Winner};
use workloads::{LIMITS, Number, RESIDUALS, Takes, Visitor};

const N: usize = board::parameters!();

unsafe extern "C" {
    safe fn a_path_to_a_panic_remains() -> !;
}

fn any<T: Number>() -> T {
    black_box(T::from(1.0))
}

fn any_array<T: Number, const K: usize>() -> [T; K] {
    black_box([any(); K])
}

fn any_id() -> QueryId {
    QueryId::from_bits(black_box(0))
}

fn any_config<T: Number, M: Takes<R, L>, const R: usize, const L: usize>() -> Config<T, N, M, R, L>
{
    // The two kinds of parameter link different code.
    let plain = Param::new(any()).step(any()).bounds(any(), any());
    let [param, _] = black_box([plain, plain.log_scale().resolution(any()).max_move(any())]);
    let config = M::declare(Config::new([param; N]));
    let config = config.seed(black_box(0)).budget(black_box(0)).target(any()).noise(any());
    black_box(config.maximize().on_stall(black_box(Stall::Stop)))
}

/// Makes each call on an optimizer in any state, and keeps its result.
macro_rules! on_any {
    ($optimizer:ty: $($call:ident($($argument:expr),*));* $(;)?) => {
        let mut optimizer = <$optimizer>::empty();
        $(let _ = black_box(&black_box(&mut optimizer).$call($($argument),*));)*
    };
}

struct CommonCalls;

impl Visitor for CommonCalls {
    fn visit<T: Number, M: Takes<R, L>, const R: usize, const L: usize>(&mut self) {
        black_box(Optimizer::<T, N, M, R, L>::new(any_config()).ok());
        on_any!(Optimizer<T, N, M, R, L>:
            reset(&any_config());
            reconfigure(&any_config());
            clone();
            ask();
            tell_readings(any(), &any_array(), &any_array());
            tell_readings_for(any_id(), any(), &any_array(), &any_array());
            tell_readings_at(&any_array(), any(), &any_array(), &any_array());
            plant_changed();
            set_budget(black_box(0));
            status();
            noise();
            solution();
            best_sample();
            residuals();
            limits();
            prices();
            evaluations();
            failures();
            restarts();
            save(black_box(&mut [][..]));
            restore(black_box(&[][..]));
            restore_current(black_box(&[][..]));
            carry_over(black_box(&[][..]));
        );
        let solution = black_box(Optimizer::<T, N, M, R, L>::empty().solution());
        black_box((solution.point(), solution.value(), solution.std_error()));
        let optimizer = Optimizer::<T, N, M, R, L>::empty();
        let (query, report) = (black_box(&optimizer).ask(), black_box(&optimizer).report());
        black_box((query.id(), query.point(), query.purpose()));
        black_box(&report).findings().for_each(|finding| _ = black_box(finding));
        black_box(black_box(&report).start());
        black_box(&optimizer).open_queries().for_each(|query| _ = black_box(query));
    }
}

fn one_number<T: Number, M: Method>() {
    on_any!(Optimizer<T, N, M>:
        tell(any());
        tell_for(any_id(), any());
        tell_at(&any_array(), any());
        run(|_| any());
    );
}

fn give_metric<T: Number, M: MetricMethod, const L: usize>() {
    on_any!(Optimizer<T, N, M, 0, L>: set_metric(&black_box([any_array(); N])));
}

fn steer_metric<T: Number, M: LearningMethod, const L: usize>() {
    give_metric::<T, M, L>();
    on_any!(Optimizer<T, N, M, 0, L>: set_learning(black_box(true)));
}

fn calls_of_the_model<T: Number, const K: usize, const R: usize, const L: usize>() {
    let config: Config<T, N, Adaptive<K>, R, L> = any_config();
    on_any!(Optimizer<T, N, Adaptive<K>, R, L>:
        reset(&config.tolerance(any()).used_readings(black_box(0), black_box(0)));
        ask_another();
        withdraw(any_id());
        next_unit();
        remaining_gain();
        predict(&any_array());
        metric();
        sensitivity();
        uncertainty();
    );
}

fn calls_of_lean<T: Number>() {
    one_number::<T, Lean>();
    steer_metric::<T, Lean, 0>();
    on_any!(Optimizer<T, N, Lean>: metric(); sensitivity());
}

fn calls_of_the_published<T: Number>() {
    one_number::<T, OnePlusOneEs>();
    one_number::<T, RandomPursuit>();
    one_number::<T, FixedMetric>();
    one_number::<T, VariableMetric>();
    give_metric::<T, FixedMetric, 0>();
    steer_metric::<T, VariableMetric, 0>();
    on_any!(Optimizer<T, N, VariableMetric>: metric(); sensitivity(); hessian());
}

fn calls_of_a_duel<T: Number>() {
    black_box(Duel::<T, N>::new(any_config()).ok());
    on_any!(Duel<T, N>:
        reset(&any_config());
        clone();
        ask();
        tell(black_box(Winner::First));
        tell_for(any_id(), black_box(Winner::First));
        set_budget(black_box(0));
        status();
        solution();
        choices();
        save(black_box(&mut [][..]));
        restore(black_box(&[][..]));
    );
}

fn usual_types() {
    black_box(SnapshotInfo::of(black_box(&[])).ok());
    workloads::visit_all(&mut CommonCalls);
    one_number::<f32, Adaptive>();
    steer_metric::<f32, Adaptive, 0>();
    calls_of_the_model::<f32, 3, 0, 0>();
    calls_of_the_model::<f64, 1, RESIDUALS, LIMITS>();
    calls_of_lean::<f32>();
    calls_of_lean::<f64>();
    calls_of_the_published::<f32>();
    calls_of_a_duel::<f32>();
}

#[cfg(feature = "further-types")]
fn further_types() {
    CommonCalls.visit::<f64, Adaptive, 0, 0>();
    CommonCalls.visit::<f32, Adaptive<7>, RESIDUALS, 0>();
    CommonCalls.visit::<f32, Adaptive, 0, LIMITS>();
    CommonCalls.visit::<f64, OnePlusOneEs, 0, 0>();
    CommonCalls.visit::<f64, RandomPursuit, 0, 0>();
    CommonCalls.visit::<f64, FixedMetric, 0, 0>();
    one_number::<f64, Adaptive>();
    steer_metric::<f64, Adaptive, 0>();
    steer_metric::<f32, Adaptive, LIMITS>();
    calls_of_the_model::<f64, 3, 0, 0>();
    calls_of_the_model::<f32, 7, RESIDUALS, 0>();
    calls_of_the_model::<f32, 3, 0, LIMITS>();
    calls_of_the_published::<f64>();
    calls_of_a_duel::<f64>();
}

board::program!(
    {
        usual_types();
        #[cfg(feature = "further-types")]
        further_types();
    },
    on_panic: a_path_to_a_panic_remains()
);
