//! Prints rows of figures, plainly or as Markdown.

pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<f64>)>,
}

impl Table {
    pub fn print(&self, markdown: bool) {
        let names = self.rows.iter().map(|row| &row.0).chain([&self.title]);
        let width = names.map(String::len).max().unwrap_or(0);
        let line = |name: &str, cells: &[String]| {
            let cells: Vec<_> = cells.iter().map(|cell| format!("{cell:>11}")).collect();
            if markdown {
                println!("| {name:width$} | {} |", cells.join(" | "));
            } else {
                println!("{name:width$}{}", cells.concat());
            }
        };
        line(&self.title, &self.columns);
        if markdown {
            line("---", &vec!["--:".to_owned(); self.columns.len()]);
        }
        let cell = |x: &f64| if x.is_nan() { "-".to_owned() } else { format!("{x:.2}") };
        for (name, figures) in &self.rows {
            line(name, &figures.iter().map(cell).collect::<Vec<_>>());
        }
        println!();
    }
}
