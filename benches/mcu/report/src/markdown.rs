//! Prints tables.

use crate::measure::NEVER;

/// The first column, which has no name, aligns left, and the others right.
pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| | {} |", columns.join(" | "));
    println!("|---|{}", "--:|".repeat(columns.len()));
}

pub fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}

pub fn number(count: u64) -> String {
    match count {
        NEVER => "–".into(),
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", number(count / 1000), count % 1000),
    }
}
