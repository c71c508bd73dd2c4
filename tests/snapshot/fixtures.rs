//! Every release opens the snapshots of all earlier ones.
//!
//! `fixtures/VERSION.REVISION/` has a snapshot of each kind, and beside it what the release that
//! wrote it reported. Later queries are not compared: a release may begin the round again.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::job::{Tuner, cost, evaluate, restored, save, under_way};
use crate::kind::{self, Kind, Real};
use crate::layout::Layout;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshot/fixtures");
/// A later release may compute the metric from the same fields with other roundings.
const METRIC_TOLERANCE: f64 = 1e-4;

/// The directory of the format that this release writes.
fn current<T: Real, M: Kind>() -> PathBuf {
    let (layout, bytes) = (Layout::of::<T, M>(), save(&under_way::<T, M>()));
    let [version, revision] = ["version", "revision"].map(|name| layout.number(&bytes, name));
    Path::new(ROOT).join(format!("{version}.{revision}"))
}

fn file<T, M: Kind>(directory: &Path, extension: &str) -> PathBuf {
    directory.join(kind::name::<T, M>()).with_extension(extension)
}

/// What is kept exactly.
fn report<T: Real, M: Kind>(of: &Tuner<T, M>) -> String {
    let (query, solution, best) = (of.ask(), of.solution(), of.best_sample());
    [
        format!("evaluations {}, failures {}", of.evaluations(), of.failures()),
        format!("restarts {}, done {}", of.restarts(), of.status().is_done()),
        format!("query {} at {:?}", query.id().to_bits(), query.point()),
        format!("solution {:?} at {:?}", solution.value(), solution.point()),
        format!("best sample {:?} at {:?}", best.value(), best.point()),
    ]
    .join("\n")
}

/// Row by row; empty for a method that learns none.
fn metric<T: Real, M: Kind>(of: &Tuner<T, M>) -> Vec<f64> {
    M::learned_metric(of).into_iter().flatten().flatten().map(T::into).collect()
}

fn open<T: Real, M: Kind>(directory: &Path) {
    println!("  {}", directory.display());
    // Firmware reads as many bytes from flash as the release that it runs asks for.
    let mut bytes = fs::read(file::<T, M>(directory, "bin")).unwrap();
    bytes.resize(Tuner::<T, M>::SNAPSHOT_SIZE, 0xFF);
    let mut optimizer = restored::<T, M>(&bytes);

    let recorded = fs::read_to_string(file::<T, M>(directory, "txt")).unwrap();
    let (exact, entries) = recorded.split_once("\nmetric").unwrap();
    assert_eq!(report(&optimizer), exact);
    let then: Vec<f64> = entries.split_whitespace().map(|entry| entry.parse().unwrap()).collect();
    let (now, size) = (metric(&optimizer), then.iter().copied().fold(0.0, f64::max));
    let is_near = |(now, then): (&f64, &f64)| (now - then).abs() <= size * METRIC_TOLERANCE;
    assert!(now.len() == then.len() && now.iter().zip(&then).all(is_near), "{now:?}, not {then:?}");

    evaluate(&mut optimizer, 3000);
    assert!(cost(optimizer.solution().point()) < 1e-4, "{:?}", optimizer.solution());
}

for_every_kind!(
    fn all_open_with_what_they_held_and_go_on_to_the_optimum<T, M>() {
        assert!(current::<T, M>().exists(), "add fixtures, as docs/snapshot-format.md says");
        for directory in fs::read_dir(ROOT).unwrap() {
            open::<T, M>(&directory.unwrap().path());
        }
    }

    #[ignore = "adds the fixtures of a new format"]
    fn write<T, M>() {
        let (directory, optimizer) = (current::<T, M>(), under_way::<T, M>());
        fs::create_dir_all(&directory).unwrap();
        let create = |extension| {
            File::create_new(file::<T, M>(&directory, extension)).expect("fixtures are frozen")
        };
        create("bin").write_all(&save(&optimizer)).unwrap();
        let entries: Vec<_> =
            metric(&optimizer).iter().map(|entry| format!(" {entry:e}")).collect();
        writeln!(create("txt"), "{}\nmetric{}", report(&optimizer), entries.concat()).unwrap();
    }
);
