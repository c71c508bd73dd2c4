//! The peers' results, kept in `peers/` because they take minutes to measure.

use crate::case::Case;

/// The rig of each row, which its first four cells name, and the row's other `K` cells.
///
/// # Panics
/// If `table` is not as its script prints it.
pub fn rows<const K: usize>(table: &str) -> Vec<(Case, [f64; K])> {
    let parse = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        let [landscape, sensor, n, seed, figures @ ..] = &cells[..] else { return None };
        let case = Case::named(landscape, sensor, n.parse().ok()?, seed.parse().ok()?).ok()?;
        let figures: Option<Vec<f64>> = figures.iter().map(|cell| cell.parse().ok()).collect();
        Some((case, figures?.try_into().ok()?))
    };
    let row = |line| parse(line).unwrap_or_else(|| panic!("bad row in peers/: {line}"));
    table.lines().skip(1).map(row).collect()
}
