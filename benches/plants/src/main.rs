//! Sets the library beside what a user would write by hand. See README.md.

mod bot;
mod chooser;
mod dice;
mod duels;
mod games;
mod heater;
mod nelder_mead;
mod pid;
mod spsa;

use std::fmt::Display;

use kit::table::Table;

type Row = (String, Vec<f64>);

fn main() {
    let [budgets, stops] = pid::tables();
    for table in [budgets, stops, games::table(), duels::choices(), duels::self_play()] {
        table.print(true);
    }
}

fn table(title: &str, columns: &[impl Display], rows: Vec<Row>) -> Table {
    Table {
        title: title.to_owned(),
        columns: columns.iter().map(ToString::to_string).collect(),
        rows,
    }
}
