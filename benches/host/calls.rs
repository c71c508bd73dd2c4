//! The time of each public call, midway through a noisy run in `f32`. Calls that only read a field
//! are left out.

use std::hint::black_box;
use std::time::Instant;

use kit::dice::Dice;
use kit::table::Table;
use vmrp::method::{Adaptive, Lean, LearningMethod};
use vmrp::{Config, Duel, Optimizer, Param, SnapshotInfo, Winner};

const ATTEMPTS: usize = 9;
const PARAM: Param<f32> = Param::new(1.0).bounds(0.0, 10.0);

/// Each call's name, and its time in microseconds.
type Times = Vec<(&'static str, f64)>;

/// Times each expression on a copy of `$state`, which it knows as `$run`. The fastest counts.
macro_rules! times {
    ($run:ident = $state:expr; $($name:literal: $call:expr,)*) => {
        vec![$(($name, fastest(&$state, |$run| _ = black_box($call)))),*]
    };
}

fn fastest<S: Clone>(state: &S, mut call: impl FnMut(&mut S)) -> f64 {
    let attempt = |_| {
        let (mut copy, start) = (state.clone(), Instant::now());
        call(black_box(&mut copy));
        1e6 * start.elapsed().as_secs_f64()
    };
    (0..ATTEMPTS).map(attempt).fold(f64::INFINITY, f64::min)
}

fn measure(point: &[f32], dice: &mut Dice) -> f32 {
    let terms = point.iter().zip(1u8..).map(|(x, weight)| f32::from(weight) * (x - 3.0).powi(2));
    terms.sum::<f32>() + dice.within(0.0, 0.01) as f32
}

fn midway<const N: usize, M: LearningMethod>(config: Config<f32, N, M>) -> Optimizer<f32, N, M> {
    let (mut run, mut dice) = (Optimizer::new(config).unwrap(), Dice::new(0));
    for _ in 0..8 * N + 20 {
        assert!(!run.tell(measure(run.ask().point(), &mut dice)).is_done());
    }
    run
}

fn shared_calls<const N: usize, M: LearningMethod>() -> Times {
    let config_of = |param| Config::new([param; N]).method::<M>().budget(10_000);
    let (config, wider) = (config_of(PARAM), config_of(PARAM.bounds(0.0, 20.0)));
    let state = midway(config);
    let (query, metric) = (state.ask(), state.metric().unwrap());
    let value = measure(query.point(), &mut Dice::new(1));
    let mut buffer = vec![0; Optimizer::<f32, N, M>::SNAPSHOT_SIZE];
    let length = state.save(&mut buffer).unwrap();
    let saved = buffer[..length].to_vec();
    times! { run = state;
        "reset": run.reset(&config).unwrap(),
        "ask": run.ask(),
        "tell": run.tell(value),
        "tell_for": run.tell_for(query.id(), value).unwrap(),
        "tell_at": run.tell_at(query.point(), value).unwrap(),
        "open_queries": run.open_queries().last(),
        "status": run.status(),
        "solution": run.solution(),
        "best_sample": run.best_sample(),
        "noise": run.noise(),
        "report": run.report(),
        "report, as text": run.report().to_string(),
        "metric": run.metric(),
        "sensitivity": run.sensitivity(),
        "set_metric": run.set_metric(&metric).unwrap(),
        "set_learning": run.set_learning(false),
        "reconfigure": run.reconfigure(&wider).unwrap(),
        "plant_changed": run.plant_changed(),
        "save": run.save(&mut buffer).unwrap(),
        "SnapshotInfo::of": SnapshotInfo::of(black_box(&saved)).map(|_| run.status()).unwrap(),
        "restore": run.restore(&saved).unwrap(),
        "restore_current": run.restore_current(&saved).unwrap(),
        "carry_over": run.carry_over(&saved).unwrap(),
    }
}

fn adaptive<const N: usize>() -> Times {
    let state = midway(Config::new([PARAM; N]).budget(10_000));
    let query = state.ask();
    let own_calls = times! { run = state;
        "ask_another": run.ask_another(),
        "withdraw": run.withdraw(query.id()).unwrap(),
        "next_unit": run.next_unit(),
        "predict": run.predict(query.point()),
        "remaining_gain": run.remaining_gain(),
        "uncertainty": run.uncertainty(),
    };
    [shared_calls::<N, Adaptive>(), own_calls].concat()
}

fn duel<const N: usize>() -> Times {
    let config = Config::new([PARAM; N]);
    let (mut state, mut dice) = (Duel::new(config).unwrap(), Dice::new(0));
    for _ in 0..8 * N {
        let pair = state.ask();
        let first_wins = measure(pair.first(), &mut dice) < measure(pair.second(), &mut dice);
        assert!(!state.tell(if first_wins { Winner::First } else { Winner::Second }).is_done());
    }
    let mut buffer = vec![0; Duel::<f32, N>::SNAPSHOT_SIZE];
    let length = state.save(&mut buffer).unwrap();
    let (saved, id) = (buffer[..length].to_vec(), state.ask().id());
    times! { run = state;
        "reset": run.reset(&config).unwrap(),
        "ask": run.ask(),
        "tell": run.tell(Winner::First),
        "tell_for": run.tell_for(id, Winner::First).unwrap(),
        "status": run.status(),
        "solution": run.solution(),
        "save": run.save(&mut buffer).unwrap(),
        "restore": run.restore(&saved).unwrap(),
    }
}

fn print(method: &str, sizes: [Times; 3]) {
    let row = |i: usize| (sizes[0][i].0.to_owned(), sizes.iter().map(|times| times[i].1).collect());
    let (title, rows) = (format!("{method}, µs at N ="), (0..sizes[0].len()).map(row).collect());
    Table { title, columns: ["2", "8", "32"].map(String::from).into(), rows }.print(true);
}

fn main() {
    print("Adaptive", [adaptive::<2>(), adaptive::<8>(), adaptive::<32>()]);
    print(
        "Lean",
        [shared_calls::<2, Lean>, shared_calls::<8, Lean>, shared_calls::<32, Lean>]
            .map(|times| times()),
    );
    print("Duel", [duel::<2>(), duel::<8>(), duel::<32>()]);
}
