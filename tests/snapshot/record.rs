//! A frozen snapshot, and beside it what the release that wrote it reported.

use std::fs;
use std::path::{Path, PathBuf};

use crate::job::N;
use crate::kind::Kind;
use crate::run::{Run, VERSION};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshot/fixtures");
/// A later release may compute the metric from the same fields with other roundings.
const METRIC_TOLERANCE: f64 = 1e-4;
/// The parameter on a log scale.
const LOGARITHMIC: usize = 2;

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
        let (mut now, mut then) = (run.results(), self.recorded().0);
        if run.status().is_done() {
            // Its query is the solution, under an id that takes no reply.
            _ = (now.remove(2), then.remove(2));
        }
        assert_eq!(now, then);
        self.assert_metric_held_by(run);
    }

    #[track_caller]
    pub fn assert_metric_held_by(&self, run: &Run) {
        let (bytes, now, mut then) = (self.bytes(), run.metric_entries(), self.recorded().1);
        // Formats 1 and 2 reported a log scale as at the search's centre, and not at the solution.
        if bytes[VERSION] < 3 && !now.is_empty() {
            let ratio = (now[LOGARITHMIC * (N + 1)] / then[LOGARITHMIC * (N + 1)]).sqrt();
            assert!((0.8..1.25).contains(&ratio), "{now:?}, not {then:?}");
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
        let entries: Vec<_> =
            of.metric_entries().iter().map(|entry| format!(" {entry:e}")).collect();
        let text = format!("{}\nmetric{}\n", of.results().join("\n"), entries.concat());
        fs::write(self.0.with_extension("bin"), of.save()).unwrap();
        fs::write(self.0.with_extension("txt"), text).unwrap();
    }
}
