//! A program written from `docs/snapshot-format.md` alone can read a snapshot.

use vmrp::Stall;

use crate::job::{N, PLAIN, Setup, UNCAPPED};
use crate::kind::{ADAPTIVE_F64, LEAN_F64, VARIABLE_F64, WITH_BOTH, all, each, scalars};
use crate::layout::Layout;
use crate::seal::seal;

/// Of the last parameter, which is linear and unbounded, with a step of 1.
const LAST_COORDINATE: usize = N - 2;
const METHODS: [&str; 6] =
    ["Adaptive", "OnePlusOneEs", "RandomPursuit", "FixedMetric", "VariableMetric", "Lean"];

#[test]
fn the_header_and_checksum() {
    for kind in all() {
        let layout = Layout::of(&kind.under_way());
        assert_eq!(layout.bytes[layout.range("magic")], *b"VMRP");
        assert_eq!(METHODS[layout.number("method") as usize], kind.method);
        let names = ["length", "width", "parameters", "residuals", "limits", "depth"];
        let ([residuals, limits], memory) =
            (kind.readings, 3 * usize::from(kind.method == "Adaptive"));
        assert_eq!(
            names.map(|name| layout.number(name) as usize),
            [layout.bytes.len(), kind.width, N, residuals, limits, memory]
        );
        let mut resealed = layout.bytes.clone();
        seal(&mut resealed);
        assert_eq!(resealed, layout.bytes);
    }
}

#[test]
fn the_results_and_counters() {
    for run in all().map(|kind| kind.under_way()) {
        let (layout, [residuals, limits, prices]) = (Layout::of(&run), run.readings());
        assert_eq!((layout.floats("target"), layout.number("budget")), (vec![-1.0], 100_000));
        assert_eq!(
            ["evaluations", "failures", "restarts"].map(|n| layout.number(n)),
            run.counters()
        );
        for (name, result) in [("best", run.best_sample()), ("answer", run.solution())] {
            assert_eq!(layout.floats(&format!("{name}.point")), result.point);
            assert_eq!(layout.floats(&format!("{name}.value")), result.value.as_slice());
        }
        assert_eq!(layout.floats("answer.residuals"), residuals);
        assert_eq!(layout.floats("answer.limits"), limits);
        assert!(prices.is_empty() || layout.floats("model.prices") == prices);
    }
}

#[test]
fn the_declarations() {
    for layout in all().map(|kind| Layout::of(&kind.under_way())) {
        assert_eq!(layout.numbers("declared.index"), [0, 2, 3, 4, 1]);
        assert_eq!(layout.numbers("declared.log_scale"), [0, 1, 0, 0, 0]);
        let (floats, none) = (|name| layout.floats(&format!("declared.{name}")), f64::INFINITY);
        assert_eq!(floats("start"), [1.0, 5.0, 10.0, 2.0, 0.5]);
        assert_eq!(floats("unit")[2..], [2.0, 1.0, 0.0]);
        assert_eq!([floats("lower")[0], floats("upper")[0]], [0.0, 4.0]);
        assert_eq!(floats("resolution"), [0.0, 0.0, 0.25, 0.0, 0.0]);
        assert_eq!(floats("max_move"), [none, none, 2.0625, none, none]);
        assert!(floats("low").into_iter().map(f64::is_finite).eq([true, true, false, false, true]));
        assert_eq!(floats("high")[1..4], [none; 3]);
    }
}

#[test]
fn the_settings_and_the_last_experiment() {
    let setup =
        Setup { maximize: true, noise: 0.5, stall: Stall::Track, target: Some(1e6), ..PLAIN };
    for mut run in scalars().map(|kind| kind.start(setup)) {
        run.evaluate(9);
        let last = run.ask();
        run.evaluate(1);
        let layout = Layout::of(&run);
        let tags = ["maximize", "status", "on_stall", "has_target", "learning"];
        assert_eq!(tags.map(|name| layout.number(name)), [1, 0, 2, 1, 1]);
        assert_eq!(["noise_hint", "target"].map(|name| layout.floats(name)[0]), [0.5, -1e6]);
        assert_eq!(layout.floats("last_point"), last.point);
        assert_eq!(layout.floats("answer.value"), [-run.solution().value.unwrap()]);
    }
}

#[test]
fn the_open_queries_and_the_memory() {
    let mut run = WITH_BOTH.start(UNCAPPED);
    let start = run.ask().point;
    run.evaluate(6);
    let open = [run.ask(), run.ask_another().unwrap()];
    let layout = Layout::of(&run);
    assert_eq!(layout.numbers("open.id"), open.map(|query| query.id.to_bits()));
    assert_eq!(layout.floats("open.point"), open.map(|query| query.point).concat());
    assert_eq!(layout.floats("memory.spots.point")[..N], start);
    assert_eq!(layout.floats("memory.spots.cost")[0], 2.25);
    assert_eq!(layout.floats("memory.spots.residuals")[..3], [-2.0, 2.0, -1.5]);
    assert_eq!(layout.floats("memory.spots.limits")[..2], [-1.5, -23.0]);
}

#[test]
fn a_fingerprint() {
    for kind in all() {
        let bits = |number| kind.float(number).into_iter().chain([0; 4]).take(8);
        let start_and_step = [0].into_iter().chain(bits(2.0)).chain([1]).chain(bits(1.0));
        let fnv_1a = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
        let expected = start_and_step.fold(2_166_136_261, fnv_1a);
        assert_eq!(Layout::of(&kind.fresh()).numbers("fingerprints")[N - 1], expected.into());
    }
}

#[test]
fn the_lasting_section_ends_where_the_tables_do() {
    for kind in all() {
        let mut bytes = Layout::of(&kind.under_way()).with_work(&[]);
        assert_eq!(kind.fresh().restore(&bytes), Ok(()), "the tables lack a field");
        bytes.pop();
        seal(&mut bytes);
        assert!(kind.fresh().restore(&bytes).is_err(), "the tables have a field too many");
    }
}

#[test]
fn the_metric() {
    for run in each([ADAPTIVE_F64, LEAN_F64]).map(|kind| kind.under_way()) {
        let layout = Layout::of(&run);
        let (factor, bends) = (layout.floats("factor"), layout.floats("model.bends"));
        let bend = |column| bends.get(column).copied().filter(|&bend: &f64| bend > 0.0);
        let square = |column: usize| {
            factor[column * N + LAST_COORDINATE].powi(2) / bend(column).unwrap_or(1.0)
        };
        let entry = (0..N).map(square).sum::<f64>() / layout.floats("curvature")[0];
        assert!((entry / run.metric()[N * N - 1] - 1.0).abs() < 1e-9, "{entry}");
    }
}

#[test]
fn the_published_method_s_hessian() {
    let run = VARIABLE_F64.under_way();
    let mut triangle = Layout::of(&run).floats("estimate.hessian").into_iter();
    let mut hessian = [[0.0; N]; N];
    for (i, j) in (0..N).flat_map(|i| (i..N).map(move |j| (i, j))) {
        hessian[i][j] = triangle.next().unwrap();
        hessian[j][i] = hessian[i][j];
    }
    let free = nalgebra::Matrix4::from_fn(|i, j| hessian[i][j]);
    let entry = free.try_inverse().unwrap()[(LAST_COORDINATE, LAST_COORDINATE)];
    assert!((entry / run.metric()[N * N - 1] - 1.0).abs() < 1e-9, "{entry}");
}
