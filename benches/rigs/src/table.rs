//! Prints the scores, plainly or as Markdown.

use crate::referee::{BUDGETS, FAULTS};
use crate::scores::Scores;

pub fn print(scores: &Scores, markdown: bool) {
    let line = |name: &str, cells: Vec<String>| {
        let cells: Vec<_> = cells.iter().map(|cell| format!("{cell:>10}")).collect();
        if markdown {
            println!("| {name:12} | {} |", cells.join(" | "));
        } else {
            println!("{name:12}{}", cells.concat());
        }
    };
    let budgets = BUDGETS.iter().map(|budget| format!("{budget}n"));
    line("", budgets.chain(FAULTS.iter().map(|fault| format!("{fault} %"))).collect());
    if markdown {
        line("---", vec!["--:".to_owned(); BUDGETS.len() + FAULTS.len()]);
    }
    for row in scores.groups.iter().chain([&scores.all]) {
        let cells = row.digits.iter().chain(&row.faults);
        line(row.name, cells.map(|cell| format!("{cell:.2}")).collect());
    }
}
