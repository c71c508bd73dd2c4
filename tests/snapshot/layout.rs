//! Where each field lies, as read from the tables in `docs/snapshot-format.md`.

use std::ops::Range;

use crate::job::N;
use crate::kind::Kind;
use crate::seal::seal;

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
}

impl Layout {
    pub fn of<T, M: Kind>() -> Self {
        let mut layout = Self { fields: Vec::new(), width: size_of::<T>() };
        let is_for_method =
            |heading: &str| !heading.starts_with("## ") || heading.contains(M::NAME);
        for section in PAGE.split("\n#") {
            let mut lines = section.lines();
            if lines.next().is_some_and(is_for_method) {
                lines.filter(|line| line.starts_with("| `")).for_each(|row| layout.add(row));
            }
        }
        layout
    }

    /// Where the work section begins.
    pub fn end(&self) -> usize {
        self.fields.last().map_or(0, |field| field.range.end)
    }

    pub fn range(&self, name: &str) -> Range<usize> {
        let field = self.fields.iter().find(|field| field.name == name);
        field.unwrap_or_else(|| panic!("the page has no field `{name}`")).range.clone()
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
        snapshot[self.range(name)].rchunks_exact(self.width).rev().map(float).collect()
    }

    /// `snapshot` with `bytes` at `offset` in a field, and a right checksum.
    pub fn forge(&self, snapshot: &[u8], name: &str, offset: usize, bytes: &[u8]) -> Vec<u8> {
        let mut forged = snapshot.to_vec();
        forged[self.range(name)][offset..][..bytes.len()].copy_from_slice(bytes);
        seal(&mut forged);
        forged
    }

    fn add(&mut self, row: &'static str) {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        let (count, entry) = cells[2].split_once(" × ").unwrap_or(("1", cells[2]));
        let count = match count {
            "N" => N,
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
