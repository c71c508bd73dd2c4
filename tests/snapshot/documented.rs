//! A program written from `docs/snapshot-format.md` alone can read a snapshot.

use std::collections::HashMap;

use kit::seal::{CHECKSUM_SIZE, seal};

use crate::job::N;
use crate::kind::all;
use crate::run::REVISION;

const PAGE: &str = include_str!("../../docs/snapshot-format.md");

/// The bytes that are left, and the numbers so far by their paths, such as `best.value`.
struct Reading<'a>(&'a [u8], HashMap<String, Vec<f64>>);

impl Reading<'_> {
    fn table(&mut self, heading: &str, path: &str) {
        let section = PAGE.split_once(&format!("# {heading}\n")).unwrap_or_default().1;
        let lines = section.lines().take_while(|line| !line.starts_with('#'));
        for row in lines.filter(|line| line.starts_with("| `")) {
            let cells: Vec<_> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
            let (counts, entry) = cells[2].rsplit_once(" × ").unwrap_or(("1", cells[2]));
            let name = format!("{path}{}", cells[1]);
            let count: usize = counts.split(" × ").map(|count| self.count(count)).product();
            (0..count).filter(|_| name != "best.residuals").for_each(|_| self.entry(&name, entry));
        }
    }

    fn count(&self, count: &str) -> usize {
        let field = |name: &str| self.1[name][0] as usize;
        match count.trim_matches('`') {
            "N" => field("parameters"),
            "n" => self.1["declared.step"].iter().filter(|&&step| step > 0.0).count(),
            "r" => field("residuals"),
            "l" => field("limits"),
            other => other.parse().unwrap_or_else(|_| field(other)),
        }
    }

    fn entry(&mut self, name: &str, entry: &str) {
        let size = match entry {
            "bool" => 1,
            "float" => self.count("width"),
            "u8" | "u16" | "u32" | "u64" => entry[1..].parse::<usize>().unwrap() / 8,
            table => return self.table(table, &format!("{name}.")),
        };
        let bytes = self.0.split_off(..size).unwrap();
        let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        self.1.entry(name.into()).or_default().push(match (entry, size) {
            ("float", 4) => f32::from_bits(bits as u32).into(),
            ("float", _) => f64::from_bits(bits),
            _ => bits as f64,
        });
    }
}

#[test]
fn the_tables_give_the_results_and_all_that_lasts() {
    for run in all().map(|kind| kind.under_way()) {
        let (bytes, solution) = (run.save(), run.solution());
        let mut reading = Reading(&bytes, HashMap::new());
        for heading in ["Header", "Lasting part", run.kind.method] {
            reading.table(heading, "");
        }
        let Reading(work, fields) = reading;
        let free: Vec<_> = (0..N).filter(|&i| i != 1).map(|i| solution.point[i]).collect();
        assert_eq!(fields["solution.point"], free);
        assert_eq!(fields["solution.value"], solution.value.as_slice());
        let counters = ["evaluations", "failures", "restarts"].map(|name| fields[name][0] as u64);
        assert_eq!(counters, run.counters());
        assert_eq!((fields["aims"][0], fields["budget"][0]), (-1.0, 100_000.0));

        let mut cut = [&bytes[..bytes.len() - work.len()], &[0x5A; 64 + CHECKSUM_SIZE]].concat();
        cut[REVISION] ^= 0x80;
        seal(&mut cut);
        let whole = run.kind.restored(&run.save_with_other_work());
        assert!(run.kind.restored(&cut).save() == whole.save(), "more lasts than the page says");
    }
}
