//! The optimizer beside PyBADS, on the rigs for which its scores are stored.

use kit::summary::mean;
use kit::table::Table;

use crate::case::groups;
use crate::choice::Choice;
use crate::referee::{BUDGETS, digits_of};
use crate::{scores, stored};

/// The true cost of its answer at the first two of [`BUDGETS`].
const PYBADS: &str = include_str!("../peers/sample.csv");

pub fn table(choice: Choice) -> Table {
    let (cases, costs): (Vec<_>, Vec<[f64; 2]>) = stored::rows(PYBADS).into_iter().unzip();
    let runs: Vec<_> = scores::verdicts(&cases, choice)
        .iter()
        .zip(costs)
        .map(|(ours, costs)| [0, 1].map(|k| [ours.digits[k], digits_of(costs[k])]).concat())
        .collect();
    let names = |budget| ["vmrp", "PyBADS"].map(|solver| format!("{solver} {budget}n"));
    let columns: Vec<_> = BUDGETS[..2].iter().flat_map(names).collect();
    let row = |(name, runs): (&str, Vec<&Vec<f64>>)| {
        let figures = (0..columns.len()).map(|k| mean(runs.iter().map(|run| run[k])));
        (name.to_owned(), figures.collect())
    };
    let rows = groups(&cases, &runs).into_iter().map(row).collect();
    Table { title: "digits".to_owned(), columns, rows }
}
