//! Reads a snapshot by the tables in `docs/snapshot-format.md`, and by nothing else.

use std::fs;
use std::ops::Range;
use std::sync::LazyLock;

use crate::run::Run;
use crate::seal::{CHECKSUM_SIZE, seal};

static PAGE: LazyLock<String> = LazyLock::new(|| {
    fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/snapshot-format.md")).unwrap()
});

/// One number. Its name is a path, such as `best.value`, and the entries of an array share it.
pub struct Field {
    pub name: String,
    pub entry: &'static str,
    pub range: Range<usize>,
}

/// A snapshot, with its header and its lasting section laid out.
pub struct Layout {
    pub bytes: Vec<u8>,
    pub fields: Vec<Field>,
    method: &'static str,
}

impl Layout {
    pub fn of(run: &Run) -> Self {
        let mut layout = Self { bytes: run.save(), fields: Vec::new(), method: run.kind.method };
        layout.add_table("Header", "");
        layout.add_table("Lasting section", "");
        layout
    }

    /// Where the work section begins.
    pub fn end(&self) -> usize {
        self.fields.last().map_or(0, |field| field.range.end)
    }

    pub fn ranges(&self, name: &str) -> Vec<Range<usize>> {
        let named = self.fields.iter().filter(|field| field.name == name);
        named.map(|field| field.range.clone()).collect()
    }

    /// From the first entry of a field to its last.
    pub fn range(&self, name: &str) -> Range<usize> {
        let ranges = self.ranges(name);
        ranges.first().expect(name).start..ranges[ranges.len() - 1].end
    }

    pub fn numbers(&self, name: &str) -> Vec<u64> {
        let push = |number, &byte| number << 8 | u64::from(byte);
        self.ranges(name).into_iter().map(|range| self.bytes[range].iter().rfold(0, push)).collect()
    }

    pub fn number(&self, name: &str) -> u64 {
        *self.numbers(name).first().expect(name)
    }

    pub fn floats(&self, name: &str) -> Vec<f64> {
        self.ranges(name).into_iter().map(|range| self.float(&self.bytes[range])).collect()
    }

    /// The one that `bytes` begin with.
    pub fn float(&self, bytes: &[u8]) -> f64 {
        match self.number("width") {
            4 => f32::from_le_bytes(*bytes.first_chunk().unwrap()).into(),
            _ => f64::from_le_bytes(*bytes.first_chunk().unwrap()),
        }
    }

    /// The snapshot with `bytes` from `offset` on, and a right checksum.
    pub fn forge_at(&self, offset: usize, bytes: &[u8]) -> Vec<u8> {
        let mut forged = self.bytes.clone();
        forged[offset..][..bytes.len()].copy_from_slice(bytes);
        seal(&mut forged);
        forged
    }

    /// Likewise, from the start of a field.
    pub fn forge(&self, name: &str, bytes: &[u8]) -> Vec<u8> {
        self.forge_at(self.range(name).start, bytes)
    }

    /// The snapshot as saved by a release whose work section is `work`.
    pub fn with_work(&self, work: &[u8]) -> Vec<u8> {
        let mut bytes = [&self.bytes[..self.end()], work, &[0; CHECKSUM_SIZE]].concat();
        bytes[self.range("revision")].fill(0xFF);
        seal(&mut bytes);
        bytes
    }

    fn add_table(&mut self, heading: &str, path: &str) {
        let (_, section) = PAGE.split_once(&format!("# {heading}\n")).expect(heading);
        let lines = section.lines().take_while(|line| !line.starts_with('#'));
        for row in lines.filter(|line| line.starts_with("| `")) {
            let cells: Vec<_> = row.split('|').map(str::trim).collect();
            let (product, methods) =
                cells[2].split_once(", for ").unwrap_or((cells[2], self.method));
            let (counts, entry) = product.rsplit_once(" × ").unwrap_or(("1", product));
            if methods.contains(self.method) {
                let count: u64 = counts.split(" × ").map(|count| self.count(count, path)).product();
                let name = format!("{path}{}", cells[1].trim_matches('`'));
                (0..count).for_each(|_| self.add(&name, entry));
            }
        }
    }

    fn count(&self, count: &str, path: &str) -> u64 {
        match count {
            "N" => self.number("parameters"),
            "R" => self.number("residuals"),
            "L" => self.number("limits"),
            "N(N+1)/2" => (1..=self.number("parameters")).sum(),
            _ if count.starts_with('`') => {
                self.number(&format!("{path}{}", count.trim_matches('`')))
            }
            _ => count.parse().expect(count),
        }
    }

    fn add(&mut self, name: &str, entry: &'static str) {
        let size = match entry {
            "bool" | "u8" => 1,
            "u16" => 2,
            "u32" => 4,
            "u64" => 8,
            "float" | "finite" | "size" | "setting" => self.number("width") as usize,
            table => return self.add_table(table, &format!("{name}.")),
        };
        self.fields.push(Field { name: name.into(), entry, range: self.end()..self.end() + size });
    }
}
