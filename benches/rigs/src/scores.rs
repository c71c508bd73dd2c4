//! Runs the optimizer on a list of rigs, and averages the verdicts.

use std::array::from_fn;

use kit::parallel;
use kit::summary::{mean, percent};
use kit::table::Table;

use crate::case::{Case, groups};
use crate::choice::Choice;
use crate::referee::{BUDGETS, FAULTS, Verdict};

/// Means over a group of runs.
pub struct Row {
    pub name: &'static str,
    pub digits: [f64; BUDGETS.len()],
    /// In percent of the runs.
    pub faults: [f64; FAULTS.len()],
}

pub struct Scores {
    pub title: &'static str,
    /// For each landscape, then for each sensor or flaw, and last for all runs.
    rows: Vec<Row>,
}

impl Scores {
    pub fn measure(title: &'static str, cases: &[Case], choice: Choice) -> Self {
        let verdicts = verdicts(cases, choice);
        let row = |(name, runs): (_, Vec<&Verdict>)| Row {
            name,
            digits: from_fn(|k| mean(runs.iter().map(|run| run.digits[k]))),
            faults: from_fn(|k| percent(runs.iter().map(|run| run.faults[k]))),
        };
        Self { title, rows: groups(cases, &verdicts).into_iter().map(row).collect() }
    }

    pub fn all(&self) -> &Row {
        self.rows.last().expect("a row for all runs")
    }

    pub fn table(&self) -> Table {
        let budgets = BUDGETS.iter().map(|budget| format!("{budget}n"));
        let row = |row: &Row| (row.name.to_owned(), [&row.digits[..], &row.faults].concat());
        Table {
            title: self.title.to_owned(),
            columns: budgets.chain(FAULTS.iter().map(|fault| format!("{fault} %"))).collect(),
            rows: self.rows.iter().map(row).collect(),
        }
    }
}

pub fn verdicts(cases: &[Case], choice: Choice) -> Vec<Verdict> {
    parallel::map(cases, |&case| choice.verdict(case))
}
