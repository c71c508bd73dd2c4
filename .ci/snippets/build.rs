//! Makes each page in `docs/` the documentation of a module, where rustdoc finds its snippets.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const DOCS: &str = "../../docs";
/// Markdown viewers would show this line, so the pages leave it out.
const ENDING: &str = "# Ok::<(), Box<dyn std::error::Error>>(())\n";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={DOCS}");
    let output = PathBuf::from(env::var("OUT_DIR")?);
    let mut modules = String::new();
    for entry in fs::read_dir(DOCS)? {
        let path = entry?.path();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(stem) = file.strip_suffix(".md") else { continue };
        let page = with_endings(&fs::read_to_string(&path)?).map_err(|e| format!("{file}: {e}"))?;
        fs::write(output.join(&*file), page)?;
        let name = stem.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        modules +=
            &format!("#[cfg(doctest)] #[doc = include_str!({file:?})] mod page_{name} {{}}\n");
    }
    Ok(fs::write(output.join("pages.rs"), modules)?)
}

fn with_endings(page: &str) -> Result<String, String> {
    let mut text = String::new();
    let mut needs_ending = false;
    for line in page.lines() {
        if let Some((indent, label)) = line.split_once("```")
            && indent.trim().is_empty()
        {
            if label.contains("ignore") || ["rs", "Rust"].contains(&label) {
                return Err(format!("rustdoc would skip the snippet that begins with {line}"));
            }
            if needs_ending {
                text.extend([indent, ENDING]);
            }
            needs_ending = label.starts_with("rust");
        }
        needs_ending &= !line.contains("fn main(");
        text.extend([line, "\n"]);
    }
    Ok(text)
}
