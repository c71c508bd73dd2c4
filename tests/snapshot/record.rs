//! A frozen snapshot, and beside it what the release that wrote it reported.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::job::{Tuner, save};
use crate::kind::{Kind, Real};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshot/fixtures");
/// A later release may compute the metric from the same fields with other roundings.
const METRIC_TOLERANCE: f64 = 1e-4;

/// The path of both files, less the extension.
pub struct Record(PathBuf);

impl Record {
    pub fn new(directory: &str, name: &str) -> Self {
        println!("  {directory}/{name}");
        Self(Path::new(ROOT).join(directory).join(name))
    }

    pub fn bytes(&self) -> Vec<u8> {
        fs::read(self.0.with_extension("bin")).unwrap()
    }

    pub fn open<T: Real, M: Kind, const R: usize, const L: usize>(
        &self,
        mut optimizer: Tuner<T, M, R, L>,
    ) -> Tuner<T, M, R, L> {
        // Firmware reads as many bytes from flash as the release that it runs asks for.
        let mut bytes = self.bytes();
        bytes.resize(Tuner::<T, M, R, L>::SNAPSHOT_SIZE, 0xFF);
        optimizer.restore(&bytes).unwrap();
        optimizer
    }

    #[track_caller]
    pub fn assert_held_by<T: Real, M: Kind, const R: usize, const L: usize>(
        &self,
        optimizer: &Tuner<T, M, R, L>,
    ) {
        let (lines, entries) = self.recorded();
        assert_eq!(report(optimizer), lines);
        assert_same_metric(&metric(optimizer), &entries);
    }

    /// The `report` and the `metric`.
    pub fn recorded(&self) -> (Vec<String>, Vec<f64>) {
        let text = fs::read_to_string(self.0.with_extension("txt")).unwrap();
        let (lines, entries) = text.split_once("\nmetric").unwrap();
        let entries = entries.split_whitespace().map(|entry| entry.parse().unwrap());
        (lines.lines().map(String::from).collect(), entries.collect())
    }

    pub fn write<T: Real, M: Kind, const R: usize, const L: usize>(&self, of: &Tuner<T, M, R, L>) {
        fs::create_dir_all(self.0.parent().unwrap()).unwrap();
        let create = |extension| {
            File::create_new(self.0.with_extension(extension)).expect("fixtures are frozen")
        };
        create("bin").write_all(&save(of)).unwrap();
        let entries: Vec<_> = metric(of).iter().map(|entry| format!(" {entry:e}")).collect();
        writeln!(create("txt"), "{}\nmetric{}", report(of).join("\n"), entries.concat()).unwrap();
    }
}

/// What is kept exactly.
pub fn report<T: Real, M: Kind, const R: usize, const L: usize>(
    of: &Tuner<T, M, R, L>,
) -> Vec<String> {
    let (query, solution, best) = (of.ask(), of.solution(), of.best_sample());
    let mut lines = vec![
        format!("evaluations {}, failures {}", of.evaluations(), of.failures()),
        format!("restarts {}, done {}", of.restarts(), of.status().is_done()),
        format!("query {} at {:?}", query.id().to_bits(), query.point()),
        format!("solution {:?} at {:?}", solution.value(), solution.point()),
        format!("best sample {:?} at {:?}", best.value(), best.point()),
    ];
    if R + L > 0 {
        lines.push(format!("residuals {:?}, limits {:?}", of.residuals(), of.limits()));
    }
    lines
}

/// Row by row; empty for a method that learns none.
pub fn metric<T: Real, M: Kind, const R: usize, const L: usize>(
    of: &Tuner<T, M, R, L>,
) -> Vec<f64> {
    M::learned_metric(of).into_iter().flatten().flatten().map(T::into).collect()
}

#[track_caller]
pub fn assert_same_metric(now: &[f64], then: &[f64]) {
    let size = then.iter().copied().fold(0.0, f64::max);
    let is_near = |(now, then): (&f64, &f64)| (now - then).abs() <= size * METRIC_TOLERANCE;
    assert!(now.len() == then.len() && now.iter().zip(then).all(is_near), "{now:?}, not {then:?}");
}
