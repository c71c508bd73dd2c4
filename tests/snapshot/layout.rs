//! Where each field lies, as read from the tables in `docs/snapshot-format.md`.

use std::ops::Range;

use crate::job::N;
use crate::kind::Kind;
use crate::seal::{CHECKSUM_SIZE, seal};

const PAGE: &str = include_str!("../../docs/snapshot-format.md");

pub struct Field {
    pub name: &'static str,
    /// The type of one entry.
    pub entry: &'static str,
    pub range: Range<usize>,
}

/// The header and the lasting section.
pub struct Layout {
    pub fields: Vec<Field>,
    width: usize,
    residuals: usize,
    limits: usize,
}

impl Layout {
    pub fn of<T, M: Kind>() -> Self {
        Self::with_readings::<T, M>(0, 0)
    }

    pub fn with_readings<T, M: Kind>(residuals: usize, limits: usize) -> Self {
        let mut layout = Self { fields: Vec::new(), width: size_of::<T>(), residuals, limits };
        let (tables, _) = PAGE.split_once("\n## Work section").unwrap();
        for section in tables.split("\n#").skip(1) {
            let times = match section.lines().next().unwrap() {
                "## Each parameter" => N,
                heading if heading.starts_with("## Learned") => heading.contains(M::NAME).into(),
                _ => 1,
            };
            for _ in 0..times {
                section
                    .lines()
                    .filter(|line| line.starts_with("| `"))
                    .for_each(|row| layout.add(row));
            }
        }
        layout
    }

    /// Where the work section begins.
    pub fn end(&self) -> usize {
        self.fields.last().map_or(0, |field| field.range.end)
    }

    /// Of the first such field.
    pub fn range(&self, name: &str) -> Range<usize> {
        self.ranges(name).swap_remove(0)
    }

    /// A parameter's field has N.
    pub fn ranges(&self, name: &str) -> Vec<Range<usize>> {
        let named = self.fields.iter().filter(|field| field.name == name);
        let ranges: Vec<_> = named.map(|field| field.range.clone()).collect();
        assert!(!ranges.is_empty(), "the page has no field `{name}`");
        ranges
    }

    pub fn number(&self, snapshot: &[u8], name: &str) -> u64 {
        snapshot[self.range(name)].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    /// For an `option`, its float.
    pub fn floats(&self, snapshot: &[u8], name: &str) -> Vec<f64> {
        let float = |bytes: &[u8]| match bytes.try_into() {
            Ok(single) => f32::from_le_bytes(single).into(),
            Err(_) => f64::from_le_bytes(bytes.try_into().unwrap()),
        };
        let entries = |range: Range<usize>| snapshot[range].rchunks_exact(self.width).rev();
        self.ranges(name).into_iter().flat_map(entries).map(float).collect()
    }

    /// `snapshot` with `bytes` at `offset` from the start of a field, and a right checksum.
    pub fn forge(&self, snapshot: &[u8], name: &str, offset: usize, bytes: &[u8]) -> Vec<u8> {
        let mut forged = snapshot.to_vec();
        forged[self.range(name).start + offset..][..bytes.len()].copy_from_slice(bytes);
        seal(&mut forged);
        forged
    }

    /// `snapshot` as saved by a release whose work section is `work`.
    pub fn with_work(&self, snapshot: &[u8], work: &[u8]) -> Vec<u8> {
        let bytes = [&snapshot[..self.end()], work, &[0; CHECKSUM_SIZE]].concat();
        self.forge(&bytes, "revision", 0, &[0xFF; 2])
    }

    fn add(&mut self, row: &'static str) {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        let (count, entry) = cells[2].split_once(" × ").unwrap_or(("1", cells[2]));
        let count = match count {
            "N" => N,
            "R" => self.residuals,
            "L" => self.limits,
            "R·N" => self.residuals * N,
            "N²" => N * N,
            "N(N+1)/2" => N * (N + 1) / 2,
            _ => count.parse().expect(row),
        };
        let size = match entry {
            "bool" => 1,
            "T" => self.width,
            "option" => 1 + self.width,
            _ => entry.trim_start_matches('u').parse::<usize>().expect(row) / 8,
        };
        let range = self.end()..self.end() + count * size;
        self.fields.push(Field { name: cells[1], entry, range });
    }
}
