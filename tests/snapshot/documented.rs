//! A program written from `docs/snapshot-format.md` alone can read a snapshot.

use vmrp::method::{Adaptive, VariableMetric};

use crate::job::{N, restored, save, under_way};
use crate::kind::Real;
use crate::layout::Layout;
use crate::seal::{CHECKSUM_SIZE, seal};

/// Of the last parameter, which is linear and unbounded, with a step of 1.
const LAST_COORDINATE: usize = N - 2;

fn widen<T: Real>(point: &[T]) -> Vec<f64> {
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
        assert_eq!(layout.floats(&bytes, "units")[2..], [2.0, 1.0, 0.0]);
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
