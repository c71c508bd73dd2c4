//! Prints the public items in a file of rustdoc JSON, one to a line.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args().nth(1).ok_or("usage: list-api RUSTDOC_JSON")?;
    // Auto traits stay in: to lose `Send` or `Sync` breaks programs too.
    print!("{}", public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?);
    Ok(())
}
