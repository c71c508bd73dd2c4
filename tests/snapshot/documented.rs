//! A program written from `docs/snapshot-format.md` alone can read a snapshot.

use vmrp::Stall;
use vmrp::method::{Adaptive, VariableMetric};

use crate::job::{N, config, evaluate, restored, save, start, under_way};
use crate::kind::Real;
use crate::layout::Layout;
use crate::seal::{CHECKSUM_SIZE, seal};

/// Of the last parameter, which is linear and unbounded, with a step of 1.
const LAST_COORDINATE: usize = N - 2;

pub fn widen<T: Real>(point: &[T]) -> Vec<f64> {
    point.iter().map(|&entry| entry.into()).collect()
}

#[track_caller]
fn assert_near(a: f64, b: f64) {
    assert!((a / b - 1.0).abs() < 1e-9, "{a} is not {b}");
}

for_every_kind!(
    fn the_header_and_checksum<T, M>() {
        let (layout, bytes) = (Layout::of::<T, M>(), save(&under_way::<T, M>()));
        assert_eq!(bytes[layout.range("magic")], *b"VMRP");
        assert_eq!(layout.number(&bytes, "length"), bytes.len() as u64);
        assert_eq!(layout.number(&bytes, "width"), size_of::<T>() as u64);
        assert_eq!(layout.number(&bytes, "method"), M::NUMBER.into());
        assert_eq!(layout.number(&bytes, "parameters"), N as u64);
        let mut resealed = bytes.clone();
        seal(&mut resealed);
        assert_eq!(resealed, bytes);
    }

    fn the_results_and_counters<T, M>() {
        let (layout, optimizer) = (Layout::of::<T, M>(), under_way::<T, M>());
        let (bytes, best) = (save(&optimizer), optimizer.best_sample());
        assert_eq!(layout.floats(&bytes, "target"), [-1.0]);
        assert_eq!(layout.number(&bytes, "budget"), 100_000);
        assert_eq!(layout.number(&bytes, "evaluations"), optimizer.evaluations());
        assert_eq!(layout.number(&bytes, "failures"), optimizer.failures());
        assert_eq!(layout.number(&bytes, "query_id"), optimizer.ask().id().to_bits());
        assert_eq!(layout.floats(&bytes, "query"), widen(optimizer.ask().point()));
        assert_eq!(layout.floats(&bytes, "best_point"), widen(best.point()));
        assert_eq!(layout.floats(&bytes, "best_value"), widen(best.value().as_slice()));
        assert_eq!(layout.number(&bytes, "best_measured"), 1);
    }

    fn the_declarations<T, M>() {
        let (layout, bytes) = (Layout::of::<T, M>(), save(&under_way::<T, M>()));
        let firsts = |name| layout.ranges(name).into_iter().map(|range| bytes[range.start]);
        assert!(firsts("index").eq([0, 2, 3, 4, 1]));
        assert!(firsts("log_scale").eq([0, 1, 0, 0, 0]));
        let (floats, none) = (|name| layout.floats(&bytes, name), f64::INFINITY);
        assert_eq!(floats("start"), [1.0, 5.0, 10.0, 2.0, 0.5]);
        assert_eq!(floats("unit")[2..], [2.0, 1.0, 0.0]);
        assert_eq!([floats("lower")[0], floats("upper")[0]], [0.0, 4.0]);
        assert_eq!(floats("resolution"), [0.0, 0.0, 0.25, 0.0, 0.0]);
        assert_eq!(floats("max_move"), [none, none, 2.0625, none, none]);
        assert!(floats("low").into_iter().map(f64::is_finite).eq([true, true, false, false, true]));
        assert_eq!(floats("high")[1..4], [none; 3]);
    }

    fn the_settings_and_the_last_experiment<T, M>() {
        let config = config().maximize().noise(T::narrow(0.5)).on_stall(Stall::Track);
        let mut optimizer = start::<T, M>(config.target(T::narrow(100.0)));
        evaluate(&mut optimizer, 9);
        let last = optimizer.ask();
        evaluate(&mut optimizer, 1);
        let (layout, bytes) = (Layout::of::<T, M>(), save(&optimizer));
        let tags = ["maximize", "status", "on_stall", "trust", "learning"];
        assert_eq!(tags.map(|name| layout.number(&bytes, name)), [1, 0, 2, 2, 1]);
        assert_eq!(layout.floats(&bytes, "noise_hint"), [0.5]);
        assert_eq!(layout.floats(&bytes, "target"), [-100.0]);
        assert_eq!(layout.floats(&bytes, "last_point"), widen(last.point()));
        let solution = optimizer.solution();
        assert_eq!(layout.floats(&bytes, "answer_point"), widen(solution.point()));
        assert_eq!(layout.floats(&bytes, "answer_value"), [-solution.value().unwrap().into()]);
    }

    fn a_fingerprint<T, M>() {
        let bits = |number| T::narrow(number).to_bytes().into_iter().chain([0; 4]).take(8);
        let start_and_step = [0].into_iter().chain(bits(2.0)).chain([1]).chain(bits(1.0));
        let fnv_1a = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
        let expected = start_and_step.fold(2_166_136_261, fnv_1a).to_le_bytes();
        let fingerprints = Layout::of::<T, M>().range("fingerprints");
        assert!(save(&under_way::<T, M>())[fingerprints].ends_with(&expected));
    }

    fn the_lasting_section_ends_where_the_tables_do<T, M>() {
        let (layout, bytes) = (Layout::of::<T, M>(), save(&under_way::<T, M>()));
        let cut_at = |end: usize| {
            let without_work = [&bytes[..end], &[0; CHECKSUM_SIZE]].concat();
            layout.forge(&without_work, "revision", 0, &[0xFF; 2])
        };
        let mut optimizer = restored::<T, M>(&cut_at(layout.end()));
        assert!(optimizer.restore(&cut_at(layout.end() - 1)).is_err());
    }
);

#[test]
fn the_default_method_s_metric() {
    let (layout, optimizer) = (Layout::of::<f64, Adaptive>(), under_way::<f64, Adaptive>());
    let bytes = save(&optimizer);
    let factor = layout.floats(&bytes, "factor");
    let squared_row: f64 = factor.chunks(N).map(|column| column[LAST_COORDINATE].powi(2)).sum();
    let curvature = layout.floats(&bytes, "curvature")[0];
    assert_near(squared_row / curvature, optimizer.metric().unwrap()[N - 1][N - 1]);
}

#[test]
fn the_published_method_s_hessian() {
    let optimizer = under_way::<f64, VariableMetric>();
    let triangle = Layout::of::<f64, VariableMetric>().floats(&save(&optimizer), "hessian");
    let diagonal: usize = (0..LAST_COORDINATE).map(|row| N - row).sum();
    assert_near(triangle[diagonal], optimizer.hessian().unwrap()[N - 1][N - 1]);
}
