//! A frozen snapshot, and beside it what the release that wrote it reported.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::centre::{LOGARITHMIC, centre};
use crate::job::N;
use crate::kind::Kind;
use crate::layout::Layout;
use crate::run::Run;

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

    /// Before format 3, `Lean` was part of the default method.
    pub fn of(kind: Kind, directory: &str) -> Self {
        let name = kind.name();
        Self::new(directory, &if directory < "3" { name.replace("Lean", "Adaptive") } else { name })
    }

    pub fn bytes(&self) -> Vec<u8> {
        fs::read(self.0.with_extension("bin")).unwrap()
    }

    #[track_caller]
    pub fn open(&self, run: Run) -> Run {
        // Firmware reads as many bytes from flash as the release that it runs asks for.
        let mut bytes = self.bytes();
        bytes.resize(run.snapshot_size(), 0xFF);
        run.restoring(&bytes)
    }

    #[track_caller]
    pub fn assert_held_by(&self, run: &Run) {
        assert_eq!(run.report(), self.recorded().0);
        self.assert_metric_held_by(run);
    }

    #[track_caller]
    pub fn assert_metric_held_by(&self, run: &Run) {
        let (bytes, now, mut then) = (self.bytes(), run.metric(), self.recorded().1);
        if bytes[Layout::of(run).range("version").start] < 3 {
            let ratio = run.solution().point[LOGARITHMIC] / centre(&bytes, run);
            let scale = |index| if index == LOGARITHMIC { ratio } else { 1.0 };
            then.iter_mut()
                .enumerate()
                .for_each(|(i, entry)| *entry *= scale(i / N) * scale(i % N));
        }
        let size = then.iter().copied().fold(0.0, f64::max);
        let is_near = |(now, then): (&f64, &f64)| (now - then).abs() <= size * METRIC_TOLERANCE;
        assert!(
            now.len() == then.len() && now.iter().zip(&then).all(is_near),
            "{now:?}, not {then:?}"
        );
    }

    /// The report and the metric.
    pub fn recorded(&self) -> (Vec<String>, Vec<f64>) {
        let text = fs::read_to_string(self.0.with_extension("txt")).unwrap();
        let (lines, entries) = text.split_once("\nmetric").unwrap();
        let entries = entries.split_whitespace().map(|entry| entry.parse().unwrap());
        (lines.lines().map(String::from).collect(), entries.collect())
    }

    pub fn write(&self, of: &Run) {
        fs::create_dir_all(self.0.parent().unwrap()).unwrap();
        let create = |extension| {
            File::create_new(self.0.with_extension(extension)).expect("fixtures are frozen")
        };
        create("bin").write_all(&of.save()).unwrap();
        let entries: Vec<_> = of.metric().iter().map(|entry| format!(" {entry:e}")).collect();
        writeln!(create("txt"), "{}\nmetric{}", of.report().join("\n"), entries.concat()).unwrap();
    }
}
